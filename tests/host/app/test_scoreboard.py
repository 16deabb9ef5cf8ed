"""What the Table says of a game."""

import re
from random import Random

import pytest

from rollbox.app.games import scoreboard_of
from rollbox.device.mirror import Mirror
from rollbox.text import transcript
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.link import bench_playing
from tests.support.player import Player

TWO = "rules classic; players Ann, Bob"
EXACT = "rules classic; set ending exact; players Ann, Bob"


def parsed(text):
    return transcript.parse(text.replace(";", "\n"))


def board(text, keep=(), pad=0):
    return scoreboard_of(parsed(text).game, keep, pad)


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_the_keep_and_the_points_are_the_devices_whoever_chose_them(make_bench, tmp_path):
    rules = preset("classic").changed({"ending": "exact", "target": 3000, "opening": 0})
    setup = Setup(rules, ["Ann", "Expert"], ["", "expert"])
    bench, mirror, chance = bench_playing(make_bench, tmp_path, setup, []), Mirror(), Random(1)
    game, screen, not_the_best = None, "", set()
    for _ in range(150):
        if "Tap: throw" in screen and "at risk" in screen:
            bench.tap(chance.choice(["roll", "next", "bank"]))
        elif "Tap: hurry" not in screen:
            bench.tap()
        bench.wait(600)
        screen = " | ".join(bench.screen())
        game = mirror.next_change(bench.client, 0.05) or game
        keep = re.search(r"Keep: ([\d ]+) \| (\d+) ", screen)
        if keep and screen == " | ".join(bench.screen()):  # the computer may have moved on
            shown = scoreboard_of(game, mirror.keep)
            kept = sorted(face for face, counts in shown.dice(shown.turn) if counts)
            assert (kept, shown.at_risk) == (sorted(map(int, keep[1].split())), int(keep[2]))
            if mirror.keep != game.scorer.keeps(game.offer)[0][1]:
                not_the_best.add(game.players[game.seat])
    assert not_the_best == {"Ann", "Expert"}


def test_what_is_at_risk_includes_the_selected_keep():
    shown = board(f"{TWO}; throw 11346; keep 1; throw 5265", keep=(5,))
    assert shown.at_risk == 150
    assert shown.dice(shown.turn) == [(5, True), (2, False), (6, False), (5, False)]
    assert shown.set_aside(shown.turn) == (1,)
    assert [lane.share_at_risk for lane in shown.lanes] == [150 / 5000, 0]


@pytest.mark.parametrize(
    ("game", "keep", "pad", "goal"),
    [
        (TWO, (), 0, "Needs 350 to open"),
        (f"{TWO}; throw 11346", (1, 1), 0, "Needs 150 more to open"),
        (TWO, (), 400, "4,600 to go"),
        (TWO, (), 5000, "Enough for the target!"),
        (f"{TWO}; total Bob 2550; points 5000", (), 0, "Last round: needs 2,500"),
        (f"{TWO}; total Bob 2550; points 5000; throw 11346", (1, 1), 0, "Last round: needs 2,300"),
        (f"{TWO}; total Bob 2550; points 5000", (), 2500, "Bank to win!"),
        (f"{TWO}, Cy; points 5000", (), 5050, "Last round: enough!"),
        (f"set ending exact; {TWO}; total Ann 4850; throw 11346", (1,), 0, "Exactly 50 to win"),
        (f"set ending exact; {TWO}; total Ann 4850", (), 300, "Too many: 150 would win"),
        (f"set ending until-unbeaten; {TWO}; points 5000", (), 0, "Last chance: needs 5,050"),
        (f"set rounds 2; {TWO}; points 500; bust", (), 0, "Last round: in the lead"),
        (f"set stars true; {TWO}; points 5000; star", (), 0, "Star turn: needs 5,050"),
        (f"set must_roll_hot_dice true; {TWO}; throw 11155", (1,), 0, "Hot dice: must throw again"),
        ("rules drop-dead; players Ann, Bob; points 12", (), 0, "12 to beat"),
    ],
)
def test_the_goal_counts_down(game, keep, pad, goal):
    game = re.sub(r"(set .*?); (rules classic)", r"\2; \1", game)
    assert board(game, keep, pad).goal == goal


