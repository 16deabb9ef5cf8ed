"""Reading a scorebook of schema 1."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace

from rollbox.scorebook.dating import by_clock
from rollbox.scorebook.entries import FROM_DEVICE, Arrival, Entry
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import carrying, seals
from rollbox.scorebook.store.log import Cursor
from rollbox_core.names import is_guest

TABLES = ("appearances", "records", "games", "names", "rule_sets", "cursors", "epochs", "deleted")
check = seals.check_pages  # it has no seals, and only its records have checksums


def cursors(sql: sqlite3.Connection) -> list[tuple[str, int, Cursor]]:
    """None, so that the next sync finds the records that the old program skipped."""
    return []


def entries(sql: sqlite3.Connection) -> Iterator[Entry]:
    shown = dict(sql.execute("SELECT on_device, shown FROM names ORDER BY id").fetchall())
    # A guest's label was renamed for good. Now only the seats so far are given.
    guests = {name: player for name, player in shown.items() if is_guest(name) and player != name}
    shown |= {label: label for label in guests}
    yield from carrying.merges(shown, {})
    yield from carrying.forgotten(sql.execute("SELECT * FROM deleted").fetchall())
    corrected: dict[str, Arrival] = {}
    for row, record in carrying.game_rows(sql):
        dating = by_clock(record.time, row["synced_at"])
        arrival = Arrival(
            row["key"],
            Play.of_record(record),
            FROM_DEVICE,
            row["synced_at"],
            device=row["device"],
            archive=f"schema 1 {row['book']}",
            revision=record.revision,
            time=record.time,
            dating=dating if dating.by else dating._replace(earliest=row["after"]),
            corrected_at=row["synced_at"] if record.revision else 0,
        )
        # A second correction with the same revision was taken for another game.
        first = (
            corrected.setdefault(arrival.key.filed_under, arrival) if record.revision else arrival
        )
        if first.time == arrival.time and first.play.rules.game == arrival.play.rules.game:
            arrival = replace(arrival, key=first.key)
        yield (game := carrying.arrival_entry(row, arrival))
        for seat, name in enumerate(record.players):
            if name in guests:
                person = carrying.person_shown_as(guests[name], shown)
                yield carrying.given_seat(carrying.LONG_AGO, game, seat, name, person)
