"""Doubles: a turn is one throw of two dice, and a double earns a bonus."""

from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Setup, Turn
from rollbox_core.kind import GameKind, Key
from rollbox_core.moves import KIND_POINTS, KIND_THROW

if False:  # types only
    from rollbox_core.moves import Move

DICE = 2


class Doubles(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, DICE)

    def feats(self, turn: Turn) -> tuple[int]:
        return (sum(map(sum, turn.throws)),)

    def _play(self, move: "Move") -> None:
        kind, value = move
        turn = self.turn
        if kind == KIND_THROW:
            self._add_throw(value)
            turn.points = sum(value) + self.rules["bonus"] * (value[0] == value[1])
        elif kind == KIND_POINTS:  # a whole turn with real dice
            turn.points = value
        else:
            raise IllegalMove("Doubles has no such move: a turn is a throw, or points")
        self.totals[turn.seat] += turn.points
        self._end_turn()

    def _next_seat(self) -> "int | None":
        return None if max(self.totals) >= self.rules["goal"] else self._seat_after(self.seat)


KIND = GameKind(
    name="doubles",
    title="Doubles",
    presets=((100, "doubles", {}),),
    keys=(
        Key(0, "goal", "Goal", 30, range(10, 201, 10)),
        Key(1, "bonus", "Bonus", 5, range(21)),
    ),
    package="doubles",
    feats=(("pips", "Pips", False),),
)
