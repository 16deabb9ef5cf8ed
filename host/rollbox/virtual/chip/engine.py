"""Drives adapter.mjs, and answers its calls on the flash and the oscillator."""

import json
import shutil
import subprocess
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.install import uf2
from rollbox.install.slot import installed_files
from rollbox.virtual.chip import filesystem, parts
from rollbox.virtual.chip.flash import Flash, Operation
from rollbox.virtual.engine import Board, Erase, Event, Inputs, event_of

PICO_W_HEAP = 200_000
"""The heap that the firmware may count on: a little less than a Pico W has under 1.28."""

_ADAPTER = Path(__file__).with_name("adapter.mjs")


class ChipEngine:
    """An Engine. On a flash folder that it has not seen before, the firmware is installed."""

    def __init__(
        self, board: Board, heap_bytes: int | None = None, image: str | None = None
    ) -> None:
        """`image` is as for `parts.image`. With `heap_bytes`, the heap is cut to that size."""
        self.now_us = 0
        self.idle_us = 0
        """How much of `now_us` the CPU slept through. Waiting on I2C or flash counts as busy."""
        self.stack_bytes = 0
        """The deepest that the stack has been at a call."""
        self._board = board
        self._image_path = filesystem.image_path(board.flash)

        uf2_path, model = parts.image(image).path, parts.image(image).model
        self._files_start = model.files_start
        node, emulator = shutil.which("node"), parts.emulator(model.chip)
        if not (node and all(map(Path.exists, (emulator, parts.BOOT_ROM, uf2_path)))):
            raise RollboxError("the emulated chip is not set up. Run `make test-chip`.")
        program = uf2.load(uf2_path, model.chip).program()
        if not self._image_path.exists():
            filesystem.write_files(board.flash, installed_files(), image)
        self.flash = Flash(self._image_path.read_bytes(), Random(board.seed))
        if len(self.flash.image) != model.files_size:
            raise RollboxError(f"{self._image_path} is the flash of another board than {uf2_path}.")

        self._node = subprocess.Popen(
            [node, _ADAPTER, model.chip.lower(), emulator, parts.BOOT_ROM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        whole = program.ljust(model.files_start, b"\xff") + self.flash.image
        setup = {"uniqueId": [*board.unique_id], "hasRadio": model.has_radio}
        self._tell(setup | {"flash": _text(whole), "heapBytes": heap_bytes})

    def run(self, until_us: int, inputs: Inputs, usb: bytes, stop_on_usb: bool) -> list[Event]:
        order = {"untilMicros": until_us, "inputs": _plain(inputs), "stopOnUsb": stop_on_usb}
        kind, *details = self._tell(order | {"usb": _text(usb)})
        events: list[Event] = []
        while kind != "ran":
            answer: object
            if kind == "noise":
                answer = [*self._board.noise()]
            elif kind == "write_clock":
                self._board.bus.write_clock(details[0], bytes(details[1]))
                answer = None
            elif kind == "read_clock":
                answer = [*self._board.bus.read_clock(*details)]
            elif kind == "drive":
                answer = self._board.bus.drive(*details)
            else:
                operation = self._operation(kind, *details)
                events += [Erase(operation.start_us)] * operation.erases
                answer = self._change_flash(operation, inputs.flash_corrupts)
            kind, *details = self._tell(answer)
        self.now_us, reported, self.idle_us, self.stack_bytes = details
        events += [event_of(kind, at_us, rest, b64decode) for kind, at_us, *rest in reported]
        return sorted(events, key=lambda event: event.at_us)

    def power_off(self) -> None:
        self._node.kill()
        with suppress(OSError):
            self._node.communicate()
        self.flash.cut_power(self.now_us)
        write_file(self._image_path, bytes(self.flash.image))

    def _operation(self, kind: str, at_us: int, address: int, argument: Any) -> Operation:
        if address < self._files_start:
            raise RollboxError("this image does not keep its files where its board's others do.")
        erases = kind == "erase"
        data = b"\xff" * argument if erases else b64decode(argument)
        return Operation(at_us, address - self._files_start, data, erases)

    def _change_flash(self, operation: Operation, corrupts: bool) -> dict[str, object]:
        changes = [
            (self._files_start + span.start, _text(self.flash.image[span]))
            for span in self.flash.perform(operation, corrupts)
        ]
        return {"changes": changes, "micros": operation.end_us - operation.start_us}

    def _tell(self, message: object) -> Any:
        """Send the adapter a line, and return its next."""
        assert self._node.stdin and self._node.stdout
        with suppress(OSError):
            self._node.stdin.write(json.dumps(message).encode() + b"\n")
            self._node.stdin.flush()
        line = self._node.stdout.readline()
        if not line:
            raise RollboxError("the emulated chip has stopped. Node.js gave its reason on stderr.")
        return json.loads(line)


def _plain(value: Any) -> object:
    """For JSON: a named tuple becomes an object, and a set or bytes a list."""
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    if isinstance(value, tuple | frozenset | bytes):
        return [_plain(item) for item in value]
    return value


def _text(data: bytes | bytearray) -> str:
    return b64encode(data).decode()
