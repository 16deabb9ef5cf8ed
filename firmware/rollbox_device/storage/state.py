"""What the file `state` holds: the present game, the totals and more, and how events change it.

Nothing here writes to flash. The same event gives the same bytes when it happens and when the
journal is read back, and that is what makes recovery safe to repeat.
"""

from binascii import crc32

from rollbox_core import const, record_writer
from rollbox_core.game import Game, Setup
from rollbox_core.games import new_game
from rollbox_core.layout import REVISION_LEAP, SEGMENT, Extent
from rollbox_core.long_bytes import LongBytes
from rollbox_core.packing import Reader, pack, pack_setup, unpack_moves, unpack_setup
from rollbox_core.totals import NO_WINS, Totals, read_totals

if False:  # types only
    from rollbox_device.storage.files import Folder

# Beyond this many bytes of moves in two games, the earlier gives up its chance of being reopened.
_TWO_GAMES = const(4096)
_RECENT_TABLES = const(4)
_MAX_HEADINGS = const(1024)  # bytes; after that, new headings go in full into each record


class Archive(Extent):
    """Every game that is over, as one stream of bytes cut into files of a fixed size.

    A position in the stream is all that it takes to find a byte, so no folder is listed and
    no old game is read unless a file is being added or dropped.
    """

    def __init__(self, folder: "Folder") -> None:
        super().__init__()
        self.games = 0  # ever added, revisions too
        self.synced_end = 0
        self.synced_games = 0
        self.room = 1  # how many files there is space for
        self.headings = record_writer.unpack_headings(folder.load("headings"))
        self.saved_headings = len(self.headings)  # how many of them the file has

    def files_up_to(self, position: int) -> int:
        return (position - self.start + SEGMENT - 1) // SEGMENT

    def list_heading(self, heading: bytes) -> None:
        if heading not in self.headings and len(pack(heading, *self.headings)) <= _MAX_HEADINGS:
            self.headings.append(heading)

    def add(self, heading: bytes, front: bytes, moves: LongBytes) -> None:
        """Add the record that `record_writer.encode` would make, without holding it whole."""
        crc = moves.crc(crc32(front, crc32(heading)), moves.size)
        self.unwritten.add(front)
        self.unwritten.refer(moves.read, 0, moves.size)
        self.unwritten.add(crc.to_bytes(4, "little"))
        self.end += len(front) + moves.size + 4
        self.games += 1


class SavedGame:
    """One game as stored. It gets its id the first time that it is filed in the archive."""

    def __init__(self, setup: bytes, before: "Totals | LongBytes") -> None:
        self.setup = setup
        self.before = before  # the totals without this game; left packed until they are needed
        self.moves = LongBytes()
        self.epoch = 0
        self.number = 0
        self.revision = 0  # of its next record
        self.time: int | None = None
        self.won_earlier = False  # than this evening, so that a correction is no win tonight
        self.replaced = False  # by a new game, while it was under way
        # Amounts that are keyed in, with real dice, and not entered:
        self.pad = 0  # for the turn in hand
        self.dropped = 0  # for the turn that the latest move cut short, in case that is undone
        self.correction: tuple[int, ...] = ()  # for an earlier entry: see menus/corrections.py

    def pack_pads(self) -> bytes:
        return pack(self.pad, self.dropped, *self.correction)

    def unpack_pads(self, packed: bytes) -> None:
        reader = Reader(packed)
        self.pad, self.dropped, self.correction = reader.number(), reader.number(), ()
        while reader.more():
            self.correction += (reader.number(),)

    def leap(self, epoch: int) -> None:
        """After a restore, which began this epoch. Its corrections then outrank those made before
        the backup, and differ from those made after any other restore."""
        self.revision += REVISION_LEAP + epoch % 10_000

    def totals_before(self) -> Totals:
        before = self.before
        if isinstance(before, Totals):
            return before.copy()
        return read_totals(Reader(before.read(0, before.size)))


