"""Taking in what a sync has read from a device."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace

from rollbox.scorebook import tally
from rollbox.scorebook.clocks import wrong_readings
from rollbox.scorebook.dating import CLOCK_SLACK
from rollbox.scorebook.dossier import Dossier
from rollbox.scorebook.entries import ARRIVAL, FROM_DEVICE, REOPENED, VISIT, Arrival, Key
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.same_play import join_copies
from rollbox.scorebook.play import Play
from rollbox.scorebook.selection import DELETED_OR_NOT
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.log import Cursor
from rollbox_core.record import Record


@dataclass(frozen=True)
class Archive:
    """One device's archive at one sync, and what the device knows beyond its records."""

    device: str
    epoch: int
    now: int
    sittings: Sequence[tuple[int, int]] = ()  # the (epoch, number) of each one's first game
    ages: dict[tuple[int, int], int] = field(default_factory=dict)  # seconds since it ended
    misdated: int = 0  # how many of its last records are from a clock that is not the computer's

    def sitting_of(self, record: Record) -> int:
        firsts = (first for epoch, first in self.sittings if epoch == record.epoch)
        return max((first for first in firsts if first <= record.number), default=0)


def take_records(
    book: Scorebook, archive: Archive, records: Iterable[Record], cursor: Cursor
) -> Added:
    """Store games and move the cursor, all or nothing. Repeating it changes nothing."""
    with book.changing():
        computer, records = book.log.computer, list(records)
        doubted = _doubted_times(records, archive)
        for record in records:
            arrival = _arrival(record, archive, cursor, computer, doubted)
            entries = book.log.under(arrival.key.filed_under)
            read = (Arrival.of(entry) for entry in entries if entry.kind == ARRIVAL)
            if not any(_same_reading(arrival, other) for other in read):
                book.log.add(ARRIVAL, arrival.key.filed_under, arrival.details)
        book.log.move_cursor(archive.device, archive.epoch, cursor)
        changes = book.settle()
        return Added.of(changes, join_copies(book, changes, set()))


def finish_sync(book: Scorebook, archive: Archive, reopened: Collection[Key]) -> Added:
    """Note that the archive has been read to its end, and which games are under way again."""
    last, computer = book.clocks().last_sync(archive.device), book.log.computer
    just_synced = last and last.computer == computer and 0 <= archive.now - last.at < CLOCK_SLACK
    if just_synced and not _reopenings(book, archive, reopened):
        return Added()
    with book.changing():
        for dossier, device in _reopenings(book, archive, reopened):
            add_reopening(book, dossier, device)
        added = Added.of(book.settle())
        add_visit(book, archive.now, archive.device)
        return added


def add_visit(book: Scorebook, now: int, device: str = "") -> None:
    book.log.add(VISIT, "", {"computer": book.log.computer, "at": now, "device": device})


def add_reopening(book: Scorebook, dossier: Dossier, device: str) -> None:
    """With no device, it is no longer."""
    revision = max(arrival.revision for arrival in dossier.arrivals)
    details = {"play": dossier.play.signature, "revision": revision, "device": device}
    book.log.add(REOPENED, dossier.key.filed_under, dossier.reference | details)


def _reopenings(
    book: Scorebook, archive: Archive, reopened: Collection[Key]
) -> list[tuple[Dossier, str]]:
    """Each game that is not as the device says, and what to note of it."""

    def last_shown(dossier: Dossier) -> str:
        return max((a.stamp for a in dossier.arrivals if a.device == archive.device), default="")

    filing, games = book.filing(), book.games(replace(DELETED_OR_NOT, status=tally.REOPENED))
    were = [book.dossier(game.key, filing) for game in games]
    twins = (filing.dossiers(key.filed_under) for key in reopened)
    are = [max(each, key=last_shown) for each in twins if each]
    closed = [each for each in were if each.reopened_on == archive.device and each not in are]
    opened = [each for each in are if not each.reopened_on]
    return [(each, "") for each in closed] + [(each, archive.device) for each in opened]


def _doubted_times(records: list[Record], archive: Archive) -> set[tuple[int, int | None]]:
    """By epoch. Another computer may have set the device's clock wrongly, for a while or still."""
    latest = records[-archive.misdated :] if archive.misdated else []
    doubted = {(each.epoch, each.time) for each in latest if each.epoch == archive.epoch}
    readings = defaultdict(list)
    for each in records:
        if each.time and each.time <= archive.now and not each.revision:
            readings[each.epoch].append(each.time)
    for epoch, times in readings.items():
        doubted.update((epoch, time) for time, _ in wrong_readings([*times, archive.now]))
    return doubted


def _arrival(
    record: Record, archive: Archive, cursor: Cursor, computer: str, doubted: Container[object]
) -> Arrival:
    return Arrival(
        Key(record.epoch, record.number),
        Play.of_record(record),
        FROM_DEVICE,
        archive.now,
        computer,
        archive.device,
        f"{archive.device} {archive.epoch:08x} {cursor.rewinds}",
        revision=record.revision,
        time=record.time,
        age=archive.ages.get((record.epoch, record.number)),
        doubted=(record.epoch, record.time) in doubted,
        sitting=archive.sitting_of(record),
        inherited=record.epoch != archive.epoch,
        corrected_at=archive.now if record.revision else 0,
    )


def _same_reading(one: Arrival, other: Arrival) -> bool:
    return (one.archive, one.fingerprint) == (other.archive, other.fingerprint)
