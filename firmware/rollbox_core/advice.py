"""Chooses moves in 5000, for the coach and the computer players.

The expert weighs the options of a throw two at a time, and a table from the host's solver says
which is better. A table is ASCII, and counts points in steps of 50:

    advice 1 <the rules' scoring key>
    g 67 44 28 16 8     the percent chance of garbage with one die, two dice, ...
    p34+1 0 12          a comparison
    t3 8 0 0 2          when to take a piggyback with three dice

A comparison names a goal, the dice that each of two options leaves to throw (0 for a bank), and
how many steps more the first one takes. The numbers are lengths of runs of positions, from 0: in
the first run the first option is better, in the next the second, and so on by turns, ending with
an endless run that is not listed. No line means no numbers. The position is the second option's
turn total when the goal is FOR_POINTS, and what that total lacks when it is TO_REACH.

A piggyback line lists the fewest steps worth taking over: first when playing for points, then when
the turn must make 1 step, 2 and so on. Its last number stands for any more, and 0 is never.

What a table does not say, a rule of thumb decides: a table may have no piggyback lines, and scoring
that was changed on the device has no table until the next sync. A table knows one turn only, so
near the end of a game the rule in end_game.py decides whether to bank.
"""

from rollbox_core.end_game import USUAL_GAIN, WIDER_LEAD, is_just_short, throws_on
from rollbox_core.kind import POINT_STEP

if False:  # types only
    from collections.abc import Callable
    from typing import TypeAlias

    from rollbox_core.five_thousand import FiveThousand
    from rollbox_core.moves import Faces

    # (steps gained, dice left to throw or BANKED, the dice kept)
    Option: TypeAlias = tuple[int, int, Faces]
    # Stands in for a table that is not in memory: a label -> the rest of its line, or nothing
    LineFinder: TypeAlias = Callable[[bytes], bytes]


BANKED = 0
FOR_POINTS = b"\np%d%d+%d "
TO_REACH = b"\nr%d%d+%d "
GARBAGE = b"\ng "
PIGGYBACK = b"\nt%d "

CAUTIOUS_BANK = 250
RECKLESS_BANK = 800

# For the rule of thumb: the usual percent chance of garbage, by dice to throw or BANKED
_USUAL_GARBAGE = (0, 67, 44, 28, 16, 8, 3)


