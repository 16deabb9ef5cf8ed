"""Sorting the entries under an id into the dossiers of a game and its twins."""

from collections.abc import Callable, Iterable

from rollbox.scorebook.dossier import Dossier
from rollbox.scorebook.entries import ARRIVAL, COPY, Arrival, Entry
from rollbox.scorebook.versions import into_twins


class Filing:
    """A paper game that proved to be a copy joins its original's."""

    def __init__(
        self, entries_under: Callable[[str], list[Entry]], copies: Iterable[Entry]
    ) -> None:
        self._entries_under = entries_under
        self._original_of: dict[str, Entry] = {}  # by what the copy is filed under
        self._copies_of: dict[str, list[str]] = {}
        for link in copies:
            copy, original = link.details["copy"], link.details["original"]
            # Two computers may each have taken the other's game for the copy.
            if copy not in self._original_of and self.home_of(original) != copy:
                self._original_of[copy] = link
                self._copies_of.setdefault(original, []).append(copy)

    def home_of(self, filed_under: str) -> str:
        while filed_under in self._original_of:
            filed_under = self._original_of[filed_under].details["original"]
        return filed_under

    def dossiers(self, filed_under: str) -> list[Dossier]:
        """A game and its twins."""
        found = self._with_copies(filed_under)
        if link := self._original_of.get(filed_under):
            homeless = not self._entries_under(link.details["original"])  # as after a salvage
            for dossier in _meant(link.details["copy_of"], 0, [] if homeless else found):
                dossier.original = self.home_of(filed_under)
        return found

    def _with_copies(self, filed_under: str) -> list[Dossier]:
        entries = self._entries_under(filed_under)
        twins = into_twins(Arrival.of(entry) for entry in entries if entry.kind == ARRIVAL)
        found = [Dossier(each[0].key._replace(twin=twin), each, []) for twin, each in twins.items()]
        for entry in entries:
            if entry.kind not in (ARRIVAL, COPY):
                for dossier in _meant(entry.details.get("of"), entry.details.get("twin", 0), found):
                    dossier.edits.append(entry)
        for copy_under in self._copies_of.get(filed_under, ()):
            link = self._original_of[copy_under].details
            for dossier in _meant(link["of"], 0, found):
                for copy in _meant(link["copy_of"], 0, self._with_copies(copy_under)):
                    dossier.copies += copy.arrivals + copy.copies
                    dossier.edits += copy.edits
        for dossier in found:
            dossier.edits = _as_made(dossier.edits)
        return found


def _as_made(edits: list[Entry]) -> list[Entry]:
    """One that an export told of stands where it was made, until it comes itself."""
    own = {edit.stamp for edit in edits if "made" not in edit.details}
    told = {
        (made, edit.kind): edit._replace(stamp=made)
        for edit in edits
        if (made := edit.details.get("made")) and made not in own
    }
    first_hand = (edit for edit in edits if "made" not in edit.details)
    return sorted([*first_hand, *told.values()], key=lambda edit: edit.stamp)


def _meant(arrival: str | None, twin: int, twins: list[Dossier]) -> list[Dossier]:
    """The one that has this arrival or, where none has, this number."""
    found = [each for each in twins if any(own.stamp == arrival for own in each.arrivals)]
    return found or [each for each in twins if each.key.twin == twin]
