from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset
from rollbox_core.packing import Reader
from rollbox_core.totals import MAX_WINNERS, Totals, read_totals

ALL_OUT = moves.throw((2, 2, 2, 5, 5))
THIRTY = moves.throw((6, 6, 6, 6, 6))


def play(totals, players, played, **options):
    game = new_game(Setup(preset("drop-dead"), players, **options))
    for move in played:
        totals.play(game, move)


def test_a_persons_turn_counts_even_at_zero_and_in_an_unfinished_match():
    totals = Totals()
    play(totals, ["Ann", "Bob", "Cy"], [THIRTY, ALL_OUT, ALL_OUT, THIRTY])
    assert (totals.turns, totals.points, totals.best, totals.games) == (2, 30, 30, 0)
    assert totals.faces == [0, 6, 0, 0, 4, 10]


def test_computers_and_real_dice_win_but_set_no_records():
    totals = Totals()
    play(totals, ["Hal", "Ann"], [THIRTY, ALL_OUT, moves.leave(1)], computers=["expert", ""])
    play(totals, ["Ann", "Bob"], [moves.points(90), moves.points(90)], real_dice=True)
    assert (totals.turns, totals.top_ten) == (0, [])
    assert totals.wins == {"Hal": 1, "Ann": 1, "Bob": 1}


def test_the_top_ten_keeps_the_earlier_of_equal_scores():
    totals = Totals()
    for number in range(12):
        play(totals, [f"P{number}"], [THIRTY] * (number == 11) + [ALL_OUT])
    assert totals.top_ten == [(30, "P11")] + [(0, f"P{number}") for number in range(9)]
    assert totals.wins == {}


def test_a_full_table_of_winners_forgets_one_with_the_fewest():
    totals = Totals()
    for name in ["Ann", "Ann", *(f"Guest {number}" for number in range(60))]:
        play(totals, [name, "Loser"], [moves.points(1), moves.points(0)], real_dice=True)
    assert (len(totals.wins), totals.wins["Ann"], totals.wins["Guest 59"]) == (MAX_WINNERS, 2, 1)


def test_regulars_displace_one_off_names():
    totals = Totals()
    for name in [f"Guest {number}" for number in range(MAX_WINNERS)] + ["Ann", "Bob"] * 20:
        play(totals, [name, "Loser"], [moves.points(1), moves.points(0)], real_dice=True)
    assert (len(totals.wins), totals.wins["Ann"], totals.wins["Bob"]) == (MAX_WINNERS, 20, 20)


def test_a_copy_stands_alone_and_survives_packing():
    totals = Totals()
    play(totals, ["Zoë", "Bob"], [THIRTY, ALL_OUT, ALL_OUT])
    copy, packed = totals.copy(), totals.pack()
    play(totals, ["Zoë", "Bob"], [THIRTY, THIRTY, ALL_OUT, ALL_OUT])
    assert vars(read_totals(Reader(packed))) == vars(copy) != vars(totals)
