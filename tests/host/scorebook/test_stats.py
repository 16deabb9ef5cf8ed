"""`rollbox stats`: games small enough to work out on paper, then many against a plain replay."""

import re
from collections import Counter
from datetime import datetime
from itertools import permutations

import pytest

from rollbox_core.game import Setup
from rollbox_core.replay import replay
from tests.support.games import evenings, record_of, store, written

SHORT = "rules classic; set target 2000; players Ann, Bob;"
ANN_WINS = SHORT + (
    "throw 1 1 1 2 3; keep 1 1 1; bank;"  # Ann: 1000, a HOT roll
    "throw 2 2 3 4 6;"  # Bob: garbage
    "throw 1 2 3 4 6; keep 1; throw 2 3 4 6;"  # Ann: garbage, losing 100
    "points 400;"
    "throw 1 2 3 4 5; keep 1 2 3 4 5; bank;"  # Ann: 1500, The Big One
    "bust"
)
SCORES_10 = "throw 23561; throw 141; throw 246; throw 13; throw 25;"
SCORES_25 = "throw 13513; throw 3146; throw 1631; throw 2252;"
SCORES_0 = "throw 22555;"


@pytest.fixture
def stats(rollbox):
    return lambda *options: rollbox("stats", "--json", *options).json


def store_written(*games):
    store(*(written(game, number) for number, game in enumerate(games, start=1)))


def by_name(table):
    return {player["name"]: player for player in table["players"]}


def test_with_no_games(rollbox, stats):
    assert "rollbox sync" in rollbox("stats").err
    figures = stats()
    assert (figures["games"], figures["five_thousand"]) == (0, [])
    assert (figures["drop_dead"]["best"], figures["drop_dead"]["average"]) == (None, None)


def test_each_figure_of_5000(stats):
    store_written(ANN_WINS)
    (table,) = stats()["five_thousand"]
    assert table["rules"] == "classic (target 2000)"
    ann, bob = table["players"]
    assert ann == {
        "name": "Ann",
        "computer": False,
        "games": 1,
        "contests": 1,
        "wins": 1,
        "turns": 3,
        "best_turn": 1500,
        "points_per_turn": 2500 / 3,
        "garbage_rate": 1 / 3,
        "hot_rolls": 1,
        "big_ones": 1,
        "head_to_head": [{"name": "Bob", "computer": False, "games": 1, "ahead": 1, "behind": 0}],
    }
    assert (bob["wins"], bob["best_turn"], bob["garbage_rate"]) == (0, 400, 2 / 3)


def test_the_text_has_the_same_figures(rollbox):
    store_written(ANN_WINS, "rules drop-dead; players Ann, Bob;" + SCORES_25 + SCORES_0)
    lines = [" ".join(line.split()) for line in rollbox("stats").out.splitlines()]
    assert "Drop Dead: 1 finished game. Best 25, average 12.50 over 2 turns" in lines
    assert {"0 1 " + "#" * 40, "16-20 0", "21-25 1 " + "#" * 40} < set(lines)
    assert {"Ann 1 1 of 1 1,500 833 33% 1 1", "1 Ann - 1-0", "2 Bob 0-1 -"} < set(lines)
    alone = [
        " ".join(line.split()) for line in rollbox("stats", "--player", "Bob").out.splitlines()
    ]
    assert alone[-2:] == ["Bob against Games Ahead Behind", "Ann 1 0 1"]


def test_a_tie_in_5000_goes_to_whoever_got_there_first(stats):
    store_written(SHORT + "bust; points 2000; points 2000")
    bob = stats()["five_thousand"][0]["players"][0]
    assert (bob["name"], bob["wins"], bob["head_to_head"][0]["ahead"]) == ("Bob", 1, 1)


def test_a_shared_win_counts_for_each_winner_and_practice_for_no_one(stats):
    store_written(
        "rules drop-dead; players Ann, Bob, Cy;" + SCORES_10 + SCORES_10 + SCORES_0,
        "rules drop-dead; players Cy;" + SCORES_25,
    )
    players = by_name(stats()["drop_dead"])
    assert [(row["games"], row["wins"]) for row in players.values()] == [(1, 1), (1, 1), (2, 0)]
    meetings = [
        (row["games"], row["ahead"], row["behind"]) for row in players["Ann"]["head_to_head"]
    ]
    assert meetings == [(1, 0, 0), (1, 1, 0)]


