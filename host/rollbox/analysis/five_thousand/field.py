"""The players of a game of 5000, set out on a track."""

from math import ceil, inf, sqrt

import numpy as np

from rollbox.analysis.five_thousand.pace import pace_of
from rollbox.analysis.five_thousand.track import (
    OVER_BANKS,
    TARGET,
    Outlook,
    Start,
    spacing_for,
    track_of,
)
from rollbox.analysis.solver.throws import Values
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.kind import POINT_STEP

FAR_TURNS = 72  # so many mean turns are more than the longest limit on rounds can bring
FUTURE_STARS = 0.5  # how much a star that is only expected counts


class Field:
    """The turns to come are numbered from 0, and go round the seats in `order`."""

    def __init__(self, game: FiveThousand, held: int, dice: int) -> None:
        """Turn 0 has `held` points at risk, and is about to throw `dice`."""
        self.game, self.held, self.pace = game, held // POINT_STEP, pace_of(game.rules)
        seats = [seat % len(game.left) for seat in range(game.seat, game.seat + len(game.left))]
        self.order = [seat for seat in seats if not game.left[seat]]
        star_chance = self.pace.solution.throws.garbage[game.dice] * game.gives_stars
        self.stars_a_turn = FUTURE_STARS * star_chance
        self._star_chance, self._dice = star_chance, dice
        self._set_out()

    def with_new_stars(self, passes: Values) -> Values:
        """For a last turn that has not begun: garbage on its first throw earns another."""
        return np.minimum(passes / (1 - self._star_chance), 1)

    def rides(self, turns: list[tuple[int, int]], lead: int) -> Values:
        """For each (seat, turns played first): its chance to pass the one before by piggyback."""
        if not self.game.rules["piggyback"] or self.game.setup.real_dice or len(turns) < 2:
            return np.zeros(len(turns))
        begins = np.array([self.outlooks[seat].begins[played] for seat, played in turns])
        rides = np.append(0, self.track.rides(begins[:-1], begins[1:], lead))
        if turns[0] == (self.game.seat, 0) and self._dice < self.game.dice:
            rides[1:2] = self.track.rides(begins[:1], begins[1:2], lead, self._dice - 1)
        return rides

    def _set_out(self) -> None:
        """A far target is brought nearer.

        With no limit on rounds, the leads shrink with it as the spread of luck does, by the root.
        """
        game, pace = self.game, self.pace
        totals = [total // POINT_STEP for total in game.totals]
        leavers_count = game.rounds or game.is_last_turn()
        lead = max(totals if leavers_count else (totals[seat] for seat in self.order))
        lacking = max(game.rules["target"] // POINT_STEP - lead, 1)
        rounds = game.rounds - game.round + 1 if game.rounds else inf
        far = min(2 * rounds, FAR_TURNS) * pace.mean_turn + 2 * OVER_BANKS * pace.usual_bank
        near = min(lacking, ceil(far) + self.held)
        scale, spacing = 1 if game.rounds else sqrt(near / lacking), spacing_for(pace, near)

        def level(total: int) -> int:
            return max(TARGET - ceil((near + (lead - total) * scale) / spacing), 0)

        penalty = game.rules["third_bust_penalty"] // POINT_STEP
        self.track = track_of(pace, spacing, penalty, game.rounds)
        self.lead, self.likely_rounds = level(lead), min(rounds, 1 + lacking / pace.mean_turn)
        self.outlooks: dict[int, Outlook] = {}
        for seat in self.order:
            turn = (self.held, self._dice) if seat == game.seat else (0, game.dice)
            start = Start(level(totals[seat]), game.on_board[seat], *turn)
            if penalty:
                start = start._replace(busts=game.busts_in_a_row[seat], floor=level(0))
            self.outlooks[seat] = self.track.outlook(start)