def throw_on_options(keeps: "list[tuple[int, Faces]]", thrown: int, dice: int) -> "list[Option]":
    """Of `keeps`, which come best first, the best for each number of dice that it leaves."""
    options = []
    sizes = []
    for points, keep in keeps:
        size = len(keep)
        if size not in sizes:
            sizes.append(size)
            options.append((points // POINT_STEP, thrown - size or dice, keep))
    return options


class Advisor:
    """Advice under one way of scoring. The table picks among legal moves and can add none."""

    def __init__(self, table: "bytes | LineFinder" = b"") -> None:
        self._table = table
        self.has_table = bool(table)

    def garbage_percents(self) -> list[int]:
        """With one die, two dice, ..."""
        return list(map(int, self._numbers(GARBAGE) or _USUAL_GARBAGE[1:]))

    def takes_piggyback(self, game: "FiveThousand") -> bool:
        """Whether a piggyback is on offer, and worth more than a fresh turn."""
        offer, most = game.piggyback_offer, game.most_bank()
        if not offer or (most and offer.points >= most):
            return False
        if offer.dice == game.dice:
            return True
        steps, goal = offer.points // POINT_STEP, piggyback_goal(game, offer.points) // POINT_STEP
        least = self._numbers(PIGGYBACK % offer.dice)
        if len(least) > bool(goal):
            return 0 < int(least[min(goal, len(least) - 1)]) <= steps
        if goal:  # all that counts is what is still lacking, and the chance of living to get it
            return _rough_chance(goal - steps, offer.dice) > _rough_chance(goal, game.dice)
        return _rough_mean(steps, offer.dice) > _rough_mean(0, game.dice)

    def choose(self, game: "FiveThousand", style: str) -> "tuple[Faces, bool]":
        """What to keep from the throw on offer, and whether to bank after it."""
        offer, held, most = game.offer, game.turn.points, game.most_bank()
        keeps = game.scorer.keeps(offer)
        if most:
            if held + keeps[-1][0] > most:  # every keep overshoots, and so ends the turn
                return keeps[-1][1], False
            keeps = [scored for scored in keeps if held + scored[0] <= most]
        points, best_keep = keeps[0]
        total = held + points
        to_lead = game.needed_to_lead()
        needed = to_lead or game.least_bank()
        # With a star turn to come, a bank that is short of the lead still brings it nearer.
        bides = style == "expert" and to_lead and game.stars[game.seat]
        may_bank = total >= (game.least_bank() if bides else needed)
        may_bank = may_bank and not game.must_throw_on(total)
        if may_bank and (game.wins_by_banking(total) or (to_lead and style != "expert")):
            return best_keep, True
        hot = len(best_keep) == len(offer)
        if hot and game.rules["no_counters"] and not most:
            may_bank = False  # the next throw is free of risk
        if style == "cautious":
            return best_keep, may_bank and total >= CAUTIOUS_BANK
        if style == "reckless":
            return best_keep, may_bank and total >= RECKLESS_BANK and not hot

        options = throw_on_options(keeps, len(offer), game.dice)
        if may_bank and game.still_to_play(total) is not None:
            goal = to_lead if total < to_lead else total + WIDER_LEAD
            return self._bank_or_aim(game, options, goal)
        lacking = (needed - held) // POINT_STEP
        opening = needed > game.rules["minimum_bank"]  # the table allows for the minimum itself
        if to_lead or (opening and total < needed):
            return self._best(options, TO_REACH, lacking)[2], False
        allowed = [option for option in options if not opening or option[0] >= lacking]
        if may_bank:
            allowed.insert(0, (points // POINT_STEP, BANKED, best_keep))
        _, dice, keep = self._best(allowed, FOR_POINTS, held // POINT_STEP)
        if dice == BANKED and is_just_short(game, total):
            return self._bank_or_aim(game, options, game.rules["target"] - game.totals[game.seat])
        return keep, dice == BANKED

    def _bank_or_aim(
        self, game: "FiveThousand", options: "list[Option]", goal: int
    ) -> "tuple[Faces, bool]":
        """Bank the first option, or throw on for a turn of `goal`: whichever wins more often."""
        held, (most_steps, _, best_keep) = game.turn.points, options[0]
        steps, dice, keep = self._best(options, TO_REACH, (goal - held) // POINT_STEP)
        bank, at_risk = held + most_steps * POINT_STEP, held + steps * POINT_STEP
        if throws_on(game, bank, at_risk, dice, self.garbage_percents()[dice - 1]):
            return keep, False
        return best_keep, True

    def _best(self, options: "list[Option]", goal: bytes, start: int) -> "Option":
        """`start` is the position before any of the options is taken."""
        if not self._table:
            if goal is FOR_POINTS:
                return max(options, key=lambda option: _rough_mean(start + option[0], option[1]))
            return max(options, key=lambda option: _rough_chance(start - option[0], option[1]))
        best = options[0]
        for option in options[1:]:
            steps, dice, _ = option
            position = start + steps if goal is FOR_POINTS else max(start - steps, 0)
            better = False
            for run in self._numbers(goal % (best[1], dice, best[0] - steps)):
                position -= int(run)
                if position < 0:
                    break
                better = not better
            if better:
                best = option
        return best

    def _numbers(self, label: bytes) -> list[bytes]:
        table = self._table
        if callable(table):
            return table(label).split()
        at = table.find(label)
        if at < 0:
            return []
        at += len(label)
        return table[at : table.find(b"\n", at)].split()


def piggyback_goal(game: "FiveThousand", points: int) -> int:
    """The turn that settles the game, if that is what to weigh a piggyback by. Otherwise 0."""
    winning = least_winning_bank(game)
    return game.needed_to_lead() or (winning if winning <= points else 0)


def least_winning_bank(game: "FiveThousand") -> int:
    """For a player with no lead to chase, the least bank that wins at once; 0 if none would."""
    if not game.needed_to_lead():
        for enough in (POINT_STEP, game.rules["target"] - game.totals[game.seat]):
            least = max(enough, game.least_bank())
            if game.wins_by_banking(least):
                return least
    return 0


def _rough_mean(total: int, dice: int) -> int:
    return (100 - _USUAL_GARBAGE[dice]) * (total + USUAL_GAIN[dice])


def _rough_chance(lacking: int, dice: int) -> int:
    """Good only for ranking: the chance of living, shrunk by the way still to go."""
    beyond = max(lacking - USUAL_GAIN[dice] // 2, 0)
    return (100 - _USUAL_GARBAGE[dice]) * 1_000_000 // (beyond + 6)