def test_an_abandoned_game_of_5000_counts_for_nothing(stats):
    store_written(ANN_WINS)
    before = stats()["five_thousand"]
    store(written(SHORT + "points 1950; bust", 2))
    assert (stats()["abandoned"], stats()["five_thousand"]) == (1, before)


def test_drop_dead_counts_the_finished_turns_that_people_threw_on_the_device(stats):
    match = written("rules drop-dead; players Ann, Robo;" + SCORES_10 + SCORES_25)
    rules = match.setup.rules
    store(
        record_of(Setup(rules, ["Ann", "Robo"], ["", "expert"]), match.moves, 1),
        record_of(Setup(rules, ["Ann", "Bob"], real_dice=True), match.moves, 2),
        written("rules drop-dead; players Ann; points 99", 3),
        written("rules drop-dead; set rounds 3; players Bob;" + SCORES_0 + "throw 66666", 4),
    )
    figures = stats()["drop_dead"]
    assert (figures["games"], figures["best"], figures["average"]) == (3, 10, 5)
    assert figures["histogram"] == {"0": 1, "10": 1}
    robo = by_name(figures)["Robo"]
    assert (robo["computer"], robo["wins"], robo["best_turn"]) == (True, 1, None)


def test_a_computer_is_not_the_person_with_its_name(stats):
    game = written(ANN_WINS)
    store(game, record_of(Setup(game.setup.rules, ["Ann", "Bob"], ["expert", ""]), game.moves, 2))
    players = stats()["five_thousand"][0]["players"]
    found = [(row["name"], row["computer"], row["games"]) for row in players]
    assert found == [("Ann", False, 1), ("Ann", True, 1), ("Bob", False, 2)]


@pytest.fixture
def house_rules():
    game = written(ANN_WINS)

    def named(name, number, **changes):
        setup = Setup(game.setup.rules.changed(changes, name), ["Ann", "Bob"])
        return record_of(setup, game.moves, number)

    store(
        named("Gran's", 1, opening=0),
        named("Gran's", 2, opening=50),
        named("Nan's", 3, opening=100),
        named("Pop's", 4, opening=100),
        written("rules classic; players Ann; points 5000", 5),
        written("rules drop-dead; players Ann; points 5", 6),
    )


def test_house_rules_are_kept_apart_by_what_they_say_unless_combined(house_rules, stats):
    assert [(table["rules"], table["games"]) for table in stats()["five_thousand"]] == [
        ("Pop's", 2),
        ("Gran's (classic, target 2000, opening 0)", 1),
        ("Gran's (classic, target 2000, opening 50)", 1),
        ("classic", 1),
    ]
    (table,) = stats("--combine")["five_thousand"]
    assert (table["rules"], table["games"]) == ("combined", 5)


def test_a_table_is_named_after_games_that_are_in_it(house_rules, stats):
    assert [table["rules"] for table in stats("--rules", "Nan's")["five_thousand"]] == ["Nan's"]


@pytest.mark.parametrize(
    ("rules", "games"),
    [("gran's", 2), ("classic", 1), ("5000", 5), ("drop-dead", 1), ("Drop Dead", 1), ("farkle", 0)],
)
def test_the_rules_filter(house_rules, stats, rules, games):
    assert stats("--rules", rules)["games"] == games


def test_the_rules_filter_takes_a_file(house_rules, stats, tmp_path):
    (tmp_path / "ours.toml").write_text("target = 2000\nopening = 100\n", encoding="utf-8")
    assert stats("--rules", tmp_path / "ours.toml")["games"] == 2


def test_the_player_filter_keeps_only_their_turns(stats):
    store_written(
        "rules drop-dead; players Ann, Bob;" + SCORES_10 + SCORES_25,
        "rules drop-dead; players Bob;" + SCORES_0,
    )
    figures = stats("--player", "ann")
    assert (figures["games"], figures["drop_dead"]["histogram"]) == (1, {"10": 1})
    assert list(by_name(figures["drop_dead"])) == ["Ann"]


