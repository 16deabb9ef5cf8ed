"""A copy of the game that a device is playing, kept up to date with as little traffic as can be."""

from collections.abc import Callable

from rollbox.device.client import Client
from rollbox_core.game import Game
from rollbox_core.moves import Faces
from rollbox_core.packing import unpack_moves, unpack_setup
from rollbox_core.replay import replay


class Mirror:
    def __init__(self) -> None:
        self.unsynced = 0
        """How many games the device had to sync, at the latest change."""
        self.keep: Faces = ()
        """The dice that the device has selected of the throw on offer."""
        self.pad = 0
        self.rewritten = False
        """Whether the latest change was no mere move, but an undo, a correction or another game."""
        self._packed = b""
        self._shown: list[int] = []
        self._game: Game | None = None

    def next_change(
        self, client: Client, seconds: float, give_up: Callable[[], bool] = lambda: False
    ) -> Game | None:
        """The game, as soon as it, the keep or the pad changes. None if the wait ends first."""
        self.rewritten = False
        while piece := client.watch_game(self._packed, self._shown, seconds, give_up):
            if piece.data:
                self.rewritten |= not piece.offset
                self._packed = self._packed[: piece.offset] + piece.data
                self._game, self.keep = None, ()
            if len(self._packed) < piece.size:
                continue
            self.unsynced, self._shown = piece.unsynced, piece.shown
            self.pad, *keep = piece.shown
            self.keep = tuple(keep) or self.keep  # it stands while the menu hides the dice
            if not self._game:
                setup, moves = self._packed[: piece.setup], self._packed[piece.setup :]
                self._game = replay(unpack_setup(setup), unpack_moves(moves))
            return self._game
        return None
