"""The expert's rule for the end of a game of 5000: whether to bank, or to throw on for more.

It compares rough chances of winning, in thousandths. They need no advice table, since a turn's
chance of making so many points is much the same under all the usual rules.
docs/internals/chances.md says how near to the best play that comes.
"""

from rollbox_core import const
from rollbox_core.kind import POINT_STEP

if False:  # types only
    from rollbox_core.five_thousand import FiveThousand

# By dice to throw, or 0 for a bank: the steps of 50 that a turn goes on to gain if it lives
USUAL_GAIN = (0, 7, 3, 3, 4, 7, 11)
WIDER_LEAD = 300  # how many points more to aim for, when a lead is too thin to bank

_JUST_SHORT = const(1500)
_SURE = const(1000)
# The best chance that a turn of five dice makes 0, 200, 400... points. It then halves every 350.
_MAKES = (950, 800, 430, 295, 195, 145, 90, 68, 48)
_HEAD_START = const(400)  # in points, what it is worth to a rival to be next to throw
_WINS_BACK = const(45)  # the percentage of lost leads that a player with a reply wins after all


def is_just_short(game: "FiveThousand", bank: int) -> bool:
    """Whether it may pay to go all out for the target, lest a rival get there with no reply."""
    lacking = game.rules["target"] - game.totals[game.seat] - bank
    return lacking <= _JUST_SHORT and game.ending in ("first", "exact", "equal-turns")


def throws_on(game: "FiveThousand", bank: int, held: int, dice: int, garbage_percent: int) -> bool:
    """Whether to throw `dice` with `held` points at risk, when `bank` could be banked."""
    if_banked, if_garbage = _wins_after(game, bank), _wins_after(game, 0)
    needed = game.needed_to_lead()
    if bank < needed or game.still_to_play(bank) is None:  # short of it, so go all the way
        lacking = needed or game.rules["target"] - game.totals[game.seat]
        gets_there = _makes((lacking - held) * 5 // USUAL_GAIN[dice], 5)
        gain = (_wins_after(game, lacking + WIDER_LEAD) - if_garbage) * gets_there // _MAKES[0]
        if game.ending == "exact":  # it is harder to land on the target than to pass it
            gain = gain * 2 // 3
    else:
        gain = _wins_after(game, held + USUAL_GAIN[dice] * POINT_STEP) - if_garbage
    return not if_banked or (100 - garbage_percent) * gain > 100 * (if_banked - if_garbage)


def _wins_after(game: "FiveThousand", bank: int) -> int:
    chasers, total = game.still_to_play(bank), game.totals[game.seat] + bank
    if chasers is None:
        return _wins_the_race(game, total)
    needed = game.needed_to_lead()
    if bank < needed:  # only star turns can make up the rest
        fails, passes = _SURE, _makes(needed - bank, game.dice)
        for _ in range(game.stars[game.seat]):
            fails -= fails * passes // _SURE
        return (_SURE - fails) * _wins_after(game, needed) // _SURE
    holds, threats = _SURE, 1
    for seat in chasers:
        passes = _makes(total - game.totals[seat] + POINT_STEP, game.dice)
        holds -= holds * passes // _SURE
        threats += passes
    if game.stars[game.seat] or (game.ending == "until-unbeaten" and game.round != game.rounds):
        lost = _SURE - holds  # a reply is worth less the more rivals there are to pass again
        holds += lost * lost // threats * _WINS_BACK // 100
    return holds


def _wins_the_race(game: "FiveThousand", total: int) -> int:
    """Each player's share is as their chance of getting to the target in one turn."""
    target, sudden = game.rules["target"], game.ending in ("first", "exact")
    own, theirs, gets_a_turn = _makes(target - total, game.dice) + 1, 0, _SURE
    for seat, other in enumerate(game.totals):
        if seat != game.seat and not game.left[seat]:
            theirs += _makes(target - other - _HEAD_START, game.dice)
            if sudden or (game.ending == "equal-turns" and seat > game.seat):
                gets_a_turn -= gets_a_turn * _makes(target - other, game.dice) // _SURE
    if sudden:  # having failed once, they get another try only if this player fails too
        theirs -= theirs * own // _SURE
    return gets_a_turn * own // (own + theirs)


def _makes(points: int, dice: int) -> int:
    """The best chance that a turn which begins with `dice` makes these points."""
    steps = max(points, 0) // POINT_STEP
    if dice == 6:
        steps = steps * 3 // 5
    halvings = max(steps - 25, 0) // 7
    if halvings > 6:
        return 0
    row, part = divmod(steps - 7 * halvings, 4)
    return (_MAKES[row] * (4 - part) + _MAKES[row + 1] * part) // 4 >> halvings
