"""What the app says of any game. A game's own module overrides what it can say better."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from rollbox.analysis.games import win_chances
from rollbox_core import moves
from rollbox_core.game import Game, Turn
from rollbox_core.moves import Faces
from rollbox_core.rules import Rules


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
    sits_out: bool


class Scoreboard:
    KEY_HINTS: ClassVar[Mapping[str, str]] = {}
    """For the house-rules form: what a key means, or what `key=word` does."""
    POINTS_CAPTION = "this turn"

    def __init__(self, game: Game, keep: Faces = (), pad: int = 0) -> None:
        """`keep` is what the device has selected of the latest throw. `pad` is not yet entered."""
        self.game, self.keep, self.pad = game, keep, pad
        self.under_way = game.turn.begun() and not game.over
        ended = None if self.change else game.last_turn
        self.turn = game.turn if self.under_way else ended
        """The one on show: between turns, that which has just ended."""

    @staticmethod
    def explain(rules: Rules) -> Iterator[tuple[str, str]]:
        """How to play, for the printed card: a heading and a paragraph for each rule."""
        for key in rules.kind.keys:
            yield key.label, str(rules.value(key.name))

    @property
    def target(self) -> int | None:
        return None

    @property
    def round(self) -> str:
        game = self.game
        return f"Round {game.round} of {game.rounds}" if game.rounds > 1 else ""

    @property
    def goal(self) -> str:
        """What the player who is up still has to do."""
        return ""

    @property
    def at_risk(self) -> int:
        """The points of the turn under way."""
        return self.game.turn.points + self.pad

    @property
    def change(self) -> tuple[str, str] | None:
        """Who, and what they did, if the latest move changed the table and was no turn."""
        players = self.game.players
        match self.game.last_move:
            case (moves.KIND_LEAVE, seat):
                return players[seat], "sits out"
            case (moves.KIND_JOIN, _):
                return players[-1], "has joined"
            case (moves.KIND_REJOIN, seat):
                return players[seat], "is back"
            case (moves.KIND_TOTAL, (seat, total)):
                return players[seat], f"starts from {total:,}"
            case (moves.KIND_ADJUST, (seat, amount)):
                return players[seat], f"is adjusted by {amount:+,}"
            case (moves.KIND_END, _):
                return "The game", "was ended early"
        return None

    @property
    def why_won(self) -> str:
        """Of a finished game, where its totals and its last turn do not say it all."""
        why, rounds = self.game.why_won(), self.game.rounds
        if why == "tie" and len(self.game.winners()) == 1:
            return "A tie goes to whoever had the total first"
        return f"After {rounds} rounds" if why == "rounds" and rounds > 1 else ""

    @property
    def offer(self) -> str:
        """What the player who is up may do in place of an ordinary turn."""
        return ""

    def dice(self, turn: Turn) -> list[tuple[int, bool]]:
        """The latest throw: each face, and whether it counts."""
        return [(face, True) for face in turn.throws[-1]] if turn.throws else []

    def set_aside(self, turn: Turn) -> Faces:
        """Dice from the turn's earlier throws that are still on the table."""
        return ()

    def outcome(self, turn: Turn) -> str:
        """How a turn ended, in words that follow its player's name."""
        return f"scored {turn.points:,}"

    def remark(self, seat: int) -> str:
        return ""

    @cached_property
    def chances(self) -> list[float]:
        """Each seat's chance to win. Empty once the game is over, or if it is no contest."""
        return [] if self.game.over else win_chances(self.game)

    @property
    def lanes(self) -> list[Lane]:
        game, seats = self.game, range(len(self.game.players))
        risked = [self.at_risk if seat == game.seat and not game.over else 0 for seat in seats]
        length = max(self.target or 1, *map(sum, zip(game.totals, risked, strict=True)))
        return [
            Lane(
                game.players[seat],
                game.totals[seat],
                game.totals[seat] / length,
                risked[seat] / length,
                "sitting out" if game.left[seat] else self.remark(seat),
                up=seat in game.winners() if game.over else seat == game.seat,
                sits_out=game.left[seat],
            )
            for seat in seats
        ]
