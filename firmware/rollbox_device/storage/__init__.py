"""All that the device remembers. docs/internals/storage.md has the promises and the format.

When a method of Store returns, what it changed is on flash. Store has what play needs. The jobs of
the menus and the host are functions that take a Store, in modules that are loaded for the job.
"""

from rollbox_core import const
from rollbox_core.errors import Refused
from rollbox_core.game import Game, Setup
from rollbox_core.layout import SEGMENT
from rollbox_core.moves import END
from rollbox_core.packing import Reader, pack_move, pack_setup, unpack_setup
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.totals import NO_WINS, Totals, ranked
from rollbox_device.storage import files
from rollbox_device.storage.files import StoreError as StoreError
from rollbox_device.storage.log import MOVES, NEW_EVENING, PAD, START, Log
from rollbox_device.storage.sitting import Sitting

if False:  # types only
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from rollbox_core.advice import LineFinder
    from rollbox_core.long_bytes import LongBytes
    from rollbox_core.moves import Move
    from rollbox_core.settings import Settings

# Journal sizes at which a checkpoint is made: when there is time, and before the next move.
_IDLE_LIMIT = const(300)
_HARD_LIMIT = const(440)
_PAD_DELAY_MS = const(1500)  # so that a run of presses costs one write
_TOO_LONG = f"a game cannot have more than {MAX_MOVES} moves: end it, or start a new one"


