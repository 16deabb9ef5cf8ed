"""Drop Dead: throw until every die has shown a 2 or a 5."""

from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Setup, Turn
from rollbox_core.kind import GameKind, Key
from rollbox_core.moves import KIND_POINTS, KIND_THROW

if False:  # types only
    from rollbox_core.moves import Faces, Move

DICE = 5
DEADLY = (2, 5)
MAX_ROUNDS = 10


def throw_points(faces: "Faces") -> int:
    return 0 if 2 in faces or 5 in faces else sum(faces)


class DropDead(Game):
    """A match of `rounds` turns each. A turn joins the total when it ends."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, DICE)
        self.rounds = setup.rules["rounds"]

    def counts(self, turn: Turn) -> bool:
        """Only what a person threw on the device: the best and the average are about luck."""
        return bool(turn.throws) and not (self.computers[turn.seat] or self.setup.real_dice)

    def _play(self, move: "Move") -> None:
        kind, value = move
        turn = self.turn
        if kind == KIND_THROW:
            self._add_throw(value)
            turn.points += throw_points(value)
            turn.dice -= value.count(2) + value.count(5)
            if turn.dice:
                return
        elif kind == KIND_POINTS:
            self._check_turn_not_begun()
            turn.points = value
        else:
            raise IllegalMove("Drop Dead has no such move: a turn is throws, or points")
        self.totals[turn.seat] += turn.points
        self._end_turn()

    def _next_seat(self) -> "int | None":
        return self._seat_after(self.seat)


KIND = GameKind(
    name="drop-dead",
    title="Drop Dead",
    presets=((0, "drop-dead", {}),),
    keys=(Key(0, "rounds", "Rounds", 1, range(1, MAX_ROUNDS + 1)),),
    package="drop_dead",
    usual_seats=1,
    ranks_turns=True,
    listed_keys=1,
)
