"""Each player's chance to win 5000, as the present player is about to throw.

Until someone goes out, or the final round begins, all play for points, and so nobody's total
depends on another's. Then comes a chase. The constants were fitted to games between experts:
see docs/internals/chances.md.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from rollbox.analysis.five_thousand.chase import Chase, Chaser, chase, with_replies
from rollbox.analysis.five_thousand.field import Field
from rollbox.analysis.five_thousand.pace import NEXT_TO_NOTHING
from rollbox.analysis.five_thousand.track import NEGLIGIBLE, TARGET
from rollbox.analysis.solver.throws import Values
from rollbox_core.kind import POINT_STEP

FALLBACK = 0.8  # see Chaser.fallback: this times the player's share of the chances to go out
# A player hurries by so many times the threat, and by more the likelier they are to go out.
LEAST_HURRY, HURRY_BY_CHANCE = 0.5, 4
EQUAL_TURNS_THREAT = 0.4  # to hurry is worth less where going out does not settle the game
STARS_LEFT = 0.65  # the share of their further tries that a sure passer has to spare
UNBEATEN_REPLIES = 1.8  # what the endless replies of "until-unbeaten" are worth, in stars
# One round's chases are much like the next's. They are worked out for the rounds by which these
# shares of the games have got that far.
_SAMPLED = 1 / (1 + np.exp(np.linspace(4, -4, 7)))
_WINNING_THROWS = {"none": 0, "all-ones": 1, "all-alike": 6}


def chances_in(field: Field) -> Values:
    game, order = field.game, field.order
    if game.is_last_turn():
        order = [game.seat, *(game.still_to_play() or ())]
        chances, turns = _in_the_last_turns(field, order, 0), float(len(order))
    else:
        chances, turns = _in_the_race(field), len(order) * field.likely_rounds
    evenly = np.bincount(order, minlength=len(chances)) / len(order)
    chances = chances.clip(0) + NEXT_TO_NOTHING * evenly  # in case nobody can get anywhere
    # An instant win is as likely for one as for another, and cuts across all of that.
    no_instant = (1 - _WINNING_THROWS[str(game.instant_win)] / 6**game.dice) ** turns
    return np.asarray(no_instant * chances / chances.sum() + (1 - no_instant) * evenly)


def _in_the_race(field: Field) -> Values:
    game, order = field.game, field.order
    # The outlooks' last round is kept for a chase.
    turns = (min(len(outlook.ends) for outlook in field.outlooks.values()) - 1) * len(order)
    final_round = (game.rounds - game.round) * len(order) - sum(seat < game.seat for seat in order)
    if not 0 < final_round <= turns:
        return _GoingOut(field, turns).chances()
    chances = _GoingOut(field, final_round).chances()
    chances += (1 - chances.sum()) * _in_the_last_turns(field, sorted(order), final_round)
    return chances


class _GoingOut:
    """The games in which someone reaches the target within so many turns.

    `_ends` and `_passes` are the outlooks by [turn, level from just short of the target].
    The other tables are by [turn in which a player goes out, place in the chase that follows].
    """

    def __init__(self, field: Field, turns: int) -> None:
        self._field, size, outlooks = field, len(field.order), field.outlooks.values()
        rounds, width = ceil(turns / size), field.track.size - TARGET + 1
        self._ends = _in_turn([outlook.ends[: rounds + 1, -width:] for outlook in outlooks])
        self._passes = _in_turn([outlook.passes[: rounds + 1, -width:] for outlook in outlooks])
        going_on = (1 - self._ends[:, 1:].sum(axis=1)).cumprod()
        rounds = min(rounds, int((going_on > NEGLIGIBLE).sum()) // size + 2)
        self._last_turn, self._turns = turns, np.arange(rounds * size)[:, None] + np.arange(size)
        self._seats = np.take(field.order, self._turns % size)
        self._owed = np.full(self._turns.shape, not field.pace.ends_at_once)
        shuts_out = 1.0 - self._owed  # whether that player, by going out, would leave no reply
        if field.game.ending == "equal-turns":
            self._owed = self._seats > self._seats[:, :1]
            shuts_out = EQUAL_TURNS_THREAT * self._owed
        self._hurry(shuts_out)

    def _hurry(self, shuts_out: Values) -> None:
        """A player goes all out, as far as a rival is about to shut them out."""
        ends, passes, now = self._ends, self._passes, self._turns[:, 0]
        threat = 1 - (1 - passes[self._turns, 0] * shuts_out)[:, 1:].prod(axis=1)
        hurry = np.minimum(threat * (LEAST_HURRY + HURRY_BY_CHANCE * passes[now, 0]), 1)
        self._hurries = hurry
        next_turn = now + len(self._field.order)
        for table in (ends, passes):  # if that fails, their next turn is no nearer
            table[next_turn] += hurry[:, None] * (table[now] - table[next_turn])
        self._goes_out = (1 - hurry) * ends[now, 1:].sum(axis=1) + hurry * passes[now, 0]

    def chances(self) -> Values:
        """By seat. What they lack of 1 is the chance that nobody goes out."""
        size, goes_out = len(self._field.order), self._goes_out + NEXT_TO_NOTHING
        gone_by = 1 - (1 - goes_out).clip(0).cumprod()[size - 1 :: size]
        sampled = np.unique(np.searchsorted(gone_by, _SAMPLED * gone_by[-1]))
        rows = (sampled[:, None] * size + np.arange(size)).ravel()
        shares = (self._chases(rows) / goes_out[rows, None]).reshape(-1, size, size)
        nearest = np.searchsorted((sampled[1:] + sampled[:-1]) / 2, np.arange(len(gone_by)))
        wins = shares[nearest].reshape(-1, size) * goes_out[:, None]
        wins[self._last_turn :] = 0
        wins[1:] *= (1 - wins[:-1].sum(axis=1, keepdims=True)).clip(0).cumprod(axis=0)
        return _by_seat(self._field, self._seats.ravel(), wins.ravel())

    def _chases(self, rows: NDArray[np.intp]) -> Values:
        """For these turns: the chance of going out in it, and then of each place's winning."""
        field, ends, passes, size = self._field, self._ends, self._passes, len(self._field.order)
        turns, owed = self._turns[rows], self._owed[rows]
        stars = np.take(field.game.stars, self._seats[rows])
        tries = owed + stars + field.stars_a_turn * (turns // size + 1 - owed)
        to_come = [(field.order[turn % size], turn // size) for turn in range(turns.max() + 1)]
        rides = field.rides(to_come, TARGET - 1)[turns] * owed
        again = turns + size * (turns + size < len(passes))

        all_out = passes[turns, 0] + NEXT_TO_NOTHING
        zeal = self._goes_out[rows, None] / all_out[:, :1]
        fallback = FALLBACK * all_out[:, 0] / all_out.sum(axis=1) * (1 - self._hurries[rows])
        chasers = [Chaser(ends[rows], passes[rows] * zeal, fallback=fallback[:, None])]
        for place, turn in enumerate(turns.T[1:], start=1):
            first = field.with_new_stars(passes[turn])
            chaser = Chaser(ends[turn], first, tries[:, [place]], rides[:, [place]])
            chasers.append(chaser._replace(passes_again=passes[again[:, place]]))
        chased = chase(chasers, field.track.overtaking, has_holder=False)
        tries[:, 0] += 1 - owed[:, 0]  # the turn in which they went out
        replies = _replies(field, chased, tries)
        return with_replies(chased, replies) if replies.any() else chased.wins


def _in_the_last_turns(field: Field, order: list[int], first_turn: int) -> Values:
    """`order` has a seat once if it is owed a turn, and once more if it has stars."""
    game, track, width = field.game, field.track, field.track.size - field.lead
    leader, seats = game.standings()[0], list(dict.fromkeys(order))
    turns = [(seat, turn // len(field.order)) for turn, seat in enumerate(seats, first_turn)]
    tries = [order.count(seat) + max(game.stars[seat] - 1, 0) for seat in seats]
    rides, chasers = field.rides(turns, field.lead), []
    for place, (seat, played) in enumerate(turns):
        ends, passes = (table[:, -width:] for table in field.outlooks[seat][1:])
        is_under_way = field.held and not place
        first = passes[[played]] if is_under_way else field.with_new_stars(passes[[played]])
        chaser = Chaser(ends[[played]], first, tries[place], rides[place], passes_again=passes[[1]])
        chasers.append(chaser._replace(holds_lead=(seat, played) == (leader, 0)))
    chased = chase(chasers, track.overtaking, has_holder=True)

    replies = _replies(field, chased, np.array([[1 + game.stars[leader], *tries]], float))
    replies *= not first_turn and game.round != game.rounds
    # The leader's replies are worth less if the turn under way is already well past them.
    past = field.held - (game.totals[leader] - game.totals[game.seat]) // POINT_STEP
    thin, wide = (field.pace.usual_bank + max(more, 0) for more in (0, past))
    passes_thin, passes_wide = (field.pace.solution.chance(gap, game.dice) for gap in (thin, wide))
    replies[0, 0] *= 0 if game.left[leader] else passes_wide / passes_thin
    return _by_seat(field, np.array([leader, *seats]), with_replies(chased, replies)[0])


def _replies(field: Field, chased: Chase, tries: Values) -> Values:
    """Those that players have to spare, once one of their `tries` has taken the lead."""
    if field.game.ending == "until-unbeaten":
        return np.full(tries.shape, UNBEATEN_REPLIES)
    spare = (tries - 1).clip(0)
    # The harder it was to pass, the more of them went on it.
    ease = chased.leads[:, 1:].clip(0) / (chased.leads[:, :1] + NEXT_TO_NOTHING)
    spare[:, 1:] *= STARS_LEFT * np.sqrt(ease)
    return spare


def _by_seat(field: Field, seats: NDArray[np.intp], chances: Values) -> Values:
    return np.bincount(seats, chances, len(field.game.players)).astype(float)


def _in_turn(by_player: list[Values]) -> Values:
    """Each player's rows, dealt out in the order of play."""
    return np.stack(by_player, axis=1).reshape(-1, by_player[0].shape[1])
