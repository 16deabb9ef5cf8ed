"""When games were played, the order that follows from it, and `rollbox date`."""

import time
from datetime import UTC, date, datetime

import pytest

from rollbox.scorebook.filters import PERIODS
from tests.support.games import DAY, EPOCH, NEW_YEAR, store, written

YEAR = 365 * DAY
TODAY = NEW_YEAR + 100 * DAY


def solo(number, **details):
    return written(f"rules drop-dead; players Ann; points {number}", number, **details)


@pytest.fixture
def played(rollbox):
    """When each game was played, by its score, oldest first."""

    def local(text):
        return text and f"{datetime.fromisoformat(text).astimezone():%Y-%m-%d %H:%M}"

    return lambda: [(g["scores"]["Ann"], local(g["played_at"])) for g in rollbox("export").json]


@pytest.fixture
def last(rollbox):
    return lambda: rollbox("show", "last", "--json").json["scores"]["Ann"]


def test_last_is_the_game_played_after_a_restore_and_not_one_that_it_brought(last):
    store(solo(1, epoch=1), synced_at=TODAY)
    store(solo(2, epoch=2), solo(3, epoch=3, time=TODAY + 60), synced_at=TODAY + DAY)
    assert last() == 3


def test_a_clock_a_year_fast_neither_dates_a_game_after_its_sync_nor_makes_it_last(rollbox, last):
    store(solo(1), synced_at=TODAY + YEAR)  # and so the device's clock was set
    store(solo(2, time=TODAY + YEAR + 60), synced_at=TODAY + DAY)
    assert last() == 2
    store(solo(3, time=TODAY + DAY + 60, epoch=7), synced_at=TODAY + 2 * DAY)
    assert last() == 3
    assert all((g["played_at"] or "") <= g["synced_at"] for g in rollbox("export").json)


@pytest.mark.parametrize(
    ("recorded", "age", "believed"),
    [
        (TODAY + 30, None, TODAY),  # two clocks differ a little
        (TODAY + YEAR, None, None),
        (TODAY + YEAR, 3600, TODAY - 3600),
        (TODAY - YEAR, 3600, TODAY - 3600),
        (None, 3600, TODAY - 3600),
    ],
)
def test_which_time_is_believed(rollbox, recorded, age, believed):
    store(solo(1, time=recorded), synced_at=TODAY, ages={(EPOCH, 1): age} if age else {})
    played_at = rollbox("show", "1", "--json").json["played_at"]
    assert (played_at and datetime.fromisoformat(played_at).timestamp()) == believed


@pytest.fixture
def two_sittings():
    games = solo(1), solo(2), solo(3), solo(4), solo(5, time=TODAY - 60)
    store(*games, synced_at=TODAY, sittings=[(EPOCH, 1), (EPOCH, 3)])


def test_a_date_for_one_game_and_for_a_sitting(two_sittings, rollbox, played):
    clock = played()[-1]
    assert rollbox("date", "1", "2023-02-01", "19:30").code == 0
    dated = rollbox("date", "3", "5 March 2023", "--sitting", "--json").json
    assert [game["id"] for game in dated] == ["3fa9c1d2-3", "3fa9c1d2-4"]
    noon = "2023-03-05 12:00"
    assert played() == [(1, "2023-02-01 19:30"), (2, None), (3, noon), (4, noon), clock]
    march = rollbox("stats", "--since", "2023-03", "--until", "2023-03", "--json").json
    assert (march["games"], march["undated"]) == (3, 1)
    assert "12:00" not in rollbox("history").out


def test_a_sittings_date_can_be_put_right_and_holds_through_a_sync(two_sittings, rollbox, played):
    rollbox("date", "1", "2023-03-05", "--sitting")
    rollbox("date", "2", "2023-02-05", "--sitting")
    store(solo(1), solo(2, revision=1), synced_at=TODAY + DAY)
    assert played()[:2] == [(1, "2023-02-05 12:00"), (2, "2023-02-05 12:00")]


def test_a_files_games_of_one_day_are_an_evening_and_its_undated_ones_are_not(
    rollbox, paper, played
):
    game = "rules drop-dead; {}; players Ann; points {}"
    dates = ["date 2020-01-01", "date 2020-01-01", "date 2020-01-02", "", ""]
    rollbox("import", paper(*(game.format(date, n) for n, date in enumerate(dates))))
    ids = [game["id"] for game in rollbox("export").json]
    rollbox("date", ids[0], "2019-01-01", "--sitting")
    rollbox("date", ids[3], "2021-01-01", "--sitting")
    assert [when and when[:4] for _, when in played()] == ["2019", "2019", "2020", "2021", None]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/04/2023", "could be 2023-03-04 or 2023-04-03"),
        ("2023-12-24", "so it was not played on 2023-12-24"),
        ("last week", "is not a date"),
    ],
)
def test_a_bad_date_changes_nothing(two_sittings, rollbox, played, typed, message):
    before = played()
    assert message in rollbox("date", "1", typed, "--sitting").error
    assert played() == before


