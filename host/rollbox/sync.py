"""Joining a device and the scorebook, neither of which knows the other.

The scorebook moves its cursor in the transaction that stores the games, and the device is told
only after that. So whatever interrupts a sync, the next one loses and doubles nothing.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from rollbox.base.errors import RollboxError
from rollbox.base.formatting import counted
from rollbox.base.progress import Advance
from rollbox.device.client import ArchiveSummary, Client
from rollbox.device.rule_sets import advice_for
from rollbox.device.transport import DeviceError
from rollbox.scorebook.clocks import LEAST_STEP
from rollbox.scorebook.entries import Key
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.device import Archive, finish_sync, take_records
from rollbox.scorebook.rule_sets import rules_label
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.log import Cursor
from rollbox.text.names import name_meant
from rollbox_core import wire
from rollbox_core.record import Record
from rollbox_core.rules import Rules
from rollbox_core.scanner import Scanner

GAMES_PER_COMMIT = 500
_ATTEMPTS = 3
_TAIL = 4  # bytes: the checksum of the last record read


@dataclass
class SyncReport:
    device: str
    added: Added = field(default_factory=Added)
    gap: bool = False
    """The device had dropped, for space, games that this scorebook had not read from it."""
    damaged_bytes: int = 0
    missing: int = 0
    """How many games the scorebook lacks through gaps and damage, in this sync or earlier ones."""
    advised: list[str] = field(default_factory=list)
    """The sets of rules that the device was given an advice table for."""
    clocks_differed: bool = False
    remarks: list[str] = field(default_factory=list)

    def warnings(self) -> list[str]:
        lines = self.added.remarks()
        if self.gap:
            lines.append(
                "To make room, the device dropped its oldest games before this computer read them."
            )
        if self.damaged_bytes:
            lines.append(
                f"The device's archive has {self.damaged_bytes} damaged bytes. The rest was read."
            )
        if self.missing:
            lines.append(
                f"Games dropped or damaged on the device, and so missing here: {self.missing}."
            )
        return lines + self.remarks


def push_set(client: Client, rules: Rules, table: bytes, replaces: str = "") -> None:
    """Save a set of rules on the device, and remember it here, so that it can be named.

    It takes the place of the set called `replaces`, or else of the one that its name means:
    Gran's is one set, whichever apostrophe a keyboard chose.
    """
    saved = [each.name for each in client.rule_sets()]
    if replaces not in saved:
        replaces = name_meant(rules.name, saved) or ""
    client.save_rule_set(rules, table, replaces)
    with Scorebook.open() as book:
        book.remember([rules])


def sync(client: Client, book: Scorebook, advance: Advance) -> SyncReport:
    """Set the clock, store the new games, learn the device's rules and give it advice for them.

    `advance` counts bytes.
    """
    report = SyncReport(client.hello().id)
    _set_clock(client, book, report)
    _copy_games(client, book, report, advance)
    if ahead := book.count(Selection(since=date.fromtimestamp(time.time()) + timedelta(2))):
        report.remarks.append(
            f"Games dated after today: {ahead:,}. If this computer's clock is right, give them"
            " their true dates."
        )
    book.remember(client.rule_sets())
    _bring_advice(client, report)
    return report


def _set_clock(client: Client, book: Scorebook, report: SyncReport) -> None:
    """A wrong time that is passed on would be believed by the next computer."""
    now = int(time.time())
    if book.clocks().is_behind(book.log.computer, now):
        report.remarks.append(
            "This computer's clock has gone back, so the device's was not set by it: check it."
        )
    elif abs((was := client.set_clock(now) or now) - now) > LEAST_STEP:
        report.clocks_differed = True
        report.remarks.append(
            f"The device's clock was {counted(round(abs(was - now) / 86_400), 'day')}"
            f" {'ahead of' if was > now else 'behind'} this computer's, which has now set it."
            " Check this computer's clock, and the dates of the latest games."
        )


def _bring_advice(client: Client, report: SyncReport) -> None:
    """After the games: they matter more, and a device that is full can now drop some for room."""
    for rules in client.sets_lacking_tables():
        try:
            client.save_table(rules, advice_for(rules))
            report.advised.append(rules_label(rules))
        except DeviceError as error:
            report.remarks.append(f"The coach still lacks advice for {rules_label(rules)}: {error}")


def _copy_games(client: Client, book: Scorebook, report: SyncReport, advance: Advance) -> None:
    summary = client.archive_summary()
    for _ in range(_ATTEMPTS):
        try:
            archive = Archive(report.device, summary.epoch, int(time.time()))
            if book.log.cursor(archive.device, archive.epoch).position != summary.end:
                archive = _copy_archive(client, book, summary, report, advance)
            report.added += finish_sync(book, archive, [Key(*key) for key in summary.reopened])
            # Also when nothing was new: the last sync may have been cut off just before this.
            return client.acknowledge(summary)
        except DeviceError:
            # Play goes on meanwhile, and may have erased the stats or dropped old games.
            before, summary = summary, client.archive_summary()
            if (summary.epoch, summary.start) == (before.epoch, before.start):
                raise
    raise RollboxError("the device's games keep changing during the sync. Try again.")


def _copy_archive(
    client: Client,
    book: Scorebook,
    summary: ArchiveSummary,
    report: SyncReport,
    advance: Advance,
) -> Archive:
    cursor = book.log.cursor(report.device, summary.epoch)
    if _went_back(client, summary, cursor):
        cursor = Cursor(rewinds=cursor.rewinds + 1)
    sittings, ages = client.sittings(), client.ages()
    misdated = summary.unsynced * report.clocks_differed  # each sync sets the clock
    archive = Archive(report.device, summary.epoch, int(time.time()), sittings, ages, misdated)
    scanner = Scanner(client.archive_headings(), summary.start, summary.end, cursor.position)
    epochs = {archive.epoch}  # a restored archive holds earlier ones too
    for batch, reached in _batches(client, scanner, summary, advance, whole=bool(misdated)):
        report.added += take_records(book, archive, batch, reached._replace(rewinds=cursor.rewinds))
        epochs.update(record.epoch for record in batch)
    report.gap |= scanner.gap
    report.damaged_bytes += sum(length for _, length in scanner.damage)
    report.missing = sum(map(book.log.missing, epochs))
    return archive


def _went_back(client: Client, summary: ArchiveSummary, cursor: Cursor) -> bool:
    """Whether the flash has returned to an earlier state, and perhaps been played on from there."""
    if cursor.position > summary.end:
        return True
    start = cursor.position - len(cursor.tail)
    if not cursor.tail or start < summary.start:
        return False
    return _read(client, summary.epoch, start, cursor.position) != cursor.tail


def _batches(
    client: Client, scanner: Scanner, summary: ArchiveSummary, advance: Advance, whole: bool
) -> Iterator[tuple[list[Record], Cursor]]:
    """The last may be empty, and still moves the cursor to the end."""
    first, read = scanner.next_read, bytearray()

    def reached() -> Cursor:
        offset = scanner.cursor - first
        return Cursor(scanner.cursor, bytes(read[max(0, offset - _TAIL) : offset]))

    batch: list[Record] = []
    while not scanner.done:
        if len(batch) >= GAMES_PER_COMMIT and not whole:
            yield batch, reached()
            batch = []
        data = _read(client, summary.epoch, scanner.next_read, summary.end)
        read += data
        batch += scanner.feed(data)
        advance(scanner.next_read - first, summary.end - first)
    yield batch, reached()


def _read(client: Client, epoch: int, position: int, end: int) -> bytes:
    data = client.read_archive(epoch, position, min(wire.REPLY_DATA, end - position))
    if not data:
        raise RollboxError("the device's archive ends too soon. Unplug it and sync again.")
    return data
