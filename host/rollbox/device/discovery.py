"""Serial ports that may be a Rollbox: listing them and opening them."""

import errno
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from rollbox.base.errors import RollboxError
from rollbox.device.transport import READ_SECONDS, Stream, timeout_scale

SIM = "sim"
STAND_INS: dict[str, Callable[[], Stream]] = {}  # how to open each port that is no serial port
# Every Pico that runs MicroPython has this id, so only a handshake tells a Rollbox from the rest.
PICO_USB_ID = (0x2E8A, 0x0005)
UDEV_RULE = Path(__file__).with_name("70-rollbox.rules")
_WRITE_SECONDS = 3
_WINDOWS_NOT_FUNCTIONING = ", 31)"


class Unavailable(RollboxError):
    """Why a port cannot be used. `state` is the word that `rollbox devices` shows for it."""

    def __init__(self, state: str, message: str, *, to_type: str = "") -> None:
        super().__init__(message, to_type=to_type)
        self.state = state


@dataclass(frozen=True, order=True)
class PicoPort:
    name: str
    serial_number: str | None


def pico_ports() -> list[PicoPort]:
    """The attached Picos that run MicroPython. No port is opened."""
    return sorted(
        PicoPort(port.device, port.serial_number)
        for port in comports()
        if (port.vid, port.pid) == PICO_USB_ID
    )


def none_found() -> RollboxError:
    return RollboxError(
        "no Rollbox found. Plug it in with a cable that carries data (many only charge).",
        to_type="Run `rollbox install` for a new Pico, or use --port sim for the virtual device.",
    )


def several_found(kind: str, ports: list[str]) -> RollboxError:
    return RollboxError(
        f"several {kind} are attached ({', '.join(ports)}).", to_type="Choose with --port."
    )


def open_port(port: str) -> Stream:
    """Open a serial port, a pyserial URL or the virtual device, for this program alone."""
    if port in STAND_INS:
        return STAND_INS[port]()
    scale = timeout_scale()
    try:
        stream: Stream = serial.serial_for_url(
            port,
            baudrate=115200,
            timeout=READ_SECONDS * scale,
            write_timeout=_WRITE_SECONDS * scale,
            exclusive=True,
        )
    except (OSError, ValueError) as error:
        raise _why_not_open(port, error) from error
    return stream


def _why_not_open(port: str, error: Exception) -> Unavailable:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives only text, in the user's language, which ends with the system's
    # error number. Both a port in use and a device that has hung are a PermissionError there.
    if str(error).endswith(_WINDOWS_NOT_FUNCTIONING):
        return Unavailable(
            "unreachable", f"{port} is not working. Unplug the board, plug it in and try again."
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return Unavailable(
            "busy",
            f"{port} is busy. Close the program that has it open "
            "(Thonny, mpremote, a serial monitor or another rollbox) and try again.",
        )
    if code in (errno.EACCES, errno.EPERM):
        fix = (
            f'Run `sudo cp "{UDEV_RULE}" /etc/udev/rules.d/`, then unplug and replug the board.'
            if sys.platform == "linux"
            else "Give your account read and write access to it."
        )
        return Unavailable("denied", f"permission denied for {port}. {fix}")
    cause = error.__context__ or error
    reason = getattr(cause, "strerror", None) or str(cause)
    return Unavailable(
        "unreachable",
        f"cannot open {port}: {reason.rstrip('.')}. Unplug the board and plug it in again.",
        to_type="`rollbox devices` lists the attached boards.",
    )
