"""Puts the stand-ins in place of the Pico's modules, then does what a Pico does at power-up."""

import _thread
import builtins
import hashlib
import sys
import time

from rollbox.virtual.guest import clock, machine, usb
from rollbox.virtual.guest.world import world

if False:  # types only
    from collections.abc import Callable
    from typing import Any

_HUNG_SECONDS = 30


class Overlay:
    """A module with some of its names replaced."""

    def __init__(self, beneath: object, **names: object) -> None:
        self._beneath = beneath
        for name, value in names.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._beneath, name)


def byte_source(seed: str) -> "Callable[[int], bytes]":
    """Random-looking bytes that depend on the seed alone, on either interpreter."""
    state = seed.encode()

    def take(count: int) -> bytes:
        nonlocal state
        blocks = []
        for _ in range(0, count, 32):
            state = hashlib.sha256(state).digest()
            blocks.append(state)
        return b"".join(blocks)[:count]

    return take


def boot(
    interpreter: str,
    os: object,
    open_file: "Callable[..., Any]",
    print_exception: "Callable[[BaseException, Any], None]",
) -> None:
    """Run main.py and then the REPL, until the power goes."""
    main, firmware = world.ask("code")
    with open_file(main) as file:
        code = compile(file.read(), main, "exec")
    sys.path.insert(0, firmware)
    _thread.start_new_thread(_halt_when_hung, ())

    def open_on_flash(path: str, mode: str = "r") -> "Any":
        file = open_file(path, mode)
        return _CorruptingFile(file) if world.flash_corrupts and mode not in ("r", "rb") else file

    def print_to_usb(*values: object, sep: str = " ", end: str = "\n", file: "Any" = None) -> None:
        (file or usb.stdout).write(sep.join([str(value) for value in values]) + end)

    board = f"Virtual Pico on {interpreter}: Raspberry Pi Pico with RP2040"
    modules: dict[str, Any] = sys.modules
    modules.update(
        machine=machine,
        time=clock,
        select=usb,
        micropython=Overlay(__import__("micropython"), kbd_intr=usb.stdin.kbd_intr),
        os=Overlay(os, urandom=byte_source(f"urandom {world.ask('seed')}")),
        sys=Overlay(
            sys,
            stdin=usb.stdin,
            stdout=usb.stdout,
            implementation=Overlay(sys.implementation, _machine=board),
            print_exception=print_exception,
        ),
    )
    for name, function in (("open", open_on_flash), ("print", print_to_usb)):
        setattr(builtins, name, function)

    try:
        exec(code, {"__name__": "__main__"})
    except (Exception, KeyboardInterrupt) as error:
        print_exception(error, None)
    _repl(board)


def _repl(board: str) -> None:
    """Prompts, echoes and restarts on Ctrl-D as the real one does, but executes nothing.

    This process has the user's files within reach, and its USB may be served on a socket.
    """
    banner = f'MicroPython; {board}\nType "help()" for more information.\n>>> '
    reply = banner
    while True:
        try:
            usb.stdout.write(reply)
            key = usb.stdin.read(1)[0]
        except KeyboardInterrupt:
            key = 0x0D
        if key == 0x04:
            usb.stdout.write("\nMPY: soft reboot\n")
            machine.reset()
        replies = {0x02: "\n" + banner, 0x0D: "\n>>> "}
        reply = replies.get(key, chr(key) if 0x20 <= key < 0x7F else "")


class _CorruptingFile(Overlay):
    """Stores one wrong bit in every write and, like the real flash, reports nothing."""

    def write(self, data: bytes | str) -> int:
        if data:
            middle = len(data) // 2
            if isinstance(data, str):
                data = data[:middle] + chr(ord(data[middle]) ^ 1) + data[middle + 1 :]
            else:
                data = bytes(data[:middle]) + bytes([data[middle] ^ 1]) + bytes(data[middle + 1 :])
        return int(self.__getattr__("write")(data))

    def __enter__(self) -> "_CorruptingFile":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _halt_when_hung() -> None:
    """A loop that never looks at a clock would hang the bench, and outlive it too."""
    seen, seconds = -1, 0
    while seconds < _HUNG_SECONDS:
        time.sleep(1)
        seconds = seconds + 1 if world.now == seen and not world.waiting_for_bench else 0
        seen = world.now
    world.fail(f"the firmware ran for {_HUNG_SECONDS} s without looking at a clock")
