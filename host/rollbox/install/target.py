"""Which board to install on, and finding it again when it has restarted."""

from collections.abc import Callable
from time import sleep
from typing import TypeVar

from rollbox.base.errors import RollboxError
from rollbox.device import discovery
from rollbox.device.transport import timeout_scale
from rollbox.install import bootsel
from rollbox.install.bootsel import Drive

_Found = TypeVar("_Found")

RESTART_SECONDS = 30
_POLL_SECONDS = 0.5
_OPEN_THE_DRIVE = "If a drive named RPI-RP2 or RP2350 is listed among your files, open it."


def choose(port: str | None, has_image: bool) -> str | Drive:
    """A board in BOOTSEL mode comes first, unless a port is named and no image is given."""
    if port == discovery.SIM:
        raise RollboxError("the virtual device always runs this version. Install on a real board.")
    drives = bootsel.drives() if has_image or not port else []
    if len(drives) > 1:
        raise RollboxError("several boards are in BOOTSEL mode. Unplug all but one.")
    if drives:
        return drives[0]
    ports = [port] if port else port_names()
    if len(ports) > 1:
        raise discovery.several_found("Picos", ports)
    if not ports:
        raise RollboxError(
            "no Pico found. Plug it in with a cable that carries data (many only charge). "
            f"For a new Pico, hold its BOOTSEL button down while you do. {_OPEN_THE_DRIVE}"
        )
    return ports[0]


def port_names() -> list[str]:
    return [found.name for found in discovery.pico_ports()]


def await_drive(others: list[Drive], chip: str) -> Drive:
    drive = _await_new(lambda: [each for each in bootsel.drives() if each.chip == chip], others)
    if not drive:
        raise RollboxError(
            "the board did not come back as a drive, so its MicroPython is as it was. "
            f"{_OPEN_THE_DRIVE} Then install again."
        )
    return drive


def await_port(others: list[str], copy_error: OSError | None) -> str:
    if port := _await_new(port_names, others):
        return port
    if copy_error:
        raise RollboxError(
            f"the copy failed ({copy_error.strerror or copy_error}). Unplug the board, plug it in "
            "with BOOTSEL held down, and install again."
        )
    raise RollboxError(
        "the board did not come back with MicroPython. Unplug it, plug it in and install again."
    )


def _await_new(listing: Callable[[], list[_Found]], known: list[_Found]) -> _Found | None:
    for _ in range(round(RESTART_SECONDS / _POLL_SECONDS)):
        appeared = [found for found in listing() if found not in known]
        # Also after it has appeared: the system takes a moment to set its permissions.
        sleep(_POLL_SECONDS * timeout_scale())
        if appeared:
            return appeared[0]
    return None
