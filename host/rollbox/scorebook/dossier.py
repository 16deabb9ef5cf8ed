"""All the entries about one game, and what they come to."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, Self

from rollbox.scorebook.clocks import Clocks
from rollbox.scorebook.dating import BY_CLOCK, Dating
from rollbox.scorebook.entries import (
    CORRECTION,
    DATE,
    DELETION,
    FROM_DEVICE,
    NOTE,
    PAPER,
    REOPENED,
    SEAT,
    TAKE_BACK,
    Arrival,
    Entry,
    Key,
    standing,
)
from rollbox.scorebook.play import Play
from rollbox.scorebook.versions import standing_version


class Wording(NamedTuple):
    """What a file said of a game."""

    file: str
    play: Play
    time: int | None  # its date as if that were in UTC, which is the same in any time zone
    dating: Dating
    note: str
    at: int  # when it was imported

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        play, dating = Play.from_json(data["play"]), Dating(*data["dating"])
        return cls(data["file"], play, data["time"], dating, data["note"], data["at"])

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"play": self.play.as_json()}


@dataclass
class Dossier:
    """Each list is in the order of its stamps."""

    key: Key
    arrivals: list[Arrival]
    edits: list[Entry]  # those that were taken back too
    copies: list[Arrival] = field(default_factory=list)  # on paper, under ids of their own
    original: str = ""  # if this is such a copy, what the game itself is filed under

    @property
    def reference(self) -> dict[str, object]:
        """How an edit says which twin it is about. Their numbers can change in a union."""
        return {"of": self.arrivals[0].stamp}

    @cached_property
    def version(self) -> Arrival:
        """Not an export of what its own edits made of it, or those could not be taken back."""
        return standing_version([a for a in self.arrivals if not self.echoes(a)] or self.arrivals)

    def echoes(self, arrival: Arrival) -> bool:
        """Whether it is an export with one of this game's corrections in it."""
        return arrival.corrected_at in (edit.details.get("at") for edit in self.edits)

    def standing(self, *kinds: str) -> list[Entry]:
        return [edit for edit in standing(self.edits) if edit.kind in kinds] if self.edits else []

    @property
    def corrections(self) -> list[Entry]:
        """Of its moves, names or scores. A device's game is corrected on the device."""
        edits = self.standing(CORRECTION) if self.key.number == PAPER else []
        edits = [edit for edit in edits if edit.stamp not in self.version.corrections]
        return [edit for edit in edits if edit.details.keys() & {"play", "scores"}]

    @property
    def stamps(self) -> dict[str, list[str]]:
        """Of the edits that an export shows, so that older ones which come later yield to them."""
        typed = [edit for edit in self.standing(DATE, CORRECTION) if "copied" not in edit.details]
        found = {
            "dating": [edit.stamp for edit in typed if "dating" in edit.details][-1:],
            "note": [noted.stamp] if (noted := self._last("note", NOTE, CORRECTION)) else [],
            "corrections": [*self.version.corrections, *(e.stamp for e in self.corrections)],
            "taken_back": sorted({e.details["edit"] for e in self.edits if e.kind == TAKE_BACK}),
        }
        return {what: stamps for what, stamps in found.items() if stamps}

    @property
    def rewriting(self) -> Entry | None:
        """The last correction that changed more than final scores."""
        return next((e for e in reversed(self.corrections) if "play" in e.details), None)

    @cached_property
    def play(self) -> Play:
        edit = self.rewriting
        play = Play.from_json(edit.details["play"]) if edit else self.version.play
        scores = {
            k: v for each in self.corrections for k, v in each.details.get("scores", {}).items()
        }
        if not (scores and play.of_results):
            return play
        return replace(play, totals=tuple(map(scores.get, play.players, play.totals)))

    @property
    def corrected_at(self) -> int:
        times = (edit.details["at"] for edit in reversed(self.corrections))
        return next(times, self.version.corrected_at)

    @property
    def note(self) -> str:
        if edit := self._last("note", NOTE, CORRECTION):
            return str(edit.details["note"])
        return next((each.note for each in (*self.arrivals, *self.copies) if each.note), "")

    @property
    def deletion(self) -> Entry | None:
        edit = self._last("deleted", DELETION)
        return edit if edit and edit.details["deleted"] else None

    @property
    def reopened_on(self) -> str:
        """The device on which the standing version is under way again."""
        play = self.play.signature
        notes = [each.details for each in self.standing(REOPENED) if each.details["play"] == play]
        latest = max(each.revision for each in self.arrivals)
        return str(notes[-1]["device"]) if notes and notes[-1]["revision"] >= latest else ""

    @property
    def given_seats(self) -> dict[int, Entry]:
        """A correction may have moved a player to another seat, or taken their seat away."""
        players, given = self.play.players, {}
        for edit in self.standing(SEAT):
            was = edit.details["was"]
            given[players.index(was) if was in players else edit.details["seat"]] = edit
        return {seat: e for seat, e in given.items() if seat < len(players) and e.details["to"]}

    @property
    def names(self) -> list[str]:
        """What each seat goes by: the name that it came with, or whoever it was given to."""
        came_as = () if self.rewriting else self.version.people
        given, seats = self.given_seats, enumerate(came_as or self.play.players)
        return [given[seat].details["to"] if seat in given else name for seat, name in seats]

    def dating(self, clocks: Clocks) -> Dating:
        """What a person said stands before any clock, and a clock before a date on a copy."""
        edits = [edit for edit in self.standing(DATE, CORRECTION) if "dating" in edit.details]
        typed = [Dating(*e.details["dating"]) for e in edits if not e.details.get("copied")]
        # A time that was not believed when a device first told it is no truer later.
        told = next((n for n, a in enumerate(self.arrivals) if a.source == FROM_DEVICE), inf)
        own = [
            clocks.dating(a) for n, a in enumerate(self.arrivals) if n <= told or a.age is not None
        ]
        copied = [Dating(*edit.details["dating"]) for edit in edits]
        if typed:
            return typed[-1] if typed[-1].by else Dating(latest=clocks.synced_at(self.arrivals[0]))
        found = [*sorted(own, key=lambda each: each.by == BY_CLOCK), *copied]
        found += [clocks.dating(copy) for copy in self.copies]
        return next((each for each in found if each.by), own[0])

    @cached_property
    def wordings(self) -> list[Wording]:
        """What each file has said of it, but for what was taken back."""
        return self._wordings(self.standing(CORRECTION))

    @cached_property
    def every_wording(self) -> list[Wording]:
        return self._wordings(self.edits)

    @property
    def plays(self) -> list[Play]:
        """Every version that has come, and the one that stands."""
        worded = [each.play for each in self.every_wording]
        return [*(arrival.play for arrival in self.arrivals), *worded, self.play]

    @property
    def signatures(self) -> set[int]:
        """Of those versions, and of any that only an earlier schema had."""
        earlier = (signature for each in self.arrivals for signature in each.signatures)
        return {*earlier, *(play.signature for play in self.plays)}

    def _wordings(self, edits: list[Entry]) -> list[Wording]:
        first = [
            Wording(each.file, each.play, each.time, each.dating or Dating(), each.note, each.at)
            for each in (*self.arrivals, *self.copies)
            if each.source != FROM_DEVICE
        ]
        return first + [
            Wording.from_json(e.details["wording"]) for e in edits if "wording" in e.details
        ]

    def _last(self, detail: str, *kinds: str) -> Entry | None:
        return next((e for e in reversed(self.standing(*kinds)) if detail in e.details), None)
