import pytest

from rollbox.analysis.course import course_of
from rollbox.analysis.games import win_chances
from rollbox.analysis.solver.turn import solve
from rollbox.scorebook.figures.leagues import leagues
from rollbox.scorebook.figures.records import records
from rollbox.scorebook.play import Play
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.tally import tally
from rollbox.text.transcript import parse
from rollbox_core import moves
from rollbox_core.games import preset
from tests.support.games import store, written

CLASSIC = solve(preset("classic"))
# Ann's first turn is the greatest rise of all, but Bob then takes the lead from her.
SEESAW = "points 3500; points 4500; points 400; bust; points 1200; bust"


def game(played, rules="classic", players="Ann, Bob"):
    return parse(f"rules {rules}; players {players}; {played}".replace(";", "\n"))


def course_in(*text):
    found = game(*text)
    return course_of(found.game.setup, found.moves)


def comebacks(*text):
    found = game(*text)
    play = Play.of_game(found.game, found.moves, real_dice=True)
    return [seat.comeback for seat in tally(play, play.players).seats]


def test_there_is_a_chance_before_each_turn_and_the_result_after_the_last():
    moments = course_in(SEESAW).moments
    assert [moment.turns for moment in moments] == list(range(7))
    assert moments[0].chances == pytest.approx([0.53, 0.47], abs=0.001)
    assert moments[5].chances[1] == pytest.approx(CLASSIC.chance_of_points(650))
    assert moments[6].chances == [1, 0]


def test_the_deciding_turn_is_the_winners_greatest_rise_since_they_last_trailed():
    found = course_in("points 4500; points 4950; bust; bust; points 1500; bust")
    turn, winner, before, after = found.deciding
    assert (turn, winner) == (4, 0)
    assert (before, after) == (found.moments[4].chances[0], found.moments[5].chances[0])
    assert found.moments[1].chances[0] - found.moments[0].chances[0] > 0.45


def test_a_long_game_has_every_turn():
    found = course_in("bust;" * 231 + "points 4000;" + "bust;" * 19 + "points 1000; bust")
    assert [moment.turns for moment in found.moments] == list(range(254))
    assert found.deciding.turn == 231


def test_the_chances_are_those_that_the_table_showed():
    turns = ["points 4900", "points 4950", "throw 1 1 1 2 3; keep 1 1 1; bank"]
    rules = "classic; set piggyback on"
    shown = [win_chances(game(";".join(turns[:played]), rules).game) for played in range(4)]
    moments = course_in(";".join([*turns, "bust"]), rules).moments
    assert [moment.chances for moment in moments[:4]] == shown


@pytest.mark.parametrize(
    ("played", "rules"),
    [
        ("points 500; bust; end", "classic"),
        ("points 500; bust; throw 1 2 3 3 4; end", "classic"),
        ("points 500; leave Ann; leave Bob", "classic"),
        ("points 7; points 7", "drop-dead"),
    ],
)
def test_no_turn_decides_a_game_that_was_stopped_or_drawn(played, rules):
    found = course_in(played, rules)
    assert found.moments
    assert found.deciding is None


def test_a_latecomer_has_a_chance_from_when_they_sit_down():
    found = course_in("points 500; join Cy; bust; points 5000; bust; bust")
    assert [len(moment.chances) for moment in found.moments] == [2, 3, 3, 3, 3, 3]
    assert found.deciding[:2] == (2, 2)


def test_a_game_is_followed_up_to_a_move_that_breaks_the_rules():
    found = game("points 500; bust")
    assert len(course_of(found.game.setup, [*found.moves, moves.BANK, moves.BUST]).moments) == 3


def test_a_game_alone_or_with_no_turn_has_no_course():
    assert course_in("points 500", "classic", "Ann") is course_in("") is None


def test_a_comeback_is_the_winners_chance_when_worst_placed():
    played = "points 400; points 3000; points 4600; points 2050"
    assert comebacks(played) == [None, pytest.approx(CLASSIC.chance_of_points(2050))]
    assert 0.01 < comebacks("points 50; points 51", "drop-dead")[1] < 0.05


def test_a_comeback_is_the_lowest_point_of_the_course_even_before_a_rivals_turn():
    table = "classic", "Ann, Bob, Cy"
    played = "points 4800; points 400; bust; bust; points 5000; bust; bust"
    lowest = min(course_in(played, *table).moments, key=lambda moment: moment.chances[1])
    assert lowest.turns % 3 != 1
    assert comebacks(played, *table) == [None, lowest.chances[1], None]


@pytest.mark.parametrize(
    "played",
    [
        "points 5000; points 4000",
        "points 500; points 4500; points 4200; bust; bust; points 600; bust",
        "total Ann 4000; points 1000; points 5050",
        "points 4000; bust; bust",
    ],
)
def test_a_close_win_a_carried_total_and_an_unfinished_game_are_no_comebacks(played):
    assert comebacks(played) == [None, None]


def test_the_greatest_comeback_is_the_one_against_the_longest_odds():
    for number, start in enumerate((4000, 3000, 3500), start=1):
        played = f"points 400; points {start}; points 4600; points {5050 - start}"
        store(written(f"rules classic; players Ann, Bob{number}; {played}", number))
    with Scorebook.open() as book:
        (league,) = leagues(book, EVERYTHING, book.sums.games(EVERYTHING))
        held = records(book, league, book.sums.outcomes(EVERYTHING))
    (record,) = (each for each in held if each.title == "Greatest comeback")
    odds = round(1 / CLASSIC.chance_of_points(2050)) - 1
    assert (record.holder.name, record.value, record.unit) == ("Bob2", odds, "to 1 against")
