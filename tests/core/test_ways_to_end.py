"""Instant wins, a limit on rounds, playing until unbeaten, adjustments and a new target."""

import random
from copy import deepcopy

import pytest

from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.five_thousand_keys import ENDINGS
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.moves import (
    BANK,
    BUST,
    END,
    MAX_POINTS,
    OUTRIGHT,
    PIGGYBACK,
    STAR,
    adjust,
    join,
    keep,
    leave,
    points,
    throw,
    total,
)
from rollbox_core.packing import pack_move, pack_setup, unpack_moves, unpack_setup
from rollbox_core.replay import moves_under, replay
from tests.core.test_table_changes import ANN, BOB, CY, match, state, thrown, to_1000


@pytest.mark.parametrize(
    ("rule", "faces", "wins"),
    [
        ("none", "11111", False),
        ("all-ones", "11111", True),
        ("all-ones", "44444", False),
        ("all-ones", "11115", False),
        ("all-alike", "44444", True),
        ("all-alike", "11111", True),
    ],
)
def test_a_throw_wins_at_once(rule, faces, wins):
    game = to_1000(points(400), *thrown(faces), instant_win=rule)
    assert state(game) == ([400, 0, 0], ["Bob"] if wins else "Bob")


def test_an_instant_win_takes_all_the_dice_and_changes_no_total():
    game = to_1000(*thrown("12346", "1"), *thrown("1111", "1111"), instant_win="all-ones")
    assert not game.over
    game.play(*thrown("11111"))
    assert state(game) == ([0, 0, 0], ["Ann"])
    assert game.last_turn.banked() == 0
    assert not game.counts(game.last_turn)


def test_a_piggyback_on_hot_dice_can_win_at_once():
    played = [total(BOB, 50), *thrown("22215", "22215"), BANK, PIGGYBACK, *thrown("33333")]
    assert to_1000(*played, piggyback=True, instant_win="all-alike").winners() == [BOB]


def test_an_instant_win_beats_any_total_in_the_last_round():
    game = to_1000(points(2000), points(500), OUTRIGHT, instant_win="all-ones")
    assert (game.standings(), game.places(), game.winners()) == ([CY, ANN, BOB], [1, 2, 0], [CY])
    assert game.why_won() == "outright"


def test_outright_needs_the_rule_and_a_fresh_turn():
    with pytest.raises(IllegalMove, match="instant_win"):
        to_1000(OUTRIGHT)
    with pytest.raises(IllegalMove, match="began with a throw"):
        to_1000(*thrown("12346"), OUTRIGHT, instant_win="all-ones")
    with pytest.raises(IllegalMove, match="no such move"):
        match(OUTRIGHT)


def test_the_highest_total_wins_when_the_rounds_run_out():
    game = to_1000(points(400), points(500), BUST, rounds=2)
    assert (game.round, game.is_last_turn(), game.needed_to_lead()) == (2, True, 150)
    for move in (BUST, BUST, BUST):
        game.play(move)
    assert (state(game), game.why_won()) == (([400, 500, 0], ["Bob"]), "rounds")


def test_a_tie_at_the_end_of_the_rounds_goes_to_whoever_held_it_longest():
    game = to_1000(BUST, points(500), BUST, points(500), BUST, BUST, rounds=2)
    assert (game.winners(), game.why_won()) == ([BOB], "tie")


def test_a_latecomer_plays_the_round_under_way():
    game = to_1000(points(400), BUST, join("Dee"), BUST, rounds=1)
    assert state(game) == ([400, 0, 0, 0], "Dee")
    game.play(points(450))
    assert game.winners() == [3]


@pytest.mark.parametrize("ending", ["last-round", "equal-turns", "until-unbeaten"])
def test_no_turn_is_played_beyond_the_last_round(ending):
    game = to_1000(BUST, points(1000), BUST, rounds=1, ending=ending)
    assert (game.winners(), game.why_won()) == ([BOB], "total")


def test_the_leader_of_a_final_round_needs_nothing():
    game = to_1000(points(400), BUST, BUST, rounds=2)
    assert (game.is_last_turn(), game.needed_to_lead()) == (True, 0)
    assert game.still_to_play() == [BOB, CY]


def test_rounds_are_refused_with_stars():
    with pytest.raises(Refused, match="rounds needs stars = false"):
        preset("ten-thousand").changed({"rounds": 5})


def test_whoever_is_overtaken_gets_another_turn():
    game = to_1000(points(1000), points(1050), STAR, ending="until-unbeaten", stars=True)
    assert (state(game), game.stars) == (([1000, 1050, 0], "Ann"), [0, 0, 0])
    game.play(points(100))
    assert game.still_to_play() == [CY]
    game.play(points(50))  # equal, and so not ahead
    game.play(BUST)
    assert (state(game), game.why_won()) == (([1100, 1100, 0], ["Ann"]), "tie")


