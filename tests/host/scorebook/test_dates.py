"""When games were played, the order that follows from it, and `rollbox date`."""

from datetime import datetime

import pytest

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
