"""`rollbox report`: what the page says. test_in_browser.py checks how it looks."""

import json
import re
from html.parser import HTMLParser

import pytest

from rollbox.report import page as report_page
from rollbox.report.badges import letters_for
from rollbox.report.chart import Axis, spread
from rollbox.report.dice import face_chart, score_chart
from rollbox.report.luck import luck_axis, luck_chart
from rollbox.report.races import race_of
from rollbox.report.summary import Summary
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox_core import drop_dead, moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support import scorebooks
from tests.support.games import DAY, NEW_YEAR, evenings, record_of, store, written


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.sections = html, set(), {}
        self._words = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag in ("section", "footer"):
            self._words = self.sections[dict(attributes).get("id", tag)] = []

    def handle_data(self, data):
        self._words += data.split()

    def text(self, section):
        return " ".join(self.sections[section])


@pytest.fixture
def report(rollbox, tmp_path):
    def make(*options):
        path = tmp_path / "report.html"
        outcome = rollbox("report", "--output", path, *options)
        assert (outcome.code, outcome.out) == (0, f"{path.resolve()}\n"), outcome.err
        return Page(path.read_text(encoding="utf-8"))

    return make


def stored_games():
    with Scorebook.open() as book:
        return list(book.games())


def test_with_no_games_it_says_what_to_do(rollbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert rollbox("report").code == 0
    page = Page((tmp_path / "rollbox-report.html").read_text(encoding="utf-8"))
    assert set(page.sections) == {"empty", "footer"}
    assert "rollbox sync" in page.text("empty")


def test_a_dash_prints_the_page(rollbox):
    assert "No games yet" in Page(rollbox("report", "-o", "-").out).text("empty")


def test_a_folder_that_is_not_there_is_one_line_of_error(rollbox, tmp_path):
    assert "Check the path" in rollbox("report", "-o", tmp_path / "nowhere" / "report.html").error


def test_the_database_is_never_written_over(rollbox):
    scorebooks.one_game()
    book = json.loads(rollbox("paths", "--json").out)["database"]
    assert "the scorebook itself" in rollbox("report", "-o", book).error
    assert len(stored_games()) == 1


@pytest.mark.parametrize("has_browser", [True, False])
def test_open_shows_the_written_file(rollbox, tmp_path, monkeypatch, has_browser):
    path, opened = tmp_path / "our games.html", []
    monkeypatch.setattr(
        "webbrowser.open", lambda url: opened.append((url, path.exists())) or has_browser
    )
    outcome = rollbox("report", "--open", "-o", path)
    assert (outcome.code, opened) == (0, [(path.resolve().as_uri(), True)])
    assert ("open that file yourself" in outcome.err) != has_browser
    assert rollbox("report", "--open", "-o", "-").code == 2


def test_every_part_is_there_and_nothing_is_fetched(report):
    store(*evenings(20))
    page = report()
    parts = [
        "five-thousand",
        "drop-dead",
        "records",
        "form",
        "races",
        "luck",
        "faces",
        "games",
    ]
    assert list(page.sections) == ["wins", *parts, "footer"]
    assert re.findall('(?:href|src)="(.*?)"', page.html) == ["data:,", *(f"#{p}" for p in parts)]
    assert not re.search(r"<script|url\(|@import|://", page.html)


def test_names_stay_text(report):
    scorebooks.awkward_crowd()
    page = report("--player", "<b>")
    assert not page.tags & {"img", "script"}
    assert page.html.count("</style>") == 1
    assert "<i>WWWWWWWWWWWW" in page.text("five-thousand")
    assert all(name in page.text("five-thousand") for name in scorebooks.HOSTILE_NAMES)


def test_filters_narrow_the_page(report):
    store(*evenings(20))
    assert "five-thousand" not in report("--rules", "drop-dead").sections
    assert "No games pass" in report("--until", "2001").text("empty")


def test_records(report):
    hot = "throw 11123; keep 111; throw 15; keep 15; throw 11146; keep 111; bank;"
    games = [
        "players Ann, Bob; points 5000; points 4950",
        "players Ann, Bob; points 5500; points 500",
        "players Ann, Bob; points 400; points 6000; bust",
        "players Ann, Bob; points 5000; bust",
        "players Bob, Ann;" + hot + "bust; points 4000; points 2000",
    ]
    store(*(written("rules classic;" + game, n) for n, game in enumerate(games, start=1)))
    huge = written("rules classic; players Robo, Cy; points 9000; bust")
    store(record_of(Setup(huge.setup.rules, ["Robo", "Cy"], ["expert", ""]), huge.moves, 6))
    store(written("rules drop-dead; players Dev; throw 11111; throw 22555", 7))
    text = report().text("records")
    for expected in (
        "Best turn 6,000 points B Bob before 2024-02-0",
        "Highest total 6,150 points B Bob",
        "Widest win 5,600 points ahead B Bob",
        "Closest win 50 points ahead A Ann",
        "Longest streak 2 wins in a row A Ann",
        "Most HOT 2 in one game B Bob",
        "Drop Dead 1 game Best turn 5 points D Dev",
    ):
        assert expected in text


def test_a_record_turn_says_how_rare_it_is(report):
    store(written("rules drop-dead; players Dev;" + "throw 66666;" * 2 + "throw 22555"))
    assert "60 points D Dev 1 turn in 51 " in report().text("records")  # a chance of 1.96%


def test_each_set_of_rules_has_records_of_its_own(report):
    scorebooks.comings_and_goings()
    classic, farkle = report().text("records").split("5000, farkle")
    assert "Highest total 5,000 points Bo Bob" in classic  # Grandma's 5,900 was partly carried
    assert "10,100" not in classic
    assert "Highest total 10,100 points By Bobby" in farkle


def test_games_and_wins_are_those_of_stats(report, rollbox):
    games = ["players Ann; points 5000"] * 8 + ["players Ann, Bob; points 5000; bust"]
    games += ["players Ann, Bob; bust; points 5000; bust"] * 3
    store(*(written("rules classic;" + game, n) for n, game in enumerate(games, start=1)))
    page, printed = report().text("five-thousand"), rollbox("stats").out
    assert re.search("Ann +12 +1 of 4", printed)
    assert "Ann 1 win of 4 · 25% Games 12" in page
    assert all("Wins are out of the games that had an opponent." in t for t in (page, printed))


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        ("Bobby,Bob,Ann", "By,Bo,A"),
        ("Player 1,Player 10,Player 11,Pam", "P1,P10,P11,Pa"),
        ("Jo,Joe,Joo,Jo E,J,Jooo", "Jo,Je,J2,J3,J1,J4"),
        ("Zoe,Zoë,Zoe\u200b,\u200b", "Zo,Zë,Ze,?"),
    ],
)
def test_no_two_names_share_a_badge(names, letters):
    assert letters_for(names.split(",")) == dict(
        zip(names.split(","), letters.split(","), strict=True)
    )


