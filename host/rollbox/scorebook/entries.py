"""What the scorebook keeps: a list of entries that is only ever added to.

An entry's stamp is later than every stamp that its scorebook knew, whatever the computer's clock
said, and no other entry has it. So two scorebooks join by taking the union of their entries.
The kinds, and the keys of their details, are stored: docs/internals/scorebook.md lists them.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple, Self

from rollbox.scorebook.dating import Dating
from rollbox.scorebook.play import Play, hashed

# What came in.
ARRIVAL, REOPENED, VISIT, SAVED_RULES = "arrival", "reopened", "visit", "saved rules"
# What was done to one game.
DATE, NOTE, CORRECTION, SEAT = "date", "note", "correction", "seat"
DELETION, COPY = "deletion", "copy"
# What was done to people.
RENAME, MERGE, APART = "rename", "merge", "apart"
TAKE_BACK = "take back"

# Where an arrival came from.
FROM_DEVICE, FROM_PAPER, FROM_EXPORT = "device", "paper", "export"
PAPER = 0  # the number of every paper game: a device counts from 1
UNKNOWN_REVISION = -1
_ID = re.compile(r"([0-9a-f]{8})-([0-9]{1,10})(?:\.([0-9]{1,4}))?")


class Key(NamedTuple):
    """A game's id, which is the same on every computer that has it."""

    epoch: int
    number: int
    twin: int = 0  # 0, unless another game came with the same epoch and number

    @classmethod
    def read(cls, text: str) -> Self | None:
        parts = _ID.fullmatch(text)
        return cls(int(parts[1], 16), int(parts[2]), int(parts[3] or 0)) if parts else None

    @property
    def filed_under(self) -> str:
        """What the entries about this game and its twins have in common."""
        return f"{self.epoch:08x}-{self.number}"

    def __str__(self) -> str:
        return self.filed_under + (f".{self.twin}" if self.twin else "")


class Entry(NamedTuple):
    stamp: str
    game: str  # a Key's `filed_under`, or "" if it is about no one game
    kind: str
    details: dict[str, Any]


def make_stamp(microseconds: int, unique: int) -> str:
    return f"{microseconds:014x}-{unique:010x}"


def is_stamp(text: str) -> bool:
    """With room for later ones."""
    return bool(re.fullmatch(r"[0-7][0-9a-f]{13}-[0-9a-f]{10}", text))


def microseconds_of(stamp: str) -> int:
    return int(stamp.partition("-")[0], 16)


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """Those that have not been taken back."""
    entries = list(entries)
    withdrawn = {entry.details["edit"] for entry in entries if entry.kind == TAKE_BACK}
    return [entry for entry in entries if entry.kind != TAKE_BACK and entry.stamp not in withdrawn]


def fingerprint(key: Key, play: Play, revision: int, time: int | None) -> int:
    """Of one version of a game, names included."""
    filed = [play.signature, key.epoch, key.number, revision, time, play.players]
    return hashed(json.dumps(filed).encode())


@dataclass(frozen=True)
class Arrival:
    """A game as it came, or a later version of it."""

    key: Key
    play: Play
    source: str
    at: int  # what the computer's clock said
    computer: str = ""
    device: str = ""
    archive: str = ""  # the same for all that came from one archive, export or earlier schema
    file: str = ""  # the name of a paper game's file
    revision: int = 0
    time: int | None = None  # in the device's record; on paper, the date as if it were in UTC
    age: int | None = None  # the seconds from its end to the sync, if the device knew
    doubted: bool = False  # the device's clock seemed wrong when it gave that time
    sitting: int = 0  # the number of the first game of its power-up, if known
    inherited: bool = False  # it may be older than the device's last sync, as after a restore
    dating: Dating | None = None  # unless it is for the clocks to say
    note: str = ""
    corrected_at: int = 0
    corrections: tuple[str, ...] = ()  # the stamps of those that an export has in it
    people: tuple[str, ...] = ()  # of each seat, where an export has one person in two
    # What an earlier schema knew of the versions that this one replaced:
    earlier: tuple[tuple[int, int], ...] = ()  # the signature and fingerprint of each
    original_seen: bool = False
    stamp: str = ""  # of its entry

    @classmethod
    def of(cls, entry: Entry) -> Self:
        details = entry.details
        built: dict[str, Any] = {
            "key": Key(*details["key"]),
            "play": Play.from_json(details["play"]),
            "dating": Dating(*details["dating"]) if "dating" in details else None,
            "corrections": tuple(details.get("corrections", ())),
            "people": tuple(details.get("people", ())),
            "earlier": tuple(map(tuple, details.get("earlier", ()))),
        }
        return cls(**(details | built), stamp=entry.stamp)

    @property
    def details(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _DEFAULTS}
        given = {name: value for name, value in values.items() if value != _DEFAULTS[name]}
        return given | {"play": self.play.as_json()}

    @cached_property
    def fingerprint(self) -> int:
        return fingerprint(self.key, self.play, self.revision, self.time)

    @property
    def signatures(self) -> set[int]:
        return {self.play.signature, *(signature for signature, _ in self.earlier)}

    @property
    def knows_original(self) -> bool:
        """Whether `signatures` has the game as it first ended."""
        from_a_sheet = self.play.of_results and self.source == FROM_EXPORT
        return self.original_seen or (self.revision == 0 and not from_a_sheet)


_DEFAULTS = {f.name: f.default for f in fields(Arrival) if f.name not in ("play", "stamp")}
