"""The end of a game of 5000: one by one, players pass the lead or fail to.

Many chases are worked out at once. Each is a row, and each level of the lead is a column.
The constants were fitted to games between experts: see docs/internals/chances.md.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollbox.analysis.five_thousand.pace import NEXT_TO_NOTHING
from rollbox.analysis.solver.throws import Values

# To pass more often than this a player must stop early, which they do as far as a thin lead is safe
EASY_PASS = 0.5
# Two players who keep passing each other win as the replies that they have to spare, to this
# power. Being the one in front is worth a part of a reply.
REPLY_POWER, IN_FRONT = 1.5, 0.7


class Chaser(NamedTuple):
    ends: Values  # as in an Outlook
    passes: Values
    tries: Values | float = 1.0  # how many turns the player has left, with stars
    rides: Values | float = 0.0  # the chance of passing the player just before by piggyback
    fallback: Values | float = 0.0  # what garbage leaves, as a share of what a usual lead is worth
    passes_again: Values | float = 0.0  # in a further try, which earlier banks bring nearer
    holds_lead: bool = False  # the first one, which the player has no need to pass


class Chase(NamedTuple):
    """By [row, player]: any holder of the first lead, and then the chasers."""

    leads: Values  # the chance of ever leading
    wins: Values


class _Attempt(NamedTuple):
    """How a chaser plays. But for `aim` and `ends`, the columns are the lead that they face."""

    aim: NDArray[np.intp]  # they throw on until past this, even if the lead is lower
    ends: Values  # where play for points takes them
    gambles: Values  # the chance of passing only by throwing on
    fails: Values
    rides: Values  # the part of `fails` that a piggyback saves, if the lead has just been taken


def chase(chasers: Sequence[Chaser], overtaking: Values, has_holder: bool) -> Chase:
    """The lead starts in column 0. If nobody holds it, only the first chaser can pass it."""
    rows, width = chasers[0].ends.shape
    levels, overtaking = np.arange(width), overtaking[-width:, -width:]

    # From the last chaser back: the chance that a lead stands, whether just taken or older
    stands = older_stands = np.ones((rows, width))
    attempts = []
    for chaser in reversed(chasers):
        attempt = _attempt(chaser, stands, overtaking)
        attempts.append((attempt, stands))
        stands = older_stands * (attempt.fails - attempt.rides)
        older_stands = older_stands * attempt.fails

    # From the first chaser on: the chance of each lead, and of its being just taken
    lead, taken = np.zeros((2, rows, width))
    lead[:, 0] = 1
    leads, wins = ([lead[:, 0]], [older_stands[:, 0]]) if has_holder else ([], [])
    for (aim, ends, gambles, fails, rides), stands in reversed(attempts):
        up_to = lead.cumsum(axis=1) * (levels >= aim)
        to_pass, ridden = np.where(levels > aim, lead, up_to), rides * taken
        taken = (up_to - to_pass) * ends + (to_pass * gambles + ridden) @ overtaking
        lead = lead * fails - ridden + taken if leads else taken
        leads.append(taken.sum(axis=1))
        wins.append((taken * stands).sum(axis=1))
    return Chase(np.transpose(leads), np.transpose(wins))


def _attempt(chaser: Chaser, stands: Values, overtaking: Values) -> _Attempt:
    """With the aim that wins most, given the chance that each lead of their own `stands`."""
    first_try = np.minimum(chaser.tries, 1)
    ends, passes = chaser.ends * first_try, chaser.passes * first_try
    with_ease = _above(ends)
    passes -= (passes - np.maximum(with_ease, EASY_PASS)).clip(0) * (1 - stands)
    if np.any(chaser.tries > 1):
        passes = 1 - (1 - passes) * _all_fail(chaser.passes_again, chaser.tries - first_try)
    gambles = (passes - with_ease).clip(0)

    once_past = stands @ overtaking.T
    after_garbage = chaser.fallback * once_past[:, :1]
    gains = _above(ends * (stands - after_garbage)) + gambles * (once_past - after_garbage)
    aim = gains.argmax(axis=1)[:, None]
    if chaser.holds_lead:
        aim[:] = gambles[:, 0] = 0
    rows, width = ends.shape
    fails = 1 - (with_ease + gambles)[np.arange(rows)[:, None], np.maximum(np.arange(width), aim)]
    return _Attempt(aim, ends, gambles, fails, (fails + chaser.rides - 1).clip(0))


def with_replies(chased: Chase, replies: Values) -> Values:
    """The wins, once each winner has been answered by one of those who led before.

    `replies` has those that each player has to spare.
    """
    leads, wins = chased
    # These are by [row, player who was passed, player who passed].
    passed = np.triu((leads - wins).clip(0)[:, :, None] * np.ones(wins.shape[1]), 1)
    lost = passed / (passed.sum(axis=1, keepdims=True) + NEXT_TO_NOTHING) * wins[:, None]
    behind, ahead = replies[:, :, None] ** REPLY_POWER, (replies[:, None] + IN_FRONT) ** REPLY_POWER
    won_back = lost * behind / (behind + ahead)
    return np.asarray(wins + won_back.sum(axis=2) - won_back.sum(axis=1))


def _all_fail(passes: Values | float, tries: Values | float) -> Values:
    """Further tries help each other, as banks add up, and the more so the nearer the lead is."""
    return np.asarray(np.maximum(1 - passes, 0) ** ((0.65 + passes / 2) * tries**1.5))


def _above(by_level: Values) -> Values:
    """For each level, the sum over those that are higher."""
    sums = np.zeros_like(by_level)
    sums[:, -2::-1] = by_level[:, :0:-1].cumsum(axis=1)
    return sums
