"""Who a name stands for. Games keep the names that they came with, and edits lie over them."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.scorebook.entries import APART, MERGE, RENAME, Entry, standing
from rollbox.text.names import MAX_BOOK_NAME, folded, name_meant, read_name
from rollbox_core.names import is_guest

_MOST_LISTED = 12
MADE_UP = "#"  # starts a name that stands for a person, but that no game can have


class Player(NamedTuple):
    """A computer's play never joins that of a person with the same name."""

    name: str
    computer: bool

    def __str__(self) -> str:
        return f"{self.name} (computer)" if self.computer else self.name


class People:
    """What the edits make of the names in the games.

    A person is known by one of their names, which no rename changes. Edits use that one, so each
    still means the same person when another is taken back.
    """

    def __init__(self, edits: Iterable[Entry], seated: Iterable[str]) -> None:
        self.edits, self.seated = standing(edits), set(seated)
        self._pointers: dict[str, str] = {}
        self._called: dict[str, str] = {}
        for edit in self.edits:
            if edit.kind == MERGE:
                self._join(edit.details["person"], edit.details["into"])
            elif edit.kind == RENAME:
                self._rename(edit.details["person"], edit.details["new"], edit.details["claims"])
        # Whoever has a name as their own keeps it, if two computers gave it to two people.
        people = sorted({*map(self.person, self.seated)}, key=lambda p: (p != self.called(p), p))
        self.shown = dict(zip(people, told_apart(map(self.called, people), str), strict=True))

    def person(self, name: str) -> str:
        while name in self._pointers:
            name = self._pointers[name]
        return name

    def called(self, person: str) -> str:
        return self._called.get(person, person.lstrip(MADE_UP))

    def present(self, name: str) -> str:
        """What is shown for a name in a game."""
        person = self.person(name)
        return self.shown.get(person) or self.called(person)

    def shown_as(self, typed: str) -> str | None:
        """The person whose present name this is."""
        by_name = {name: person for person, name in self.shown.items()}
        return by_name.get(match(typed, by_name) or "")

    def earlier_name(self, typed: str) -> str | None:
        """A name that stands for someone, as it is spelled here."""
        names = {*self.seated, *self._pointers, *self._called}
        return match(typed, [name for name in names if self.person(name) in self.shown])

    def find(self, typed: str) -> str:
        """The person meant by a present or an earlier name."""
        if found := self.shown_as(typed) or self.earlier_name(typed):
            return self.person(found)
        names = sorted(self.shown.values())
        listed = ", ".join(names[:_MOST_LISTED]) + ", ..." * (len(names) > _MOST_LISTED)
        remedy = f"use one of {listed}" if names else "the scorebook has no games yet"
        raise RollboxError(f"there is no player {typed[:MAX_BOOK_NAME]!r}: {remedy}")

    def is_free(self, name: str) -> bool:
        return not (name in self.seated or name in self._pointers or name in self._called)

    def newcomer(self, name: str) -> str:
        """A new person to be shown by this name, which may be someone else's earlier one."""
        while not self.is_free(name):
            name = MADE_UP + name
        return name

    def other_names(self, person: str) -> list[str]:
        """Those that they played under."""
        names = {name.lstrip(MADE_UP) for name in self.seated if self.person(name) == person}
        return sorted(names - {self.shown[person]})

    def suggested_merges(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """Among these present names, but for the pairs that someone has said are two people."""
        apart = [
            {self.present(person) for person in edit.details["people"]}
            for edit in self.edits
            if edit.kind == APART
        ]
        return [pair for pair in alike_spellings(names) if set(pair) not in apart]

    def _rename(self, name: str, new: str, claims: bool) -> None:
        """With `claims`, later games that are played under the new name are theirs too."""
        if claims and (new in self._pointers or new in self._called):  # on another computer
            self._join(name, new)
            return
        self._called[self.person(name)] = new
        if claims:
            self._join(new, name)

    def _join(self, name: str, into: str) -> None:
        if self.person(name) != self.person(into):
            self._pointers[self.person(name)] = self.person(into)


def alike_spellings(names: Iterable[str]) -> list[tuple[str, str]]:
    """(old, new) for names that differ only in accents, case, or spaces that cannot be seen."""
    groups = defaultdict(list)
    for name in sorted(set(names)):
        if not is_guest(name):
            groups[_bare(name)].append(name)
    merges = []
    for alike in groups.values():
        best = max(alike, key=_care_taken)
        merges += [(name, best) for name in alike if name != best]
    return merges


def told_apart(names: Iterable[str], form: Callable[[str], str] = str.lower) -> list[str]:
    """Numbered where two are the same in that form, as when a merge puts someone in two seats."""
    names = list(names)
    taken = set(map(form, names))
    distinct: dict[str, str] = {}
    for name in names:
        label, copy = name, 1
        while form(label) in distinct or (copy > 1 and form(label) in taken):
            copy += 1
            suffix = f" ({copy})"
            label = name[: MAX_BOOK_NAME - len(suffix)].rstrip() + suffix
        distinct[form(label)] = label
    return list(distinct.values())


def match(typed: str, names: Iterable[str]) -> str | None:
    """The name meant, where `typed` may spell out an invisible character as `show` does."""
    names = sorted(names)
    return name_meant(read_name(typed) if "\\u{" in typed and typed not in names else typed, names)


def _bare(name: str) -> str:
    """Without the accents of Latin letters. In other scripts such marks make another name."""
    bare = ""
    for letter in unicodedata.normalize("NFD", folded(name)):
        if not (unicodedata.combining(letter) and bare[-1:].isascii()):
            bare += letter
    return bare


def _care_taken(name: str) -> tuple[bool, bool, bool]:
    plain = name.isprintable() and unicodedata.is_normalized("NFC", name)
    return plain, not name.isascii(), name.istitle()
