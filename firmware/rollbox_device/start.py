"""Runs the app, and runs it again after a crash. Only Ctrl-C leaves for the REPL."""

import io
import sys

from micropython import const

from rollbox_device.heap import LoadedCode, collect

if False:  # types only
    from rollbox_core.settings import Settings
    from rollbox_device.board import Board
    from rollbox_device.storage import Store

_DATA = const("data")
_TROUBLE = const("menus.trouble")
_SOON_MS = const(5000)  # a crash this soon after a start may come again by itself
_WARY_AFTER = const(2)  # such crashes in a row, after which the game is not resumed unasked


def run() -> None:
    collect()
    # isort: off
    # Innermost first, since each level of nested import takes a tenth of the stack.
    from rollbox_core import games, totals  # noqa: F401
    from rollbox_device.storage import files
    from rollbox_device.board import Board
    from rollbox_device.entropy import Dice
    from rollbox_device.ui import GAME
    from rollbox_device.app import App
    # isort: on

    code = LoadedCode()
    board = Board(files.writing)
    dice = Dice(board.noise)
    crashes_in_a_row = 0
    while True:
        store = _open_store(board)
        started, app = board.clock.ms(), None
        try:
            app = App(board, store, dice, code)
            app.run(_TROUBLE if crashes_in_a_row >= _WARY_AFTER else GAME)
        except Exception as error:
            soon = board.clock.since(started) < _SOON_MS
            by_itself = soon and not (app and app.context.pressed)
            crashes_in_a_row = crashes_in_a_row + 1 if soon else 1
            del app, store  # the crash may have been a lack of memory
            code.keep_for([])
            _log(error)
            if by_itself and crashes_in_a_row > _WARY_AFTER:
                raise  # The REPL is better than a loop: `rollbox install` works from there.
        finally:
            board.buzzer.tone(0)


def _open_store(board: "Board") -> "Store":
    from rollbox_device.storage import Store

    def ask_for_patience(settings: "Settings") -> None:
        from rollbox_device.ui.working import light_up

        light_up(board, settings)

    collect()  # or the store's objects would be strewn over the top of the heap
    return Store(_DATA, board.clock.now, board.unique_id, board.clock.ms, ask_for_patience)


def _log(error: Exception) -> None:
    """With a folder of its own, since the store may be what has failed."""
    collect()
    from rollbox_device.storage import crashes, files

    trace = io.StringIO()
    sys.print_exception(error, trace)
    # The installed code has no line numbers, and MicroPython then gives 1 for each.
    crashes.log(files.Folder(_DATA), trace.getvalue().replace(", line 1,", ","), restart=True)
