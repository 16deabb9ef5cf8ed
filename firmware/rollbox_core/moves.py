"""Moves. A move is (kind, value), where the value is what its maker below gives it, or else 0."""

from rollbox_core.errors import IllegalMove

if False:  # types only
    from collections.abc import Iterable
    from typing import Any, TypeAlias

    Faces: TypeAlias = tuple[int, ...]
    Move: TypeAlias = tuple[int, Any]
else:  # so that the host can import them as it does any other type
    Faces = Move = tuple

KIND_THROW, KIND_KEEP, KIND_POINTS, KIND_BANK, KIND_BUST, KIND_STAR, KIND_LEAVE = range(7)
KIND_JOIN, KIND_REJOIN, KIND_TOTAL, KIND_END, KIND_PIGGYBACK = range(7, 12)
KIND_ADJUST, KIND_OUTRIGHT = range(12, 14)
# These change the table, in any game and out of turn. The others are played by whoever is up.
TABLE_KINDS = (KIND_LEAVE, KIND_JOIN, KIND_REJOIN, KIND_TOTAL, KIND_ADJUST, KIND_END)

MAX_POINTS = 999_999

BANK = (KIND_BANK, 0)
BUST = (KIND_BUST, 0)
STAR = (KIND_STAR, 0)
PIGGYBACK = (KIND_PIGGYBACK, 0)
OUTRIGHT = (KIND_OUTRIGHT, 0)  # real dice fell so that the game is won at once
END = (KIND_END, 0)  # the table stops here, and whoever leads wins


def throw(faces: "Iterable[int]") -> "Move":
    return KIND_THROW, checked_faces(faces)


def keep(faces: "Iterable[int]") -> "Move":
    return KIND_KEEP, checked_faces(sorted(faces))


def points(amount: int) -> "Move":
    """A whole turn played with real dice."""
    if not 0 <= amount <= MAX_POINTS:
        raise IllegalMove(f"a turn cannot score {amount}: give 0 to {MAX_POINTS}")
    return KIND_POINTS, amount


def leave(seat: int) -> "Move":
    return KIND_LEAVE, seat


def join(name: str) -> "Move":
    """A newcomer takes a new last seat. `Game.joining` chooses between this and `rejoin`."""
    return KIND_JOIN, name


def rejoin(seat: int) -> "Move":
    return KIND_REJOIN, seat


def total(seat: int, amount: int) -> "Move":
    """The total that a player brings along, from a game begun on paper. 0 takes it back."""
    if not 0 <= amount <= MAX_POINTS:
        raise IllegalMove(f"nobody can start from {amount}: give 0 to {MAX_POINTS}")
    return KIND_TOTAL, (seat, amount)


def adjust(seat: int, amount: int) -> "Move":
    """Points added to a total between turns, or taken off it if they are negative."""
    if not 1 <= abs(amount) <= MAX_POINTS:
        raise IllegalMove(f"a total cannot change by {amount}: give 1 to {MAX_POINTS}, up or down")
    return KIND_ADJUST, (seat, amount)


def checked_faces(faces: "Iterable[int]") -> "Faces":
    dice = tuple(faces)
    if not 1 <= len(dice) <= 6:
        raise IllegalMove(f"{len(dice)} dice were given: give 1 to 6")
    for face in dice:
        if not 1 <= face <= 6:
            raise IllegalMove(f"a die cannot show {face}: faces are 1 to 6")
    return dice
