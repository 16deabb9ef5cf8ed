"""What a turn of 5000 is played for, and the solver's move in any position."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollbox.analysis.solver.throws import Values
from rollbox.analysis.solver.turn import FORBIDDEN, WINS, Solution, solve
from rollbox_core.advice import BANKED, least_winning_bank, piggyback_goal
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.kind import POINT_STEP

_REPLIES = ("last-round", "until-unbeaten")


class Choice(NamedTuple):
    keep: tuple[int, ...]  # empty at the start of a turn, when the choice is over a piggyback
    total: int  # the turn's points with this keep
    dice: int  # left to throw, or BANKED


def choices_of(game: FiveThousand) -> list[Choice]:
    """What the present player can do next: any bank first, and then by points.

    A keep that overshoots an exact target is among them only if there is no other.
    """
    turn, most = game.turn, game.most_bank()
    if game.offer:
        choices = [
            Choice(keep, turn.points + points, turn.dice - len(keep) or game.dice)
            for points, keep in solve(game.rules).throws.keeps[tuple(sorted(game.offer))]
        ]
        fitting = [choice for choice in choices if not most or choice.total <= most]
        if not fitting:
            return choices[-1:]
        choices = fitting
    else:
        choices = [Choice(turn.last_keep, turn.points, turn.dice)]
    best, offer = choices[0], game.piggyback_offer
    if best.keep and best.total >= game.least_bank() and not game.must_throw_on(best.total):
        choices.insert(0, best._replace(dice=BANKED))
    if offer and not (most and offer.points >= most):
        choices.append(Choice((), offer.points, offer.dice))
    return choices


class Plan:
    """The aim of the turn under way, as far as that turn alone can tell.

    In the last round it is the best chance to overtake. Otherwise it is the most points, once a
    keep reaches the opening, and until then the best chance of reaching it. A bank that wins is
    always taken, and a keep that overshoots only when there is no other.
    """

    def __init__(self, game: FiveThousand) -> None:
        solution = self._solution = solve(game.rules)
        self._needed = (game.needed_to_lead() or game.least_bank()) // POINT_STEP
        self._opening = self._needed if self._needed > solution.minimum_bank else 0
        self.chasing = game.needed_to_lead() > 0
        self._winning = least_winning_bank(game) // POINT_STEP
        self._most = game.most_bank()
        self._exact = self._most == self._winning * POINT_STEP
        # The expert has banked long before a far target. Where rivals get a reply, a bank wins
        # only with none of them left, and such turns keep the par of any other.
        near = self._winning <= solution.horizon + solution.throws.most_steps
        self._near_win = self._winning if near and game.ending not in _REPLIES else 0

    def worth(self, points: int, dice: int) -> float:
        """With `points` gathered and `dice` to throw: the chance if chasing, else mean points."""
        if self._most and points > self._most:
            return 0.0
        if self.chasing:
            return max(self._solution.chance(self._needed - points // POINT_STEP, dice), 0.0)
        return self.mean_points(points, dice)

    def mean_points(self, points: int, dice: int) -> float:
        solution, total = self._solution, points // POINT_STEP
        if 0 < self._winning <= total:
            if self._exact:
                return points if (total, dice) == (self._winning, BANKED) else 0.0
            return float(points * solution.survival[dice])  # more points would be of no use
        if total < max(self._opening, self._near_win):
            means = _planned_means(solution, self._opening, self._near_win, self._exact)
            return float(means[total, dice]) * POINT_STEP
        return solution.mean(total, dice) * POINT_STEP

    def best_start(self, game: FiveThousand) -> Choice:
        """The piggyback on offer if that is the better way to begin, or else a fresh turn."""
        solution, starts = self._solution, choices_of(game)
        if starts[-1].dice == game.dice:
            return starts[-1]
        goal = piggyback_goal(game, starts[-1].total) // POINT_STEP

        def merit(start: Choice) -> float:
            total = start.total // POINT_STEP
            if goal:
                return solution.chance(goal - total, start.dice)
            return solution.mean(total, start.dice)

        return max(starts, key=merit)

    def best(self, game: FiveThousand) -> Choice:
        """The best choice from the throw on offer. Among equals: a bank, then the most points."""
        return max(choices_of(game), key=self.merit)

    def merit(self, choice: Choice) -> tuple[bool, float]:
        total = choice.total // POINT_STEP
        if choice.dice == BANKED and 0 < self._winning <= total:
            return True, WINS
        if self.chasing or total < self._opening:
            return False, self._solution.chance(self._needed - total, choice.dice)
        return True, self._solution.mean(total, choice.dice)


@lru_cache(maxsize=256)
def _planned_means(solution: Solution, opening: int, winning: int, exact: bool) -> Values:
    """The mean bank from each total short of `opening` or `winning`, choosing as Plan.best does."""
    throws = solution.every_keep if exact and winning else solution.throws
    top = max(opening, winning)
    means = solution.means(top + throws.most_steps)
    means[:opening, BANKED] = FORBIDDEN
    if exact and winning:
        means[winning:] = 0
        means[winning] = winning
    elif winning:
        means[winning:] = np.outer(np.arange(winning, len(means)), solution.survival)
    throws.work_back(means, top, solution.merits(len(means), opening, winning, exact))
    return means[:top].copy()