class State:
    """`resumed` is the saved game played out, the totals with it, and its count of moves."""

    def __init__(
        self,
        archive: Archive,
        epoch: int,
        saved: SavedGame,
        resumed: "tuple[Game, Totals, int] | None" = None,
    ) -> None:
        self.archive = archive
        self.epoch = epoch
        self.last_number = 0
        self.previous: SavedGame | None = None  # finished or replaced, and can be reopened
        # By the name of the game, for every kind but the present one:
        self.last_setups: dict[str, bytes] = {}
        self.waiting: dict[str, bytes] = {}  # its share of the totals: see waiting.py
        self.tables: list[bytes] = []  # each is its names and then their styles, latest first
        self.won_at: int | None = None  # when a game of two or more last finished, if known
        if resumed:
            self.present = saved
            self.game, self.totals, self.move_count = resumed
        else:
            self.open(saved, saved.moves)

    @property
    def blank(self) -> bool:
        """Whether the present game could be dropped without anyone missing it."""
        return not self.present.moves.size and not self.present.number

    @property
    def under_way(self) -> bool:
        return not self.blank and not self.game.over

    @property
    def replaced(self) -> bool:
        """Whether a game that was under way can still be had back."""
        return self.blank and self.previous is not None and self.previous.replaced

    def setup_now(self) -> Setup:
        """The present game's, with its latecomers."""
        game = self.game
        return Setup(game.rules, game.players, game.computers, game.setup.real_dice)

    def tables_now(self) -> list[bytes]:
        """With the present one, once it has played. The same people in another order are one."""
        seats = self.game.players + self.game.computers
        if self.blank or len(self.game.players) < 2:
            return self.tables
        others = [table for table in self.tables if sorted(Reader(table).texts()) != sorted(seats)]
        return [pack(*seats)] + others[: _RECENT_TABLES - 1]

    def open(self, saved: SavedGame, moves: LongBytes) -> None:
        """Make this the present game, with these moves. If one is illegal, nothing changes."""
        setup = unpack_setup(saved.setup)
        game, count = new_game(setup), 0
        totals = saved.totals_before()
        for move in moves.moves():
            totals.play(game, move)
            count += 1
        saved.moves, saved.won_earlier = moves, saved.won_earlier and game.finished
        if saved.won_earlier:
            totals.tonight = NO_WINS
        self.present, self.game, self.totals, self.move_count = saved, game, totals, count

    def play(self, moves: bytes, time: "int | None") -> None:
        """All of the moves, or none."""
        played, turn = 0, self.game.turn
        try:
            for move in unpack_moves(moves):
                self.totals.play(self.game, move)
                played += 1
        except Exception:
            if played:
                self.open(self.present, self.present.moves)
            raise
        self.present.moves.add(moves)
        self.move_count += played
        self.present.dropped, self.present.correction = 0, ()
        if self.game.turn is not turn:
            if self.game.last_turn is not turn:  # by an early end, or by sitting out
                self.present.dropped = self.present.pad
            self.present.pad = 0
        if self.previous and (
            not self.game.setup.real_dice  # only a scorekeeper can undo back to the start
            or self.previous.moves.size + self.present.moves.size > _TWO_GAMES
        ):
            self.previous = None
        if self.game.over:
            self.file(time)

    def start(self, setup: bytes, time: "int | None") -> None:
        if self.under_way:
            self.file(time)
            self.present.replaced = True
        if not self.blank:
            self.previous = None if self.game.abandoned else self.present
        self.turn_to(SavedGame(setup, self.totals))

    def reopen(self) -> None:
        assert self.previous
        self.turn_to(self.previous)
        self.present.replaced, self.previous = False, None

    def turn_to(self, saved: SavedGame) -> None:
        """Leave the present game for another, and remember its table."""
        name, setup = self.game.rules.game, self.present.setup
        if len(self.game.players) > len(self.game.setup.players):
            setup = pack_setup(self.setup_now())
        self.tables = self.tables_now()
        self.open(saved, saved.moves)
        self.last_setups[name] = setup
        self.last_setups.pop(self.game.rules.game, None)

    def new_evening(self) -> None:
        self.totals.tonight = NO_WINS
        for saved in (self.present, self.previous):
            if saved:  # or an undo would bring the old tally back
                before = saved.totals_before()
                before.tonight = NO_WINS
                saved.before = LongBytes()
                saved.before.add(before.pack())  # a third of the size
                saved.won_earlier = saved is self.previous or self.game.finished

    def file(self, time: "int | None") -> None:
        """Add the present game to the archive."""
        saved, game, archive = self.present, self.game, self.archive
        if not saved.number:
            self.last_number += 1
            saved.epoch, saved.number, saved.time = self.epoch, self.last_number, time
        heading = record_writer.heading_of(saved.epoch, saved.setup)
        if len(game.players) == 1:
            archive.list_heading(heading)
        elif game.finished:
            self.won_at = time
        latecomers = len(game.players) - len(game.setup.players)
        fields = saved.number, saved.revision, saved.time, game.finished, game.totals
        front = record_writer.front_of(
            heading, archive.headings, *fields, move_bytes=saved.moves.size, latecomers=latecomers
        )
        archive.add(heading, front, saved.moves)
        saved.revision += 1