@pytest.mark.parametrize(
    ("options", "games"),
    [
        (["--since", "2024-03-01"], 2),
        (["--until", "2024-02-29"], 2),
        (["--until", "2023"], 1),
        (["--since", "2024-02", "--until", "2024/2"], 1),
        (["--until", "2023-12"], 1),
        (["--since", "2025"], 1),
    ],
)
def test_date_filters_include_both_ends_in_local_time(stats, options, games):
    moments = ["2023-12-31 23:59:59", "2024-02-29 23:59:59", "2024-03-01 00:00:00", "2025-06-01"]
    *times, synced = (int(datetime.fromisoformat(moment).timestamp()) for moment in moments)
    records = [written(ANN_WINS, n, time=time) for n, time in enumerate([*times, None], start=1)]
    store(*records, synced_at=synced)
    assert stats(*options)["games"] == games


def test_a_date_filter_says_when_it_counts_undated_games(rollbox):
    store_written(ANN_WINS)
    assert "includes 1 game with no date" in rollbox("stats", "--since", "2020").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--player", "Zed"], "there is no player 'Zed': use one of Ann, Bob"),
        (["--rules", "clasic"], "there are no rules 'clasic': use classic"),
        (["--since", "01/02/2024"], "could be 2024-01-02 or"),
        (["--since", "2023-02-29"], "not a date"),
        (["--until", "9999"], "not a date"),
        (["--since", "2025", "--until", "2024"], "swap the two"),
    ],
)
def test_a_bad_filter_is_refused(rollbox, options, message):
    store_written(ANN_WINS)
    assert message in rollbox("stats", *options).error


def test_many_games_agree_with_a_plain_replay(stats):
    records = list(evenings(150, seed=3))
    store(*records)
    wins, points, ahead = Counter(), Counter(), Counter()
    for record in records:
        game, names = replay(record.setup, record.moves), record.setup.players
        if game.finished and game.rules.game == "5000":
            wins[names[game.winners()[0]]] += 1
            points.update(dict(zip(names, game.totals, strict=True)))
            places = enumerate(names[seat] for seat in game.standings())
            ahead.update((a, b) for (m, a), (n, b) in permutations(places, 2) if m < n)

    players = by_name(stats("--combine")["five_thousand"][0])
    assert set(players) == set(points)
    for name, row in players.items():
        assert row["wins"] == wins[name]
        assert row["points_per_turn"] * row["turns"] == pytest.approx(points[name])
        found = {other["name"]: (other["ahead"], other["behind"]) for other in row["head_to_head"]}
        expected = {other: (ahead[name, other], ahead[other, name]) for other in players}
        assert found == {other: pair for other, pair in expected.items() if any(pair)}


def test_a_crowd_has_its_head_to_head_too(stats):
    rules, moves = written(ANN_WINS).setup.rules, written(ANN_WINS).moves
    store(*(record_of(Setup(rules, [f"W{n}", f"L{n}"]), moves, n) for n in range(1, 201)))
    (rival,) = by_name(stats()["five_thousand"][0])["W99"]["head_to_head"]
    assert (rival["name"], rival["ahead"], rival["behind"]) == ("L99", 1, 0)


def test_the_device_and_the_host_agree_on_best_and_average(rollbox, stats, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("tap roll\nwait 1500\n" * 61 + "screen\n", encoding="utf-8")
    screen = rollbox("play", "--script", script, "--seed", 1).out
    assert rollbox("sync", "--port", "sim", "--json").json["new_games"] > 0
    figures = stats()["drop_dead"]
    best, average = re.search(r"Best (\d+)\s+Avg ([\d.]+)", screen).groups()
    assert figures["best"] == int(best)
    assert figures["average"] == pytest.approx(float(average), abs=0.051)


def test_one_table_has_the_wins_under_all_games_and_rules(rollbox, stats):
    store_written(
        ANN_WINS,
        "rules farkle; players Ann, Bob, Cy; points 10000; bust; bust",
        "rules drop-dead; players Ann, Cy;" + SCORES_10 + SCORES_25,
        "rules drop-dead; players Di;" + SCORES_25,
    )
    assert stats()["overall"] == [
        {"name": "Ann", "computer": False, "contests": 3, "wins": 2},
        {"name": "Cy", "computer": False, "contests": 2, "wins": 1},
        {"name": "Bob", "computer": False, "contests": 2, "wins": 0},
    ]
    lines = [" ".join(line.split()) for line in rollbox("stats").out.splitlines()]
    assert lines[2:6] == ["Wins in all games", "", "Player Wins Out of Share", "Ann 2 3 67%"]
