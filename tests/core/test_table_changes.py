"""Joining, coming back, carried totals, the endings and piggyback, move by move."""

import pytest

from rollbox_core.errors import IllegalMove
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.moves import (
    BANK,
    BUST,
    END,
    PIGGYBACK,
    STAR,
    join,
    keep,
    leave,
    points,
    rejoin,
    throw,
    total,
)
from rollbox_core.packing import pack_move
from rollbox_core.record import Record, decode
from rollbox_core.replay import replay

ANN, BOB, CY = range(3)


def thrown(faces, kept=""):
    return [throw(map(int, faces))] + ([keep(map(int, kept))] if kept else [])


def to_1000(*played, players=("Ann", "Bob", "Cy"), **changes):
    return replay(Setup(preset("classic").changed({"target": 1000} | changes), players), played)


def match(*played):
    return replay(Setup(preset("drop-dead").changed({"rounds": 2}), ["Ann", "Bob"]), played)


def state(game):
    """(totals, then who is to play, or else the winners)"""
    winners = [game.players[seat] for seat in game.winners()]
    return game.totals, winners or game.players[game.seat]


def test_a_newcomer_takes_the_last_seat_and_has_to_open():
    game = to_1000(points(400), join("Dee"), BUST, BUST)
    assert state(game) == ([400, 0, 0, 0], "Dee")
    assert game.least_bank() == 350
    assert game.setup.players == ("Ann", "Bob", "Cy")


def test_someone_comes_back_to_their_seat_and_total_without_stars():
    game = to_1000(BUST, points(400), BUST, BUST, STAR, leave(BOB), BUST, stars=True)
    game.play(game.joining("bob"))
    game.play(BUST)
    assert state(game) == ([0, 400, 0], "Bob")
    assert (game.least_bank(), game.stars) == (0, [0, 0, 0])
    assert game.joining("Dee") == join("Dee")


def test_a_carried_total_is_on_the_board_and_can_be_corrected():
    game = to_1000(total(BOB, 500), total(BOB, 900), BUST, points(100), BUST, BUST)
    assert state(game) == ([0, 1000, 0], ["Bob"])
    assert game.carried == [0, 900, 0]


def test_a_newcomer_to_a_match_plays_from_the_round_under_way():
    game = match(points(1), points(2), points(3), join("Cy"), total(CY, 7), points(4), points(5))
    assert state(game) == ([4, 6, 12], ["Cy"])


def test_a_table_can_end_the_game_and_the_leader_wins():
    game = to_1000(points(400), points(500), *thrown("11123", "111"), END)
    assert state(game) == ([400, 500, 0], ["Bob"])
    assert game.cut_short and not game.offer
    assert state(match(points(3), points(3), END)) == ([3, 3], ["Ann", "Bob"])


@pytest.mark.parametrize(
    ("ending", "played", "expected"),
    [
        ("equal-turns", [BUST, points(1000)], ([0, 1000, 0], "Cy")),
        ("equal-turns", [BUST, points(1000), points(1050)], ([0, 1000, 1050], ["Cy"])),
        ("equal-turns", [BUST, BUST, points(1000)], ([0, 0, 1000], ["Cy"])),
        ("equal-turns", [STAR, BUST, points(1000)], ([0, 0, 1000], "Ann")),
        ("first", [STAR, points(1200)], ([0, 1200, 0], ["Bob"])),
        ("exact", [STAR, points(1000)], ([0, 1000, 0], ["Bob"])),
        ("exact", [points(1050)], ([0, 0, 0], "Bob")),
        ("exact", [total(ANN, 900), *thrown("11234", "11")], ([900, 0, 0], "Bob")),
        ("exact", [total(ANN, 900), *thrown("11234", "1"), BANK], ([1000, 0, 0], ["Ann"])),
    ],
)
def test_the_endings(ending, played, expected):
    assert state(to_1000(*played, ending=ending, stars=True)) == expected


def test_landing_on_an_exact_target_beats_every_other_rule():
    strict = {"opening": 2000, "minimum_bank": 1500, "must_roll_hot_dice": True}
    game = to_1000(*thrown("11155", "111"), BANK, ending="exact", **strict)
    assert state(game) == ([1000, 0, 0], ["Ann"])


def test_an_overshoot_is_garbage_and_counts_towards_the_penalty():
    played = [points(600), points(450), points(450), points(450)]
    game = to_1000(*played, players=["Ann"], ending="exact", third_bust_penalty=100)
    assert game.totals == [500]
    assert (game.last_turn.garbage, game.last_turn.overshot) == (True, True)


