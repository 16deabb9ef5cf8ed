"""Which of the stored games to look at."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rollbox.scorebook.tally import FINISHED
from rollbox.text.dates import When


@dataclass(frozen=True)
class Selection:
    """None, or an empty text, lets any game through."""

    deleted: bool | None = False
    player: str | None = None  # a present name
    rule_sets: tuple[int, ...] | None = None  # rows of that table
    since: When | None = None
    until: When | None = None  # a day, to its end
    status: str = ""
    with_moves: bool = False
    undated: bool = False
    evening: str = ""
    rows: tuple[int, ...] | None = None
    but_for: tuple[int, ...] = ()  # rows

    def among(self, rows: Iterable[int]) -> "Selection":
        return replace(self, rows=tuple(rows))

    @property
    def played_out(self) -> "Selection":
        return replace(self, status=FINISHED, with_moves=True)

    @property
    def has_period(self) -> bool:
        return bool(self.since or self.until)


EVERYTHING = Selection()
DELETED = Selection(deleted=True)
DELETED_OR_NOT = Selection(deleted=None)
