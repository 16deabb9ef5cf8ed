"""Copying a device's games into the database.

The database moves its cursor in the transaction that stores the games, and the device is told
only after that. So whatever interrupts a sync, the next one loses and doubles nothing.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from rollbox.base.errors import RollboxError
from rollbox.base.progress import Advance
from rollbox.device.client import ArchiveSummary, Client
from rollbox.device.rule_sets import advice_for
from rollbox.device.transport import DeviceError
from rollbox.stats.database import Added, Cursor, Database, PowerUps
from rollbox.stats.rule_sets import remember, rules_label
from rollbox_core import wire
from rollbox_core.record import Record
from rollbox_core.scanner import Scanner

GAMES_PER_COMMIT = 500
_ATTEMPTS = 3
_TAIL = 4  # bytes: the checksum of the last record read


@dataclass
class SyncReport:
    device: str
    added: Added = field(default_factory=Added)
    gap: bool = False
    """The device had dropped, for space, games that this database had not read from it."""
    damaged_bytes: int = 0
    missing: int = 0
    """How many games the database lacks through gaps and damage, in this sync or earlier ones."""
    advised: list[str] = field(default_factory=list)
    """The sets of rules that the device was given an advice table for."""
    remarks: list[str] = field(default_factory=list)

    def warnings(self) -> list[str]:
        lines = self.added.warnings()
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


def sync(client: Client, database: Database, advance: Advance) -> SyncReport:
    """Set the clock, store the new games, learn the device's rules and give it advice for them.

    `advance` counts bytes.
    """
    report = SyncReport(client.hello().id)
    client.set_clock(int(time.time()))
    _copy_games(client, database, report, advance)
    remember(database, client.rule_sets())
    _bring_advice(client, report)
    return report


def _bring_advice(client: Client, report: SyncReport) -> None:
    """After the games: they matter more, and a device that is full can now drop some for room."""
    for rules in client.sets_lacking_tables():
        try:
            client.save_table(rules, advice_for(rules))
            report.advised.append(rules_label(rules))
        except DeviceError as error:
            report.remarks.append(f"The coach still lacks advice for {rules_label(rules)}: {error}")


def _copy_games(client: Client, database: Database, report: SyncReport, advance: Advance) -> None:
    summary = client.archive_summary()
    for _ in range(_ATTEMPTS):
        try:
            if database.cursor(report.device, summary.epoch).position != summary.end:
                _copy_archive(client, database, summary, report, advance)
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
    database: Database,
    summary: ArchiveSummary,
    report: SyncReport,
    advance: Advance,
) -> None:
    device, epoch = report.device, summary.epoch
    cursor = database.cursor(device, epoch)
    if _went_back(client, summary, cursor):
        database.rewind(device, epoch)
        cursor = Cursor()
    power_ups, now = PowerUps(client.sittings(), client.ages()), int(time.time())
    scanner = Scanner(client.archive_headings(), summary.start, summary.end, cursor.position)
    epochs = {epoch}  # a restored archive holds earlier ones too
    for batch, (position, tail) in _batches(client, scanner, summary, advance):
        report.added += database.add(
            device, epoch, batch, cursor=position, tail=tail, synced_at=now, power_ups=power_ups
        )
        epochs.update(record.epoch for record in batch)
    report.gap |= scanner.gap
    report.damaged_bytes += sum(length for _, length in scanner.damage)
    report.missing = sum(map(database.missing, epochs))


def _went_back(client: Client, summary: ArchiveSummary, cursor: Cursor) -> bool:
    """Whether the flash has returned to an earlier state, and perhaps been played on from there."""
    if cursor.position > summary.end:
        return True
    start = cursor.position - len(cursor.tail)
    if not cursor.tail or start < summary.start:
        return False
    return _read(client, summary.epoch, start, cursor.position) != cursor.tail


def _batches(
    client: Client, scanner: Scanner, summary: ArchiveSummary, advance: Advance
) -> Iterator[tuple[list[Record], Cursor]]:
    """The last may be empty, and still moves the cursor to the end."""
    first, read = scanner.next_read, bytearray()

    def reached() -> Cursor:
        offset = scanner.cursor - first
        return Cursor(scanner.cursor, bytes(read[max(0, offset - _TAIL) : offset]))

    batch: list[Record] = []
    while not scanner.done:
        if len(batch) >= GAMES_PER_COMMIT:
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
