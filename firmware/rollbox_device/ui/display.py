"""Keeps the panel lit as it should be: dim and then blank when idle, and blinking if it is gone.

A blank panel looks switched off. So on batteries it shows a reminder now and then instead.
"""

from micropython import const

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.settings import Settings
    from rollbox_device.board import Board

DIM_AFTER_MS = 60_000
BLANK_AFTER_MS = 300_000
_CHECK_EVERY_MS = const(500)
_CONTRAST = const((1, 12, 48, 112, 180, 255))  # dimmed, then brightness 1 to 5
_REMIND_EVERY_MS = const(8000)
_REMIND_FOR_MS = const(2000)
_CHIRP_EVERY_MS = const(900_000)
_MOST_CHIRPS = const(4)  # it must not keep a house awake


class Display:
    def __init__(self, board: "Board", play: "Callable[[str], None]") -> None:
        self.blank = False  # the game cannot be seen
        self.left_on = False  # blank, and on batteries
        self._board, self._play = board, play
        self._brightness = 1
        self._used_at = board.clock.ms()
        self._check_at = self._chirps = 0

    def apply(self, settings: "Settings") -> None:
        self._board.wire(settings)
        self._board.panel.configure(settings["panel"], settings["flip"])
        self._brightness = settings["brightness"]
        self._check_at = 0

    def wake(self, now: int) -> None:
        self._used_at, self._chirps = now, 0

    def step(self, now: int) -> bool:
        """True if the picture has to be drawn again."""
        panel, battery, idle = self._board.panel, self._board.battery, now - self._used_at
        bars, left_on = battery.bars, self.left_on
        battery.step(now)
        self.blank = idle >= BLANK_AFTER_MS
        self.left_on = self.blank and battery.bars is not None
        lit = not self.blank or (self.left_on and idle % _REMIND_EVERY_MS < _REMIND_FOR_MS)
        level = self._brightness if idle < DIM_AFTER_MS else 0
        panel.set_contrast(_CONTRAST[level] if lit else 0)
        if self.left_on and self._chirps < idle // _CHIRP_EVERY_MS <= _MOST_CHIRPS:
            self._chirps = idle // _CHIRP_EVERY_MS
            self._play("left on")
        if now >= self._check_at:
            self._check_at = now + _CHECK_EVERY_MS
            panel.check()
        # With no panel at all: two short blinks every two seconds.
        self._board.led.light(not panel.address and now % 2000 // 150 in (0, 2))
        return bars != battery.bars or left_on != self.left_on
