"""The one loop. Buttons, screen, sound and USB each get a short step, and none of them waits."""

import sys

from micropython import const

from rollbox_core.errors import Refused
from rollbox_device.heap import collect, collect_for_speed
from rollbox_device.ui import CORRECTION, GAME
from rollbox_device.ui.canvas import forget_texts
from rollbox_device.ui.shell import Shell

if False:  # types only
    from types import ModuleType

    from rollbox_device.board import Board
    from rollbox_device.entropy import Dice
    from rollbox_device.heap import LoadedCode
    from rollbox_device.link import Link
    from rollbox_device.storage import Store

_PACKAGE = const("rollbox_device.")
_SETTLING_MS = const(3)
_IDLE_STEP_MS = const(100)
_FRESH_PRESS_MS = const(15)  # one that is seen any later may be about to end
_CHORES_AFTER_MS = const(250)  # of quiet, so that a chore seldom delays the answer to a press


class App:
    def __init__(self, board: "Board", store: "Store", dice: "Dice", code: "LoadedCode") -> None:
        self._board, self._code = board, code
        self._shell = Shell(board, store, dice)
        self.context = self._shell.context
        self._link: Link | None = None  # until a host speaks
        self._users: list[object] = []
        self._busy_at = 0
        self._tidy = False

    def run(self, first_part: str) -> None:
        board, shell, context = self._board, self._shell, self.context
        context.wanted = first_part
        self._change_over()
        if context.store.refusal:
            context.notify("Cannot save", context.store.refusal)
        shell.show()  # so that the panel is filled with the picture as it is set up
        context.display.step(board.clock.ms())
        while True:
            self._change_over()
            finger_rests = False
            for button, down, ms_ago in board.buttons.changes():
                shell.on_button(button, down, ms_ago)
                self._change_over()
                finger_rests = down and ms_ago < _FRESH_PRESS_MS
            now, modules = board.clock.ms(), len(sys.modules)
            shell.step(now)
            context.store.save_pad()
            self._change_over()
            # What a step borrowed goes at once: hurrying computers leave no quiet moment.
            if len(sys.modules) > modules or self._users != self._code_users():
                self._free_code()
            if finger_rests:  # so that no collection falls on its release
                collect_for_speed()
            soon = _SETTLING_MS if board.buttons.unsettled else shell.next_step_ms
            if self._serve_host():
                self._busy_at, self._tidy = now, False
            elif soon:
                self._busy_at, self._tidy = now, False
                board.sleep(soon)
            elif context.dice.step() or self._do_chore(now):
                continue
            else:
                board.sleep(_IDLE_STEP_MS)

    def _serve_host(self) -> bool:
        if not self._link:
            if not self._board.usb.has_input:
                return False
            self._make_room()
            self._code.load_for_good(_PACKAGE + "link")
            link = _imported("link")
            self._link = link.Link(self._board, self._shell, self._free_code, self._make_room)
        return self._link.step()

    def _change_over(self) -> None:
        """Replace every screen, if that is wanted. It is done here, and not by the screen that
        asks, so that its code can be freed and so that imports start from a shallow stack."""
        context = self.context
        if not context.wanted:
            return
        name, context.wanted = context.wanted, ""
        context.screens.clear()  # a stale pointer to a replaced list would keep its screens alive
        context.game = None
        refusal = self._change_game()
        if name == GAME and context.store.correction:  # it was being keyed in when the power went
            name = CORRECTION
        self._make_room()
        screen = _imported(name).first_screen(context)
        self._code.keep_for([screen] + self._users)  # before opening it borrows any more code
        collect()  # or its first picture would be strewn over all that the import has left
        context.open(screen)
        if refusal:
            context.notify("Not done", refusal)
        if damage := context.store.take_damage():
            context.notify("Damaged memory", damage)

    def _change_game(self) -> str:
        """If a screen asked for that. Returns why not, if it was refused."""
        change, self.context.change_of_game = self.context.change_of_game, None
        try:
            if change:
                self._make_room()
                change()
        except Refused as refusal:
            return str(refusal)
        return ""

    def _make_room(self) -> None:
        """Before an import, or its pieces would land among garbage and fragment the heap."""
        self._free_code()
        forget_texts()
        collect()

    def _code_users(self) -> list[object]:
        users: list[object] = list(self.context.screens)
        if self._link:
            users += self._link.groups
        return users

    def _free_code(self) -> None:
        self._users = self._code_users()
        self._code.keep_for(self._users)

    def _do_chore(self, now: int) -> bool:
        if self._tidy or now - self._busy_at < _CHORES_AFTER_MS:
            return False
        if not self.context.store.step():
            self._free_code()
            collect_for_speed()
            self._tidy = True
        return True


def _imported(part: str) -> "ModuleType":
    __import__(_PACKAGE + part)
    return sys.modules[_PACKAGE + part]
