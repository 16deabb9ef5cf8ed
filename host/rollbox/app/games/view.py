"""The scoreboard of any game. A game's own module overrides what it can say better."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rollbox_core.game import Game, Turn


@dataclass(frozen=True)
class Lane:
    """One player's place in the race."""

    name: str
    total: int
    share: float
    """Of the way to the end of the lane, from 0 to 1."""
    share_at_risk: float
    remark: str
    up: bool
    left: bool


class Scoreboard:
    KEY_HINTS: ClassVar[Mapping[str, str]] = {}
    """For the house-rules form: what a key means, or what `key=word` does."""
    POINTS_CAPTION = "this turn"

    def __init__(self, game: Game) -> None:
        self.game = game
        self.under_way = game.turn.begun() and not game.over
        self.turn = game.turn if self.under_way else game.last_turn
        """The one on show: between turns, that which has just ended."""

    @property
    def target(self) -> int | None:
        return None

    @property
    def stage(self) -> str:
        """How far the game has come, or what the player who is up has to do."""
        return ""

    @property
    def at_risk(self) -> int:
        """The points of the turn under way."""
        return self.game.turn.points

    def dice(self, turn: Turn) -> list[tuple[int, bool]]:
        """The latest throw: each face, and whether it counts."""
        return [(face, True) for face in turn.throws[-1]] if turn.throws else []

    def set_aside(self, turn: Turn) -> tuple[int, ...]:
        """Dice from the turn's earlier throws that are still on the table."""
        return ()

    def outcome(self, turn: Turn) -> str:
        """How a turn ended, in words that follow its player's name."""
        return f"scored {turn.points:,}"

    def remark(self, seat: int) -> str:
        return ""

    @property
    def lanes(self) -> list[Lane]:
        game, seats = self.game, range(len(self.game.players))
        risked = [self.at_risk if self.under_way and seat == game.seat else 0 for seat in seats]
        length = max(self.target or 1, *map(sum, zip(game.totals, risked, strict=True)))
        return [
            Lane(
                game.players[seat],
                game.totals[seat],
                game.totals[seat] / length,
                risked[seat] / length,
                "left" if game.left[seat] else self.remark(seat),
                up=seat in game.winners() if game.over else seat == game.seat,
                left=game.left[seat],
            )
            for seat in seats
        ]
