"""The two engines that run the firmware's source on a desktop interpreter, beneath guest/."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.paths import firmware_dir
from rollbox.virtual.engine import Board, Event, Inputs, Reset, event_of
from rollbox.virtual.guest import nor

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_OWN_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def find_micropython() -> Path | None:
    """MicroPython's Unix port: from PATH, or the one that `make test` puts in a checkout."""
    checkout = firmware_dir().parent / ".tools" / "micropython" / "bin"
    found = shutil.which("micropython") or shutil.which("micropython", path=checkout)
    return Path(found).absolute() if found else None


def start_cpython(board: Board) -> "InterpreterEngine":
    files = board.flash / "files"
    files.mkdir(exist_ok=True)
    return InterpreterEngine(board, [sys.executable, "-I", "-S"], "on_cpython", files)


def start_micropython(board: Board) -> "InterpreterEngine":
    micropython = find_micropython()
    if micropython is None:
        raise RollboxError(
            "micropython is not on PATH. Install MicroPython's Unix port, or use --engine cpython."
        )
    image, size = board.flash / "littlefs.bin", nor.PICO_SECTORS * nor.SECTOR
    with image.open("ab") as file:
        file.write(b"\xff" * (size - file.tell()))
    return InterpreterEngine(board, [str(micropython)], "on_micropython", board.flash)


class InterpreterEngine:
    """The bench's end of the pipe to guest/world.py. A reset is a new process."""

    def __init__(self, board: Board, interpreter: Sequence[str], guest: str, folder: Path) -> None:
        self.now_us = 0
        self._board, self._folder = board, folder
        host = json.dumps(str(Path(__file__).parents[2]), ensure_ascii=False)
        self._command = [
            *interpreter,
            "-c",
            f"import sys; sys.path.append({host}); "
            f"from rollbox.virtual.guest.{guest} import main; main()",
        ]
        self._boot()

    def run(self, until_us: int, inputs: Inputs, usb: bytes, stop_on_usb: bool) -> list[Event]:
        events: list[Event] = []
        while True:
            until = until_us - self._booted_us
            self._send([until, stop_on_usb, usb.hex(), sorted(inputs.grounded), *inputs[1:]])
            if self._listen(events) == "pause":
                return events
            events.append(Reset(self.now_us))
            self.power_off()
            self._boot()
            usb = b""

    def power_off(self) -> None:
        self._process.kill()
        self._process.wait()
        for stream in (self._to_guest, self._from_guest, self._errors):
            with suppress(OSError):
                stream.close()

    def _boot(self) -> None:
        self._booted_us = self.now_us
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (power_off closes it)
        self._process = subprocess.Popen(
            self._command,
            cwd=self._folder,
            env=os.environ | {"MICROPYPATH": ".frozen"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            # A Ctrl-C at the terminal is for the bench. The guest ends when its pipe closes.
            start_new_session=True,
            creationflags=_OWN_GROUP_ON_WINDOWS,
        )
        assert self._process.stdin and self._process.stdout
        self._to_guest, self._from_guest = self._process.stdin, self._process.stdout
        self._listen([])

    def _listen(self, events: list[Event]) -> str:
        """Gather events and answer questions until the guest stops, to "pause" or to "reset"."""
        while True:
            line = self._from_guest.readline()
            if not line.startswith(b"["):
                raise self._failure(line)
            for kind, at_us, *details in json.loads(line):
                self.now_us = now = self._booted_us + at_us
                match kind:
                    case "i2c" | "usb" | "led" | "tone" | "erase":
                        events.append(event_of(kind, now, details, bytes.fromhex))
                    case "write_clock":
                        self._board.bus.write_clock(now, bytes.fromhex(details[0]))
                    case "read_clock":
                        self._send(self._board.bus.read_clock(now, *details).hex())
                    case "drive":
                        self._send(self._board.bus.drive(*details))
                    case "noise":
                        self._send(self._board.noise().translate(_DIGITS).decode())
                    case "unique_id":
                        self._send(self._board.unique_id.hex())
                    case "seed":
                        self._send(f"{self._board.seed} {self._booted_us}")
                    case "code":
                        self._send([str(self._board.main), str(firmware_dir())])
                    case _:
                        return str(kind)

    def _send(self, message: object) -> None:
        data = json.dumps(message, ensure_ascii=False).encode()
        with suppress(OSError):  # A dead guest is reported when its answer does not come.
            self._to_guest.write(b"%08d%s" % (len(data), data))
            self._to_guest.flush()

    def _failure(self, stray_output: bytes) -> RollboxError:
        self._process.kill()
        self._errors.seek(0)
        output = (stray_output + self._from_guest.read() + self._errors.read()).decode(
            errors="replace"
        )
        self.power_off()
        reason = output.strip().splitlines()[-1] if output.strip() else "its process was ended"
        error = RollboxError(f"the virtual device stopped: {reason}. Start it again.")
        error.add_note(output)
        return error