@pytest.mark.parametrize("ending", ["last-round", "equal-turns", "first", "exact"])
@pytest.mark.parametrize(
    "before",
    [
        [],
        [BUST, BUST],
        [STAR, BUST],
        [leave(BOB), leave(CY)],
        [points(950), BUST, BUST, points(50)],
        [points(950), BUST, BUST, points(50), BUST],
        [points(950), STAR, BUST, points(50), BUST],
        [points(950), STAR, BUST, points(50), BUST, BUST],
    ],
)
def test_a_bank_is_said_to_win_exactly_when_it_does(ending, before):
    played = []
    for move in before:
        if not to_1000(*played, move, ending=ending, stars=True).over:
            played.append(move)
    for amount in (350, 1000, 1050):
        game = to_1000(*played, ending=ending, stars=True)
        seat, said = game.seat, game.wins_by_banking(amount)
        game.play(points(amount))
        assert said == (game.winners() == [seat])


BANKED_400 = [total(BOB, 50), total(CY, 50), *thrown("44423", "444"), BANK]


def test_a_piggyback_takes_over_the_points_and_the_dice_left():
    game = to_1000(*BANKED_400, piggyback=True)
    assert (game.piggyback_offer.points, game.piggyback_offer.dice) == (400, 2)
    for move in (PIGGYBACK, *thrown("15", "15"), BANK):
        game.play(move)
    assert state(game) == ([400, 600, 50], "Cy")
    assert (game.piggyback_offer.points, game.piggyback_offer.dice) == (550, 5)


def test_garbage_on_a_piggyback_earns_no_star_and_ends_the_offer():
    game = to_1000(*BANKED_400, PIGGYBACK, *thrown("23"), piggyback=True, stars=True)
    assert (game.totals, game.stars, game.piggyback_offer) == ([400, 50, 50], [0, 0, 0], None)


@pytest.mark.parametrize(
    ("played", "refused", "reason"),
    [
        ([], join("ann"), "there twice"),
        ([], join("A,B"), "leave that character out"),
        ([join(f"G{n}") for n in range(7)], join("Dee"), "limit is 10"),
        ([], rejoin(BOB), "already playing"),
        ([], rejoin(3), "nobody sits"),
        ([points(1000)], join("Dee"), "too late"),
        ([leave(CY), points(1000)], rejoin(CY), "too late"),
        ([points(1000)], total(CY, 500), "too late"),
        ([BUST], total(ANN, 500), "has had a turn"),
        (thrown("11234"), total(ANN, 500), "has had a turn"),
        ([*thrown("11234"), leave(ANN)], total(ANN, 500), "has had a turn"),
        ([], total(ANN, 1000), "below 1000"),
        ([], total(ANN, 75), "multiple of 50"),
        ([total(BOB, 50), points(400)], PIGGYBACK, "bank of thrown dice"),
        (BANKED_400[2:], PIGGYBACK, "not on the board"),
        ([*BANKED_400, *thrown("12346")], PIGGYBACK, "begins a turn"),
        ([*BANKED_400, *thrown("12346"), leave(BOB)], PIGGYBACK, "begins a turn"),
        ([leave(BOB), leave(CY), *BANKED_400[2:]], PIGGYBACK, "another's bank"),
        ([*BANKED_400, PIGGYBACK], PIGGYBACK, "begins a turn"),
        ([*BANKED_400, PIGGYBACK], BANK, "keep first"),
        ([*BANKED_400, PIGGYBACK], points(500), "finish it"),
        ([*BANKED_400, PIGGYBACK], thrown("12346")[0], "2 to throw"),
    ],
)
def test_a_refused_move_gives_its_reason_and_changes_nothing(played, refused, reason):
    game = to_1000(*played, piggyback=True)
    before = repr((vars(game), vars(game.turn)))
    with pytest.raises(IllegalMove, match=reason):
        game.play(refused)
    assert repr((vars(game), vars(game.turn))) == before


def test_there_is_no_piggyback_unless_the_rules_have_it():
    with pytest.raises(IllegalMove, match="no piggyback"):
        to_1000(*BANKED_400, PIGGYBACK)


def test_a_record_keeps_its_latecomers_and_every_new_move():
    played = [join("🎲" * 12), total(3, 950), leave(3), rejoin(3), *BANKED_400, PIGGYBACK, END]
    game = to_1000(*played, piggyback=True)
    packed = b"".join(map(pack_move, played))
    record = decode(Record(1, 2, 0, None, game.setup, packed, True, game.totals).encode())
    assert (record.moves, record.totals) == (played, (400, 50, 50, 950))
    assert record.players == game.players
