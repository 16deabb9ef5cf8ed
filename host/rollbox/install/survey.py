"""What is on a board, and whether Rollbox can run there."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.install import remote
from rollbox.install.compiler import MPY_VERSION
from rollbox.install.images import MODELS, Model
from rollbox.install.slot import POINTER, SLOTS, VERSION_FILE

OLDEST_MICROPYTHON = (1, 24)
LEAST_HEAP = 200_000


class Stored(NamedTuple):
    size: int
    digest: str

    @classmethod
    def of(cls, content: bytes) -> "Stored":
        return cls(len(content), hashlib.sha256(content).hexdigest())


@dataclass(frozen=True)
class Survey:
    machine: str
    micropython: tuple[int, ...]
    mpy: int
    heap_bytes: int
    free_bytes: int
    has_data: bool
    """Whether a Rollbox has kept anything there."""
    active_slot: str | None
    files: Mapping[str, Stored]
    """main.py, its backups, and all that is in the slots."""
    rollbox: tuple[int, ...]
    """The version in the active slot. Empty if that does not say, as 1.0.0 does not."""

    @property
    def version(self) -> str:
        return dotted(self.micropython)

    @property
    def board(self) -> str:
        return self.machine.partition(" with ")[0]

    @property
    def chip(self) -> str:
        return self.machine.partition(" with ")[2][:6]  # without a package's letter, as in RP2350B

    @property
    def model(self) -> Model | None:
        """The one that its MicroPython was built for, which decides where its files are."""
        return next((model for model in MODELS.values() if model.machine == self.machine), None)

    @property
    def unfit(self) -> str | None:
        """Why Rollbox cannot run on this MicroPython, if it cannot."""
        found = f"The board's MicroPython, {self.version},"
        if self.micropython < OLDEST_MICROPYTHON:
            return f"{found} is older than the {dotted(OLDEST_MICROPYTHON)} that Rollbox needs."
        if self.mpy != MPY_VERSION:
            return f"{found} cannot load this version of Rollbox."
        if self.heap_bytes < LEAST_HEAP:
            return (
                f"{found} leaves {self.heap_bytes // 1000} KB of memory, "
                f"and Rollbox needs {LEAST_HEAP // 1000}."
            )
        return None

    def files_in(self, slot: str | None) -> dict[str, Stored]:
        return {
            path.partition("/")[2]: stored
            for path, stored in self.files.items()
            if path.startswith(f"{slot}/")
        }


def take_survey(port: str) -> Survey:
    """Stops the board's program. Refuses a chip that is not a Pico's."""
    said = list(remote.run(port, [f"survey({POINTER!r}, {SLOTS!r}, {VERSION_FILE!r})"]))
    if not said:
        raise remote.failure(port, "the board did not describe itself")
    facts = said[-1]
    survey = Survey(
        machine=facts["machine"],
        micropython=tuple(facts["micropython"]),
        mpy=facts["mpy"],
        heap_bytes=facts["heap"],
        free_bytes=facts["free"],
        has_data=facts["data"],
        active_slot=facts["active"],
        files={path: Stored(*stored) for path, stored in facts["files"].items()},
        rollbox=version_numbers(bytes(facts["rollbox"])),
    )
    if survey.chip not in {model.chip for model in MODELS.values()}:
        raise RollboxError(
            f"this board ({survey.machine}) cannot run Rollbox. "
            "Use a Pico, Pico W, Pico 2 or Pico 2 W."
        )
    return survey


def version_numbers(version: bytes) -> tuple[int, ...]:
    numbers = re.match(rb"(\d+)\.(\d+)\.(\d+)", version)
    return tuple(map(int, numbers.groups())) if numbers else ()


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
