"""What a sync tells of its new games, and the records that it goes by."""

import pytest

from rollbox.scorebook.figures.records import records
from rollbox.scorebook.figures.standings import work_out
from rollbox.scorebook.figures.tidings import tidings
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from tests.support.games import store, written


def told(*games):
    added = store(*games)
    with Scorebook.open() as book:
        return tidings(book, added)


def classic(moves, number, players="Ann, Bob"):
    return written(f"rules classic; players {players}; {moves}", number)


def held():
    with Scorebook.open(snapshot=True) as book:
        found = (
            r
            for table in work_out(book, EVERYTHING).tables
            for r in records(book, table.league, book.sums.outcomes(table.league.selection))
        )
        return {(feat.rules, feat.title): (feat.holder.name, feat.value) for feat in found}


def test_the_first_game_has_a_winner_and_breaks_no_record():
    first = told(classic("points 5000; points 400", 1))
    assert first.lines() == ["5000: Ann 5000 (won), Bob 400"]
    assert first.as_json() == {"wins": {"Ann": 1}, "records": []}


def test_a_record_is_told_with_the_one_that_it_beat_and_equalling_is_not_beating():
    store(classic("points 5000; points 400", 1))
    assert told(classic("points 400; points 5000; bust", 2)).records == []
    lines = told(classic("points 2500; points 5200; points 2400", 3)).lines()
    assert lines[0] == "5000: Bob 5200 (won), Ann 4900"
    assert "New record in 5000, classic! Best turn: Bob, 5,200 points (was Ann, 5,000)." in lines
    assert held()["classic", "Closest win"] == ("Bob", 300)


def test_records_keep_rule_sets_apart():
    store(classic("points 5000; points 400", 1))
    assert told(written("rules farkle; players Cy, Bob; points 10100; bust", 2)).records == []
    assert held()["classic", "Highest total"] == ("Ann", 5000)
    assert held()["farkle", "Highest total"] == ("Cy", 10100)


def test_many_games_are_told_as_a_count_of_wins():
    games = [
        classic("points 5000; bust", n, "Ann, Bob" if n % 3 else "Bob, Ann") for n in range(1, 10)
    ]
    assert told(*games).lines() == ["Wins: Ann 6, Bob 3."]


@pytest.mark.parametrize("game", ["players Ann; points 5000", "players Ann, Bob; points 600"])
def test_a_game_alone_or_abandoned_has_no_winner(game):
    assert told(written(f"rules classic; {game}")).lines() == []


def test_a_carried_total_sets_no_record():
    store(classic("points 2000; points 400; points 3000; points 400", 1))
    before = held()
    told_of = told(classic("total Bob 4950; bust; points 2900; bust", 2))
    assert (told_of.wins, told_of.records, held()) == ({"Bob": 1}, [], before)


def test_a_merge_is_suggested_when_the_second_spelling_turns_up_and_not_again():
    assert told(classic("points 5000; bust", 1, "José, Bob")).merges == []
    assert told(classic("points 5000; bust", 2, "Jose, Bob")).merges == [("Jose", "José")]
    assert told(classic("points 5000; bust", 3)).merges == []


def test_a_game_of_results_sets_the_highest_total_and_streaks_but_no_other_record(rollbox, paper):
    game = "rules classic; players Ann, Bob; result Ann {}; result Bob 8200"
    rollbox("import", paper(game.format(10350), game.format(8200)))
    assert held() == {
        ("classic", "Highest total"): ("Ann", 10350),
        ("classic", "Longest streak"): ("Ann", 2),
    }
    ann, bob = rollbox("stats", "--json").json["five_thousand"][0]["players"]
    assert (ann["wins"], bob["wins"], ann["turns"], ann["best_turn"]) == (2, 1, 0, None)
    assert "only final scores" in rollbox("review", "last").error
    assert rollbox("report", "-o", "-").code == 0