@pytest.mark.parametrize(
    ("game", "pad", "goal"),
    [
        (TWO, 200, "Needs 150 more to open"),
        (TWO, 400, "4600 to go"),
        (TWO, 5000, "Enough for the target!"),
        (f"{TWO}; total Bob 2550; points 5000", 500, "Last round: need 2000"),
        (f"{TWO}; total Bob 2550; points 5000", 2500, "Bank to win!"),
        (f"{TWO}, Cy; points 5000", 5050, "Last round: enough!"),
        (f"{EXACT}; total Ann 4850", 100, "Exactly 50 to win"),
        (f"{EXACT}; total Ann 4850", 300, "Too many: 150 would win"),
    ],
)
@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_the_pad_and_the_table_count_down_alike(make_bench, tmp_path, game, pad, goal):
    written = parsed(game)
    setup = Setup(written.game.rules, written.game.players, real_dice=True)
    player = Player(bench_playing(make_bench, tmp_path, setup, written.moves))
    player.key_in(pad)
    player.sees(goal)
    assert board(game, pad=pad).goal.replace(",", "").replace("needs", "need") == goal


def test_between_turns_it_shows_how_the_last_one_ended():
    shown = board(f"{TWO}; throw 11155; keep 111; bank")
    assert shown.outcome(shown.turn) == "banked 1,000"
    assert [counts for _, counts in shown.dice(shown.turn)] == [True] * 3 + [False] * 2
    assert [lane.up for lane in shown.lanes] == [False, True]


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("throw 12346; leave Bob", "Bob sits out"),
        ("leave Bob; join Bob", "Bob is back"),
        ("join Cy", "Cy has joined"),
        ("total Bob 1200", "Bob starts from 1,200"),
        ("adjust Ann -350", "Ann is adjusted by -350"),
        ("throw 12346; end", "The game was ended early"),
    ],
)
def test_a_change_to_the_table_is_told_and_brings_back_no_old_throw(moves, said):
    shown = board(f"{TWO}; throw 11155; keep 111; bank; {moves}")
    assert (" ".join(shown.change), shown.turn) == (said, None)


def test_an_unusual_win_is_explained():
    start = "rules classic; set rounds 2; set instant_win all-alike; players Ann, Bob; points 500"
    assert board(start).round == "Round 1 of 2"
    assert board(f"{start}; bust; bust; bust").why_won == "After 2 rounds"
    assert "had the total first" in board(f"{start}; points 500; bust; bust").why_won
    shown = board(f"{start}; throw 33333")
    assert shown.outcome(shown.turn) == "threw an instant win"
    assert shown.dice(shown.turn) == [(3, True)] * 5
    assert [lane.up for lane in shown.lanes] == [False, True]


def test_a_latecomer_has_a_lane_and_the_lanes_stretch_past_the_target():
    shown = board(f"{TWO}; join Cy; total Cy 3000; leave Bob; points 6000")
    assert [(lane.name, lane.share, lane.remark) for lane in shown.lanes] == [
        ("Ann", 1, ""),
        ("Bob", 0, "sitting out"),
        ("Cy", 0.5, ""),
    ]


def test_drop_dead_marks_the_dice_that_are_out():
    shown = board("rules drop-dead; players Ann, Bob; points 12; throw 66666; throw 12345")
    assert [face for face, counts in shown.dice(shown.turn) if not counts] == [2, 5]
    assert shown.at_risk == 30


def test_there_are_chances_while_a_contest_is_under_way():
    ann, bob = board(f"{TWO}; points 2000").chances
    assert (round(ann, 1), round(bob, 1)) == (0.8, 0.2)
    assert board(f"{TWO}; points 5000; bust").chances == []
    assert board("rules classic; players Ann").chances == []
