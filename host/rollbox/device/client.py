"""What the host can ask of a device: a method for each request of docs/internals/protocol.md."""

import struct
from binascii import crc32
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rollbox.device.transport import LinkLost, Reply, Transport
from rollbox_core import wire
from rollbox_core.games import kind_named
from rollbox_core.layout import SITTING_ROW
from rollbox_core.packing import Reader
from rollbox_core.rules import Rules

Settings = dict[str, int | str]
_Answer = TypeVar("_Answer")

_SAVE_SECONDS = 10.0  # a request that takes a few flash erases
_REPLACE_SECONDS = 30.0  # one that removes or checks a whole archive


class Unconfirmed(LinkLost):
    """The link broke at the request that erases or restores, which may or may not have acted."""


@dataclass(frozen=True)
class Hello:
    api: int = 0
    version: str = ""
    id: str = ""
    machine: str = ""
    micropython: str = ""
    testing: bool = False


@dataclass(frozen=True)
class ArchiveSummary:
    """The archive of finished games holds the bytes from `start` to `end` of its `epoch`."""

    epoch: int
    start: int
    end: int
    games: int
    unsynced: int
    reopened: Sequence[Sequence[int]] = ()  # the epoch and number of each that is under way again


@dataclass(frozen=True)
class GamePiece:
    """Part of the game under way, which is `size` bytes: `setup` of setup, and then the moves."""

    setup: int
    size: int
    offset: int
    unsynced: int
    data: bytes
    shown: list[int]
    """The amount on the pad, and then the faces of the selected keep."""


def _filled(kind: type[_Answer], reply: Reply) -> _Answer:
    """Later firmware may add keys to a reply."""
    return kind(**{name: reply[name] for name in kind.__annotations__ if name in reply})


