"""What a sync or an import did."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rollbox.base.formatting import counted
from rollbox.scorebook.entries import Key
from rollbox.scorebook.store.plain import Change
from rollbox.scorebook.stored import StoredGame

MOST_TOLD = 10


@dataclass(frozen=True)
class Added:
    new: int = 0
    revised: int = 0
    flagged: tuple[tuple[str, str], ...] = ()  # (id, what does not add up)
    known: int = field(default=0, compare=False)  # here already, and not deleted
    deleted: int = field(default=0, compare=False)  # here already, but deleted
    new_rows: tuple[int, ...] = field(default=(), compare=False, repr=False)
    # Each paper game that a file corrected, before and after.
    corrections: tuple[tuple[StoredGame, StoredGame], ...] = field(
        default=(), compare=False, repr=False
    )
    revised_rows: tuple[int, ...] = field(default=(), compare=False, repr=False)
    renumbered: tuple[tuple[Key, Key], ...] = ()  # an id that was, and the one that is

    @classmethod
    def of(cls, changes: Iterable[Change], copies: Collection[int] = ()) -> "Added":
        """`copies` has the rows of games that seemed new, and proved to be here."""
        changes = [change for change in changes if change.row not in copies]
        moved = tuple((each.was, each.key) for each in changes if each.was and each.was != each.key)
        seen = [change for change in changes if change.differs and not change.deleted]
        new_rows = tuple(change.row for change in seen if change.is_new)
        flagged = tuple((str(change.key), change.problem) for change in seen if change.problem)
        revised = tuple(change.row for change in seen if not change.is_new)
        return cls(
            len(new_rows),
            len(revised),
            flagged,
            new_rows=new_rows,
            revised_rows=revised,
            renumbered=moved,
        )

    def __add__(self, other: "Added") -> "Added":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Added(*(ours + theirs for ours, theirs in pairs))

    def summary(self) -> str:
        counts = {"corrected": self.revised, "here already": self.known, "deleted": self.deleted}
        new = counted(self.new, "new game") if self.new else "No new games"
        return ", ".join([new, *(f"{n:,} {what}" for what, n in counts.items() if n)])

    def remarks(self) -> list[str]:
        lines = [
            f"Corrected {before.described()}. It is now {_without_id(after)}."
            for before, after in self.corrections[:MOST_TOLD]
        ]
        if more := self.corrections[MOST_TOLD:]:
            lines.append(f"Corrected {counted(len(more), 'more game')}.")
        lines += [
            f"Game {was} is now {key}: the other scorebook had given its id to another game."
            for was, key in self.renumbered
        ]
        if self.deleted:
            lines.append(
                "A game that was deleted stays deleted, until you bring it back from the list of"
                " deleted games."
            )
        return lines + [
            f"Game {game_id} does not add up, so it counts in no figure: {reason}"
            for game_id, reason in self.flagged
        ]

    def as_json(self) -> dict[str, object]:
        flagged = [game_id for game_id, _ in self.flagged]
        return {"new_games": self.new, "corrected_games": self.revised, "flagged_games": flagged}


def _without_id(game: StoredGame) -> str:
    return f"{game.when()}: {game.result()}" + f" ({game.note})" * bool(game.note)