def test_a_clock_that_is_slow_once_moves_no_game_and_its_own_are_put_right_afterwards(rollbox):
    def times():
        return [game["played_at"] for game in rollbox("export").json]

    store(solo(1, time=TODAY - 60), synced_at=TODAY)
    (first,) = times()
    ages = {(EPOCH, 1): DAY + 60, (EPOCH, 2): DAY - 60}
    store(solo(2, time=TODAY + 60), synced_at=TODAY + DAY - YEAR, ages=ages)
    assert times()[0] == first
    store(solo(3, time=TODAY + DAY - YEAR + 60), synced_at=TODAY + 2 * DAY)
    assert times() == [first, datetime.fromtimestamp(TODAY + 60, UTC).isoformat(), None]


def test_an_import_under_a_slow_clock_leaves_the_last_game_last(rollbox, paper, last, monkeypatch):
    store(solo(2, epoch=2, time=TODAY - 60), synced_at=TODAY)
    store(solo(1, time=TODAY - DAY), synced_at=TODAY)
    monkeypatch.setattr("time.time", lambda: TODAY - YEAR)
    rollbox("import", paper("rules drop-dead; date 2020-01-01; players Ann; points 9"))
    assert last() == 2
    rollbox("import", paper("rules drop-dead; players Ann; points 8", name="more.txt"))
    assert last() == 8


@pytest.mark.parametrize("way", ["copy", "json"])
def test_a_day_is_the_same_day_in_every_zone(rollbox, computer, tmp_path, zone, way):
    zone("LAX+8")
    store(solo(1))
    rollbox("date", "1", "2023-04-16")
    rollbox("export", "--format", way, "-o", tmp_path / "games")
    computer("elsewhere")
    for name in ("TYO-9", "AKL-13", "HNL+10"):
        zone(name)
        rollbox("import", tmp_path / "games")
        assert " 2023-04-16 " in rollbox("history").out
        for day, games in (("2023-04-15", 0), ("2023-04-16", 1), ("2023-04-17", 0)):
            assert rollbox("stats", "--since", day, "--until", day, "--json").json["games"] == games


@pytest.mark.parametrize(
    ("since", "until", "games"),
    [("01-01", "04-09", 0), ("04-12", "04-16", 1), ("04-17", "04-30", 1), ("04-21", "04-30", 0)],
)
def test_an_undated_game_counts_in_every_period_between_its_two_syncs(rollbox, since, until, games):
    store(synced_at=TODAY, archive=EPOCH)  # on 11 April
    store(solo(1), synced_at=TODAY + 8 * DAY)
    period = "--since", f"2023-{since}", "--until", f"2023-{until}"
    for command in ("stats", "history"):
        said = rollbox(command, *period).err
        assert ("includes 1 game with no date" in said) == bool(games)
    assert rollbox("stats", *period, "--json").json["games"] == games


def test_an_evening_that_a_clock_dated_wrongly_is_dated_as_one(rollbox, played):
    times = [TODAY - 3 * DAY, TODAY - DAY, TODAY - DAY + 900, TODAY - DAY + 7200]
    games = (solo(number, time=at) for number, at in enumerate(times, start=1))
    store(*games, synced_at=TODAY, sittings=[(EPOCH, 1)])
    dated = rollbox("date", "3", "2023-04-09", "--sitting", "--json").json
    assert [game["scores"]["Ann"] for game in dated] == [2, 3, 4]


@pytest.mark.parametrize("typed", ["today", "yesterday", "7 days ago"])
def test_dates_and_periods_can_be_counted_back_from_today(rollbox, typed):
    store(solo(1), solo(2, time=TODAY), synced_at=int(time.time()))
    assert rollbox("date", "1", *typed.split()).code == 0
    assert rollbox("stats", "--since", typed, "--until", typed, "--json").json["games"] == 1


@pytest.mark.parametrize(
    ("now", "tonight", "week"),
    [("2026-03-11 21:00", "2026-03-11 05:00", 9), ("2026-03-15 00:30", "2026-03-14 05:00", 9)],
)
def test_tonight_runs_past_midnight_and_a_week_starts_on_monday(now, tonight, week):
    now = datetime.fromisoformat(now)
    assert PERIODS["tonight"](now) == datetime.fromisoformat(tonight)
    assert PERIODS["this week"](now) == date(2026, 3, week)