class Client(Transport):
    def hello(self, within: float = 2.0) -> Hello:
        return _filled(Hello, self.request("hello", within=within))

    def screen(self) -> list[str]:
        """What the panel shows, in words."""
        return list(self.request("screen")["lines"])

    def crashes(self) -> list[str]:
        """Oldest first."""
        return list(self.request("crashes.list")["crashes"])

    def watch_game(
        self, known: bytes, shown: list[int], seconds: float, give_up: Callable[[], bool]
    ) -> GamePiece | None:
        """What follows or replaces the `known` bytes, or `shown`. None if the wait ends first."""
        reply = self.request_until(
            give_up,
            "game.watch",
            within=seconds + 2,
            have=len(known),
            check=crc32(known),
            shown=shown,
            ms=round(seconds * 1000),
        )
        return _filled(GamePiece, reply) if reply else None

    # Settings, players and house rules

    def settings(self) -> Settings:
        return dict(self.request("config.get")["settings"])

    def change_settings(self, changes: Mapping[str, int | str]) -> Settings:
        """Apply all of the changes or none, and return every setting."""
        return dict(self.request("config.set", within=5, changes=dict(changes))["settings"])

    def players(self) -> list[str]:
        return list(self.request("players.list")["players"])

    def add_players(self, names: Sequence[str]) -> list[str]:
        return list(self.request("players.add", names=list(names))["players"])

    def remove_players(self, names: Sequence[str]) -> list[str]:
        return list(self.request("players.remove", names=list(names))["players"])

    def rule_sets(self) -> list[Rules]:
        return self._list_sets("rules.list")

    def sets_lacking_tables(self) -> list[Rules]:
        """Those whose scoring was changed on the device, which cannot work out advice itself."""
        return self._list_sets("rules.lacking")

    def _list_sets(self, command: str) -> list[Rules]:
        found: list[Rules] = []
        while True:
            reply = self.request(command, index=len(found))
            found += [
                Rules(kind_named(each["game"]), each["name"], each["values"])
                for each in reply["sets"]
            ]
            if len(found) >= reply["count"] or not reply["sets"]:
                return found

    def save_rule_set(self, rules: Rules, table: bytes, replaces: str = "") -> None:
        """In place of any set of its name, and of the one that it `replaces`. The advice table
        may be empty."""
        self._send_with_table("rules.save", rules, table, replaces=replaces)

    def save_table(self, rules: Rules, table: bytes) -> None:
        """Save the advice for every set that scores as this one does."""
        self._send_with_table("rules.advise", rules, table)

    def _send_with_table(self, command: str, rules: Rules, table: bytes, **more: str) -> None:
        for offset in range(0, len(table), wire.REQUEST_DATA):
            piece = table[offset : offset + wire.REQUEST_DATA]
            self.request("rules.table", size=len(table), offset=offset, data=piece)
        self.request(
            command,
            within=_SAVE_SECONDS,
            game=rules.game,
            name=rules.name,
            values=rules.values,
            table=len(table),
            **more,
        )

    def remove_rule_set(self, name: str) -> None:
        self.request("rules.remove", name=name)

    # Sync

    def set_clock(self, unix_seconds: int) -> int | None:
        """Returns the time that it had before, if it had one."""
        was: int | None = self.request("archive.clock", time=unix_seconds).get("was")
        return was

    def archive_summary(self) -> ArchiveSummary:
        return _filled(ArchiveSummary, self.request("archive.summary"))

    def archive_headings(self) -> bytes:
        return bytes(self.request("archive.headings")["data"])

    def read_archive(self, epoch: int, position: int, count: int) -> bytes:
        reply = self.request("archive.read", epoch=epoch, position=position, count=count)
        return bytes(reply["data"])

    def sittings(self) -> list[tuple[int, int]]:
        """The epoch and number of the first game of each power-up that the device remembers."""
        return list(struct.iter_unpack(SITTING_ROW, self._read_whole("archive.sittings")["data"]))

    def ages(self) -> dict[tuple[int, int], int]:
        """By epoch and number, how many seconds ago each game of this power-up ended."""
        reply = self._read_whole("archive.ages")
        gaps, ended_at = Reader(reply["data"]), 0
        ages: dict[tuple[int, int], int] = {}
        while gaps.more():
            ended_at += gaps.number()
            ages[reply["epoch"], reply["first"] + len(ages)] = reply["uptime"] - ended_at
        return ages

    def acknowledge(self, summary: ArchiveSummary) -> None:
        """Say that the games of this summary are safe, so the device may drop them for space."""
        self.request(
            "archive.acknowledge",
            epoch=summary.epoch,
            end=summary.end,
            games=summary.games,
        )

    def _read_whole(self, command: str) -> Reply:
        """The last reply to a request that takes an offset, with the `data` of them all."""
        data = b""
        while True:
            reply = self.request(command, offset=len(data))
            data += reply["data"]
            if len(reply["data"]) < wire.REPLY_DATA:
                return reply | {"data": data}

    # Backup, restore and erase

    def backup_parts(self) -> tuple[int, dict[str, int]]:
        """A stamp, and the size of each part. Once the state changes, the stamp is refused."""
        first = page = self.request("backup.parts", first=0)
        listed = list(page["parts"])
        while page["parts"] and len(listed) < page["count"]:
            page = self.request("backup.parts", first=len(listed))
            listed += page["parts"]
        return first["stamp"], dict(listed)

    def read_backup(self, stamp: int, part: str, offset: int, count: int) -> bytes:
        reply = self.request("backup.read", stamp=stamp, part=part, offset=offset, count=count)
        return bytes(reply["data"])

    def ask_consent(self, action: str, **details: int) -> int:
        """Put the question on the panel, and return how many unsynced games a yes would lose."""
        return int(self.request("replace.ask", action=action, within=5, **details)["unsynced"])

    def consent_given(self) -> bool | None:
        """None while nobody has pressed."""
        answer: bool | None = self.request("replace.answer")["answer"]
        return answer

    def withdraw_question(self) -> None:
        self.request("replace.cancel")

    def erase(self) -> None:
        """Erase the games and records, given consent."""
        self._decide("replace.erase")

    def begin_restore(self, size: int) -> None:
        self.request("replace.begin", within=_REPLACE_SECONDS, size=size)

    def write_restore(self, part: str, offset: int, data: bytes) -> None:
        self.request("replace.write", part=part, offset=offset, data=data)

    def commit_restore(self) -> None:
        self._decide("replace.commit")

    def _decide(self, command: str) -> None:
        try:
            self.request(command, within=_REPLACE_SECONDS)
        except LinkLost as error:
            raise Unconfirmed(str(error)) from error