def test_an_unbeaten_leader_who_has_left_still_wins():
    game = to_1000(BUST, points(1000), leave(BOB), BUST, BUST, ending="until-unbeaten")
    assert game.winners() == [BOB]
    assert to_1000(points(1000), players=["Ann"], ending="until-unbeaten").finished


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("changes", [{}, {"rounds": 3}, {"stars": True}], ids=str)
def test_what_a_game_foretells_is_what_happens(ending, changes):
    rng = random.Random(1)
    for _ in range(15):
        game = to_1000(ending=ending, opening=0, **changes)
        for _ in range(60):
            if game.over:
                break
            amount = min(rng.randrange(50, 700, 50), game.most_bank() or 700)
            foretold, wins = game.still_to_play(amount), game.wins_by_banking(amount)
            after, seat, seats = deepcopy(game), game.seat, []
            after.rules = game.rules
            after.play(points(amount))
            assert wins == (after.winners() == [seat])
            while not after.over and len(seats) < 20:
                seats.append(after.seat)
                after.play(BUST)
            if foretold is None:
                assert seats
            else:
                assert seats[: len(foretold)] == foretold
                assert set(seats) == set(foretold)
            game.play(rng.choice([points(amount)] * 6 + [BUST, STAR, STAR, leave(game.seat)]))


def test_an_adjustment_changes_a_total_and_nothing_else():
    game = to_1000(points(400), adjust(ANN, -350), adjust(CY, 50))
    assert state(game) == ([50, 0, 50], "Bob")
    assert (game.on_board, game.carried) == ([True, False, True], [-350, 0, 50])
    assert state(match(points(7), adjust(ANN, -3), adjust(BOB, 1))) == ([4, 1], "Bob")


@pytest.mark.parametrize(
    ("played", "complaint"),
    [
        ([adjust(ANN, 75)], "multiple of 50"),
        ([points(400), adjust(ANN, -450)], "Ann has only 400"),
        ([points(400), adjust(ANN, 600)], "only a turn can reach 1000"),
        ([points(1000), adjust(ANN, -50)], "too late"),
        ([*thrown("12346"), adjust(BOB, 50)], "between turns"),
        ([adjust(5, 50)], "nobody sits"),
    ],
)
def test_a_wrong_adjustment_changes_nothing(played, complaint):
    game = to_1000(*played[:-1])
    before = game.totals[:], game.carried[:], game.on_board[:]
    with pytest.raises(IllegalMove, match=complaint):
        game.play(played[-1])
    assert (game.totals, game.carried, game.on_board) == before


@pytest.mark.parametrize("amount", [0, MAX_POINTS + 1, -MAX_POINTS - 1])
def test_an_adjustment_has_limits(amount):
    with pytest.raises(IllegalMove, match="cannot change by"):
        adjust(ANN, amount)


def test_a_total_from_paper_is_taken_back_as_if_never_given():
    game = to_1000(total(ANN, 600), total(ANN, 0))
    assert (game.totals, game.carried, game.least_bank()) == ([0, 0, 0], [0, 0, 0], 350)
    assert game.standings() == [ANN, BOB, CY]


def test_why_a_game_was_won():
    assert to_1000(points(400), END).why_won() == "ended early"
    assert to_1000(points(1000), BUST, BUST).why_won() == "total"
    assert match(*map(points, (3, 4, 4, 3))).why_won() == "tie"
    assert match(*map(points, (3, 4, 4, 4))).why_won() == "total"


def test_the_moves_and_keys_keep_their_bytes():
    played = [OUTRIGHT, adjust(1, 350), adjust(9, -350), total(2, 0)]
    packed = b"".join(map(pack_move, played))
    assert packed.hex(" ") == "e1 c0 23 e1 c0 31 de 02 e1 c0 49 de 02 e1 c0 12 00"
    assert list(unpack_moves(packed)) == played
    setup = to_1000(ending="until-unbeaten", instant_win="all-alike", rounds=50).setup
    assert bytes([17, 4, 22, 2, 23, 50]) in pack_setup(setup)
    assert unpack_setup(pack_setup(setup)) == setup


def with_target(target, *played, **changes):
    setup = to_1000(*played, **changes).setup
    changed = Setup(setup.rules.changed({"target": target}), setup.players)
    return replay(changed, moves_under(changed, setup, played))


def test_a_higher_target_reopens_a_game():
    game = with_target(2000, points(1000), points(400), BUST)
    assert (state(game), game.setup.rules["target"]) == (([1000, 400, 0], "Ann"), 2000)
    assert not game.is_last_turn()


def test_an_entry_that_passed_an_exact_target_stays_garbage_under_a_higher_one():
    game = with_target(2000, points(600), points(1100), BUST, points(500), ending="exact")
    assert (state(game), game.last_turn.garbage) == (([600, 0, 0], "Bob"), True)


def test_a_lower_target_may_begin_the_last_round():
    assert with_target(500, points(600), BUST).needed_to_lead() == 650


@pytest.mark.parametrize(
    ("target", "played", "changes", "reason"),
    [
        (500, [points(600), BUST, BUST, BUST], {}, "would have ended already"),
        (500, [total(BOB, 600)], {}, "not be allowed, since nobody can start from 600$"),
        (2000, [points(1000), BUST, STAR, BUST], {"stars": True}, "Cy has had a turn .* Ann's"),
        (500, [points(600)], {"ending": "exact"}, "Ann's would have ended differently"),
        (2000, [throw((1, 1, 1, 5, 2)), keep((1, 1, 1, 5))], {"ending": "exact"}, "differently"),
    ],
)
def test_a_target_that_the_moves_do_not_fit_is_refused(target, played, changes, reason):
    with pytest.raises(Refused, match=reason):
        with_target(target, *played, **changes)