class Store:
    """Opens, and if need be recovers, the folder `root`. `now` gives the time, or None.

    A throw needs little code. Any other job imports its module inside its method, so that the app
    can free that code afterwards.
    """

    def __init__(
        self,
        root: str,
        now: "Callable[[], int | None]",
        board_id: str = "",
        uptime_ms: "Callable[[], int]" = lambda: 0,
        before_long_replay: "Callable[[Settings], None] | None" = None,
    ) -> None:
        self.folder = files.Folder(root.rstrip("/"), board_id)
        self._uptime_ms = uptime_ms
        self.sitting = Sitting(now, uptime_ms)
        self.settings: Settings = {}
        self.reload(before_long_replay)

    def reload(self, before_long_replay: "Callable[[Settings], None] | None" = None) -> None:
        """Forget what is in memory, and believe the flash."""
        folder = self.folder
        folder.refusal, self._stalled = None, False
        self._pad_due: int | None = None
        try:
            from rollbox_device.storage import opening

            opening.open_folder(folder)
            self.settings = opening.read_settings(folder)
            warn = (lambda: before_long_replay(self.settings)) if before_long_replay else None
            log, whole = (None, False) if folder.refusal else opening.read_log(folder, warn)
            if not (log and whole):
                from rollbox_device.storage import epochs

                log = epochs.recover(folder, log)
        except OSError as error:
            from rollbox_device.storage import epochs

            folder.refusal = files.explain(error)
            self.settings = self.settings or opening.read_settings(folder)  # now the defaults
            log = epochs.blank_log(folder)
        except MemoryError:  # what is in memory may be ahead of the flash, and must not be built on
            folder.refusal = "the device ran short of memory: switch it off and on"
            raise
        self._log = log

    @property
    def refusal(self) -> "str | None":
        """Why the flash is being left alone, if it is."""
        return self.folder.refusal

    def take_damage(self) -> str:
        """What has been found damaged since this was last asked, if anything."""
        damage, self.folder.damage = self.folder.damage, ""
        return damage

    @property
    def log(self) -> Log:
        """For the rest of this package to read. Refused if the flash is being left alone."""
        if self.refusal:
            raise StoreError(self.refusal)
        return self._log

    # Every change is made inside `with store as log`. Passing it as a function instead would cost
    # two more of the chip's thirty levels of calls.

    def __enter__(self) -> Log:
        return self.log

    def __exit__(self, kind: object, error: "BaseException | None", trace: object) -> None:
        if error is None:
            self._stalled = False
        elif isinstance(error, Exception) and not isinstance(error, Refused):
            self.reload()  # memory may be ahead of the flash
            if isinstance(error, OSError):
                raise StoreError(files.explain(error))

    def has_chores(self) -> bool:
        due = self._log.position_due or self._log.journal_size > _IDLE_LIMIT
        return due and not (self._stalled or self.refusal)

    def step(self) -> bool:
        """Do a slice of what would delay a later throw or start. False if there was none."""
        if not self.has_chores():
            return False
        try:
            if self._log.position_due:
                from rollbox_device.storage import position

                position.save(self._log)
            else:
                from rollbox_device.storage import checkpoint

                checkpoint.make_half(self._log)
        except OSError:  # memory and flash still agree; the next write will report the trouble
            self._stalled = True
        return True

    def make_checkpoint(self) -> None:
        from rollbox_device.storage import checkpoint

        with self as log:
            checkpoint.make(log)

    # The present game

    @property
    def game(self) -> Game:
        return self._log.state.game

    @property
    def totals(self) -> Totals:
        return self._log.state.totals

    @property
    def move_count(self) -> int:
        return self._log.state.move_count

    def moves(self) -> "Iterator[Move]":
        return self._log.state.present.moves.moves()

    def packed_game(self) -> "tuple[bytes, LongBytes]":
        """The setup and the moves, as they are stored."""
        present = self._log.state.present
        return present.setup, present.moves

    def start(self, setup: Setup) -> None:
        """Begin a game. One of its kind under way is abandoned, and one of another put aside."""
        packed, name, state = pack_setup(setup), setup.rules.game, self._log.state
        begun = state.under_way or state.replaced or self.pad
        if (begun and name != state.game.rules.game) or name in state.waiting:
            self._switch(name, packed)
        else:
            self._record(START, b"" if packed == state.present.setup else packed)

    def play(self, *moves: "Move") -> None:
        """Make and save all of these moves, or none. There is always room for END."""
        if self.move_count + len(moves) > MAX_MOVES and moves != (END,):
            raise StoreError(_TOO_LONG)
        turn = self.game.turn
        if moves:
            self._record(MOVES, b"".join(map(pack_move, moves)))
        if self.game.turn is not turn:  # which emptied the pad, on flash too
            self._pad_due = None

    @property
    def pad(self) -> int:
        """The points keyed in for the turn in hand. The move that ends the turn clears them."""
        return self._log.state.present.pad

    @property
    def dropped(self) -> int:
        """What was on the pad when the latest move ended the game early, or its player sat out."""
        return self._log.state.present.dropped

    @property
    def correction(self) -> tuple[int, ...]:
        """An amount that is keyed in for an earlier entry, with what it is for. Or empty."""
        return self._log.state.present.correction

    def set_pad(self, points: int, correction: tuple[int, ...] = ()) -> None:
        """The one change that is not on flash at once: `save_pad` follows."""
        present = self._log.state.present
        if (points, correction) != (present.pad, present.correction) and self._pad_due is None:
            self._pad_due = self._uptime_ms() + _PAD_DELAY_MS
        present.pad, present.correction = points, correction

    def save_pad(self) -> None:
        """Call often. It writes only when that is due."""
        if self._pad_due is None or self._uptime_ms() < self._pad_due:
            return
        pads = self._log.state.present.pack_pads()
        try:
            self._record(PAD, pads)
        except StoreError:  # the turn's own save will report the trouble
            self._log.state.present.unpack_pads(pads)
        self._pad_due = None

    def _record(self, kind: int, body: bytes) -> None:
        with self as log:
            log.record(kind, body, self._before_play(log))
            self.sitting.after_play(log.state)

    def _before_play(self, log: Log) -> "int | None":
        """Returns the time that a game which ends is given."""
        if self.sitting.epoch != log.state.epoch:
            from rollbox_device.storage import checkpoint

            checkpoint.note_sitting(log)
            self.sitting.begin(log.state)
        if log.journal_size > _HARD_LIMIT:
            from rollbox_device.storage import checkpoint

            checkpoint.make(log)
        return self.sitting.before_play(log)

    def rewrite(
        self, moves: "Iterable[Move]", setup: "Setup | None" = None, pad: "int | None" = None
    ) -> None:
        """Replace the game's moves, and with them any setup or amount on the pad that is given.
        If the game has been archived, its next end makes a revision."""
        from rollbox_device.storage import corrections

        with self as log:
            corrections.rewrite(log, moves, setup, pad, self._before_play(log))
            self.sitting.after_play(log.state)

    @property
    def can_reopen(self) -> bool:
        return self._log.state.blank and self._log.state.previous is not None

    @property
    def replaced(self) -> bool:
        """Whether the game that can be reopened was still under way."""
        return self._log.state.replaced

    def reopen(self) -> None:
        """Go back to the game before this one, which has no move yet."""
        from rollbox_device.storage import corrections

        with self as log:
            corrections.reopen(log)

    # Other games and tables. A game is named as its kind is: "5000".

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple(sorted(self._log.state.waiting))

    def under_way(self, game: str) -> bool:
        """Whether starting a game of this kind would abandon one."""
        state = self._log.state
        return game in state.waiting or (state.under_way and game == state.game.rules.game)

    def moves_waiting(self, game: str) -> int:
        from rollbox_device.storage import waiting

        return waiting.rough_moves(self.log, game)

    def resume(self, game: str) -> None:
        """Take up a waiting game. The present one, if it is under way, waits in its turn."""
        self._switch(game, b"")

    def _switch(self, game: str, setup: bytes) -> None:
        from rollbox_device.storage import waiting

        with self as log:
            waiting.switch(log, game, setup, self._before_play(log))
            self.sitting.after_play(log.state)

    def last_setup(self, game: str) -> "Setup | None":
        """That of the latest game of this kind, latecomers included."""
        state = self._log.state
        if game == state.game.rules.game:
            return state.setup_now()
        return unpack_setup(state.last_setups[game]) if game in state.last_setups else None

    def recent_tables(self) -> "list[tuple[list[str], list[str]]]":
        """The players and the computers' styles of the last few tables, latest first."""
        tables = [Reader(table).texts() for table in self._log.state.tables_now()]
        return [(seats[: len(seats) // 2], seats[len(seats) // 2 :]) for seats in tables]

    # The evening

    @property
    def tonight(self) -> "list[tuple[str, int]]":
        """Each winner and their wins, the most first."""
        state = self._log.state
        return [] if self.sitting.evening_is_over(state) else ranked(state.totals.tonight)

    @property
    def evening_in_doubt(self) -> bool:
        """Whether the tally is from before a power-off that no clock can measure."""
        return bool(self.tonight) and self.sitting.since_last_win(self._log.state) is None

    def settle_evening(self, goes_on: bool) -> None:
        if goes_on and self.tonight:
            self.sitting.evening_seen_at = self.sitting.uptime()
        elif self.totals.tonight != NO_WINS:
            self._record(NEW_EVENING, b"")

    # The other files

    @property
    def roster(self) -> list[str]:
        """Read from flash each time."""
        return Reader(self.folder.load("preferences")).texts()[1:]

    def set_roster(self, names: "Sequence[str]") -> None:
        from rollbox_device.storage import preferences

        preferences.save(self, {}, names)

    def change_settings(self, changes: "Settings") -> None:
        from rollbox_device.storage import preferences

        preferences.save(self, changes, self.roster)

    def table(self, key: str) -> "LineFinder | None":
        """The advice table for this scoring key, if one has been saved."""
        from rollbox_device.storage import saved_rules

        return saved_rules.line_finder(self.folder, key)

    def crashes(self) -> list[str]:
        """The latest few in the crash log, oldest first."""
        return Reader(self.folder.load("crashes")).texts()

    # The games that are over

    @property
    def unsynced(self) -> int:
        """How many games have ended since the last complete sync."""
        archive = self._log.state.archive
        return archive.games - archive.synced_games

    @property
    def space_low(self) -> bool:
        """Whether unsynced games fill three quarters of the space that is sure to hold them."""
        archive = self._log.state.archive
        return 4 * (archive.end - archive.synced_end) > 3 * (archive.room - 1) * SEGMENT

    def erase_stats(self) -> None:
        from rollbox_device.storage import epochs

        with self as log:
            epochs.erase(log)
