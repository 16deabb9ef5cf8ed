"""The state, and the journal that keeps it on flash: one append for each event since a checkpoint.

littlefs keeps a file of up to 512 bytes inside its folder's log, where an append costs a sixteenth
of an erase and not a whole one. So the journal stays that small, and has a folder to itself.
"""

from rollbox_core.layout import FORMAT
from rollbox_core.packing import Damaged, Reader, checksum, pack
from rollbox_device.storage import files
from rollbox_device.storage.state import State

# An event is its kind, the time if it ends a game and the clock is set, and then:
MOVES = 0  # packed moves
START = 1  # a packed setup, or nothing for the same again
SYNCED = 2  # the archive's end and its count of games
DROPPED = 3  # the archive's new start
NEW_EVENING = 4  # nothing
PAD = 5  # the amounts that are keyed in
TIMED = 8  # added to the kind


class Log:
    def __init__(
        self, folder: files.Folder, state: State, journal: int, format: int = FORMAT
    ) -> None:
        self.folder = folder
        self.state = state
        self.journal = journal  # the name of its file
        self.journal_size = 0
        self.format = format  # of the file `state` and its journal; start-up brings it up to date
        self.position_due = False  # see position.py

    def record(self, kind: int, body: bytes, time: "int | None" = None) -> None:
        """Apply an event and save it. After an OSError, this object is ahead of the flash."""
        self.position_due = False
        games = self.state.archive.games
        self.apply(kind, body, time)
        if time is not None and self.state.archive.games != games:
            event = pack(kind | TIMED, time) + body
        else:
            event = pack(kind) + body
        entry = pack(event) + checksum(event)
        files.append(self.folder.path(f"journal/{self.journal}"), entry)
        self.journal_size += len(entry)

    def apply(self, kind: int, body: bytes, time: "int | None") -> None:
        state = self.state
        if kind == MOVES:
            state.play(body, time)
        elif kind == START:
            state.start(body or state.present.setup, time)
        elif kind == PAD:
            state.present.unpack_pads(body)
        elif kind == SYNCED:
            reader = Reader(body)
            state.archive.synced_end = reader.number()
            state.archive.synced_games = reader.number()
        elif kind == DROPPED:
            state.archive.start = Reader(body).number()
        elif kind == NEW_EVENING:
            state.new_evening()
        else:
            raise Damaged