def test_the_list_of_games_is_newest_first_and_says_what_it_leaves_out(report, monkeypatch):
    scorebooks.comings_and_goings()
    text = report().text("games")
    assert re.findall(r"3fa9c1d2-(\d)", text) == list("7654321")
    assert "classic · abandoned Christopher 1,000 Bob 0 Bobby 0" in text
    assert "classic Bob 5,000 3fa9" in text  # alone, so not won
    assert "classic Grandma 5,900 won Bob 4,000 Christopher 2,900 Bobby 1,450" in text
    monkeypatch.setattr(report_page, "LISTED_GAMES", 5)
    monkeypatch.setattr(report_page, "UNFOLDED_GAMES", 2)
    text = report().text("games")
    assert "the latest 5 of 7" in text
    assert re.findall(r"3fa9c1d2-\d|3 earlier games", text) == [
        *("3fa9c1d2-7", "3fa9c1d2-6", "3 earlier games", "3fa9c1d2-5", "3fa9c1d2-4", "3fa9c1d2-3")
    ]


def test_form_follows_a_player_who_gets_better(report):
    games = ["points 400; points 5000; points 400"] * 6 + ["points 5000; bust"] * 6
    store(
        *(
            written(f"rules classic; players Ann, Bob; {game}", n, time=time)
            for n, game in enumerate(games, start=1)
            for time in [None if n == 1 else NEW_YEAR + n * DAY + DAY // 2]
        )
    )
    page = report()
    assert "Ann Latest 3 games: 5,000 a turn, 3 wins of 3" in page.text("form")
    assert "2023-01-03 2023-01-13" in page.text("form")  # not the first game's sync, in 2024
    assert re.findall("3 games to 2023-01-..: (.*?) of 3", page.html)[4:] == [
        *["400 a turn, 0 wins"] * 2,
        *["5,000 a turn, 3 wins"] * 2,
    ]


def test_the_app_can_link_names_and_games():
    scorebooks.comings_and_goings()
    environment = report_page.environment()
    environment.globals.update(player_url=lambda p: f"/p/{p.name}", game_url=lambda g: f"/g/{g.id}")
    with Scorebook.open(snapshot=True) as book:
        html = environment.get_template("sections.html").render(
            report_page.gather(book, Summary(book, EVERYTHING), {}, listed=5)
        )
    assert {"/p/Grandma", "/g/3fa9c1d2-1"} <= set(re.findall('href="(.*?)"', html))


def test_odd_games_are_told_truly(report):
    scorebooks.odd_games()
    page = report()
    assert "Ann got there in 1 turn" in page.text("races")
    assert "Ann won by getting there first" in page.text("races")
    assert "luck" not in page.sections  # real dice cannot be judged


def test_a_race_follows_each_total_down_as_well_as_up():
    rules = "rules classic; set third_bust_penalty 500; set target 1000; players Ann, Bob;"
    store(written(rules + "points 600; bust; bust; bust; bust; bust; bust; points 1000; points 50"))
    race = race_of(*stored_games())
    assert [(runner.name, runner.legs) for runner in race.runners] == [
        ("Bob", [list(enumerate([0, 0, 0, 0, 1000]))]),
        ("Ann", [list(enumerate([0, 600, 600, 600, 100, 150]))]),
    ]


def test_a_race_ends_on_the_adjusted_totals_and_names_an_instant_win(report):
    rules = "rules classic; set instant_win all-ones; players Ann, Bob;"
    store(written(rules + "points 600; bust; points 400; adjust Ann -350; outright"))
    race = race_of(*stored_games())
    assert [(runner.name, runner.legs) for runner in race.runners] == [
        ("Bob", [list(enumerate([0, 0, 0]))]),
        ("Ann", [list(enumerate([0, 600, 650]))]),
    ]
    text = report().text("races")
    assert "Bob won with a single throw" in text
    assert "adjusted: Ann" in text


def test_a_race_starts_each_player_where_they_came_in_and_skips_the_rounds_sat_out(report):
    scorebooks.comings_and_goings()
    runners = {runner.name: runner for runner in race_of(stored_games()[0]).runners}
    assert {name: runner.legs for name, runner in runners.items()} == {
        "Grandma": [list(enumerate([3000, 3300, 3300, 3800, 4700, 5900]))],
        "Bob": [[(0, 1500), (1, 2500), (2, 2950)], [(4, 2950), (5, 4000)]],
        "Bobby": [list(enumerate([0, 700, 1100, 1100, 1450], start=1))],
        "Christopher": [[(3, 2000), (4, 2000), (5, 2900)]],
    }
    assert runners["Bob"].rests == [[(2, 2950), (4, 2950)]]
    text = report().text("races")
    assert "brought along or adjusted: Grandma 3,000, Bob 1,500, Christopher 2,000." in text
    assert "Bob won by 100 classic · ended early" in text
    assert "Grandma stopped after 0 turns" in text


def test_any_stored_game_can_be_drawn_as_a_race():
    scorebooks.comings_and_goings()
    honest = written("rules classic; players Ann; points 500")
    store(record_of(honest.setup, [*honest.moves, moves.BANK], 8, finished=True, totals=[9000]))
    races = [race_of(game) for game in stored_games()]
    assert [race.runners[0].end.total for race in races] == [
        5900, 10100, 600, 0, 5000, 1000, 7, 500
    ]  # fmt: skip
    for race in races:
        for runner in race.runners:
            assert 0 <= race.rounds.at(runner.end.round) <= 100
            assert 0 <= race.points.at(runner.end.total) <= 100


def test_luck_and_choices_add_up_and_show_up_a_bad_habit():
    store(*evenings(60))
    games = [game for game in stored_games() if game.setup.rules.name == "classic"]
    fortunes = luck_chart(games).fortunes
    for row in fortunes:
        assert row.par + row.luck + row.decisions == pytest.approx(row.result)
    assert fortunes[-1].player.name == "Dev"  # who never banks under 1000


def test_only_the_latest_games_are_reviewed(report, monkeypatch):
    monkeypatch.setattr("rollbox.report.summary.REVIEWED_GAMES", 3)
    store(*evenings(30))
    assert "classic the latest 3 games" in report().text("luck")
    monkeypatch.setattr("rollbox.report.luck.MOST_MOVES", 1)
    assert "classic the latest 1 game " in report().text("luck")


def test_scores_are_set_against_the_exact_distribution():
    chart = score_chart(drop_dead.KIND, {0: 1, 5: 1, 6: 1, 200: 1})
    bands = chart.bands
    assert chart.exact_mean == pytest.approx(837242 / 52117)
    assert [(band.label, band.share) for band in bands if band.turns] == [
        (label, 0.25) for label in ("0", "1-5", "6-10", "61+")
    ]
    assert bands[0].exact == pytest.approx(0.20465, abs=5e-6)
    assert sum(band.exact for band in bands) == pytest.approx(1)


def test_the_band_of_a_fair_face_needs_enough_dice():
    assert face_chart((100,) * 6).usual == pytest.approx((0.1368, 0.1965), abs=1e-4)
    assert face_chart((1, 0, 0, 0, 0, 0)).usual is None


def test_axes_end_on_round_numbers():
    assert Axis.covering(-13, 13, 6).ticks == [-15, -10, -5, 0, 5, 10, 15]
    assert Axis.covering(0, 0.28, 3).ticks == pytest.approx([0, 0.1, 0.2, 0.3])


def test_labels_are_moved_apart_and_stay_in_the_chart():
    assert spread([100, 98, 50, 0, 0], 10) == [100, 90, 50, 10, 0]


def test_stored_names_with_unseen_characters_can_be_told_apart_and_replayed(
    report, rollbox, tmp_path
):
    names = ["Ann", "Ann\u200b", "\u202eCy", "A\u00a0B"]
    played = [moves.points(5000), *[moves.BUST] * 3]
    store(record_of(Setup(preset("classic"), names), played))
    page = report()
    assert r"Ann 5,000 won Ann\u{200b} 0 \u{202e}Cy 0 A\u{a0}B 0" in page.text("games")
    (tmp_path / "shown").write_text(rollbox("show", "last").out, "utf-8")
    assert list(rollbox("replay", tmp_path / "shown", "--json").json["scores"]) == names


@pytest.mark.parametrize("widest", [11, 70, 130, 260, 1400])
def test_the_luck_chart_has_few_enough_labels_for_a_phone(widest):
    assert len(luck_axis(widest).ticks) <= 5
