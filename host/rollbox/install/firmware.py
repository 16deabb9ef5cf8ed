"""Puts the firmware on a board that has MicroPython.

Only the idle slot is written to, and what runs at power-up changes in a single rename: of
active_slot in an update, of main.py in a first installation. data/ is never opened.
"""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from itertools import count

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note, progress
from rollbox.device import discovery, repl
from rollbox.device.client import Client, Hello
from rollbox.device.transport import LinkLost
from rollbox.install import remote, slot
from rollbox.install.survey import Stored, Survey, dotted, version_numbers
from rollbox_core import __version__

START_SECONDS = 10  # for each of three tries: new firmware first replays the game under way
_LINE_BYTES = 1536
_SCRIPT_BYTES = 8 * _LINE_BYTES  # the board compiles a script whole, in its heap
_SPARE_BLOCKS = 2  # for main.py, and for littlefs to rewrite a block


def write(port: str, survey: Survey, old_main: str | None) -> bool:
    """False if the board has it already. Another program's main.py is kept as `old_main`."""
    if survey.unfit:
        raise RollboxError(
            f"Rollbox was not installed. {survey.unfit} Install again with another MicroPython."
        )
    firmware = slot.slot_files()
    if _is_current(survey, firmware):
        return False
    _warn(survey)
    idle = _idle_slot(survey)
    _check_room(survey, idle, firmware, old_main)

    scripts = [f"empty({idle!r})"]
    for name, content in firmware.items():
        scripts += _upload(f"{idle}/{name}", content)
    if old_main:
        scripts.append(f"copy('main.py', {old_main!r}, {survey.files['main.py'].digest!r})")
    scripts.append(_replace(slot.POINTER, idle.encode()))
    if not _has_loader(survey):
        scripts.append(_replace("main.py", slot.loader()))

    note("Copying Rollbox to the board.")
    with progress("Installing") as advance:
        for done, _ in enumerate(remote.run(port, [f"{script}\nsay()" for script in scripts]), 1):
            advance(done, len(scripts))
    return True


def start(port: str, survey: Survey, changed: bool) -> Hello:
    """Start what was written, or else go back to what `survey` found."""
    hello = _start(port)
    if not hello and changed:
        _go_back(port, survey)
    unused = survey.active_slot if changed else _idle_slot(survey)
    if hello and survey.files_in(unused):
        # Until the next update, its room is what test mode and a restore work in.
        list(remote.run(port, [f"empty({unused!r})"]))
        hello = _start(port)
    if not hello:
        raise RollboxError(
            "the firmware is on the board but does not answer. Unplug and replug the board.",
            to_type=f"If that does not help, `mpremote connect {port}` and Ctrl-D show why.",
        )
    return hello


def _go_back(port: str, survey: Survey) -> None:
    """Run the firmware from before the update. Returns only if there is none that starts."""
    if survey.active_slot and _has_loader(survey):
        list(remote.run(port, [_replace(slot.POINTER, survey.active_slot.encode())]))
        if _start(port):
            raise RollboxError("the new firmware did not start, so the old one is running again.")


def _idle_slot(survey: Survey) -> str:
    return next(name for name in slot.SLOTS if name != survey.active_slot)


def _has_loader(survey: Survey) -> bool:
    return survey.files.get("main.py") == Stored.of(slot.loader())


def _is_current(survey: Survey, firmware: Mapping[str, bytes]) -> bool:
    wanted = {name: Stored.of(content) for name, content in firmware.items()}
    return _has_loader(survey) and survey.files_in(survey.active_slot) == wanted


def name_for_old_main(survey: Survey) -> str | None:
    """Where to keep somebody else's main.py: never over an earlier backup of something else."""
    main = survey.files.get("main.py")
    if main is None or main.size == 0 or _has_loader(survey):
        return None
    names = (f"main.py.backup{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if survey.files.get(name, main) == main)


def _warn(survey: Survey) -> None:
    if not survey.model:
        note(f"The {survey.board} is not a supported board. Check its pins in the settings.")
    if survey.rollbox > version_numbers(__version__.encode()):
        newer = dotted(survey.rollbox)
        note(
            f"This is a downgrade, from Rollbox {newer} to {__version__}. The older firmware may "
            "refuse what the newer one saved. It then shows Cannot save and leaves the games "
            f"untouched, until you install {newer} or later again."
        )


def _check_room(
    survey: Survey, idle: str, firmware: Mapping[str, bytes], old_main: str | None
) -> None:
    needed = slot.blocks_needed(map(len, firmware.values())) + _SPARE_BLOCKS
    if old_main:
        needed += survey.files["main.py"].size // slot.BLOCK + 1
    if outgoing := survey.files_in(idle):
        needed -= slot.blocks_needed(stored.size for stored in outgoing.values())
    if (short := needed * slot.BLOCK - survey.free_bytes) > 0:
        raise RollboxError(
            f"the board's flash is too full: {-(-short // 1024)} KiB more are needed. "
            "Delete files that are not Rollbox's, with Thonny for example, and install again."
        )


def _upload(path: str, content: bytes) -> Iterator[str]:
    yield f"begin({path!r})"
    for part in _pieces(content, _SCRIPT_BYTES):
        yield "\n".join(f"write({b64encode(line)!r})" for line in _pieces(part, _LINE_BYTES))
    yield f"finish({path!r}, {Stored.of(content).digest!r})"


def _replace(path: str, content: bytes) -> str:
    return f"replace({path!r}, {b64encode(content)!r}, {Stored.of(content).digest!r})"


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


def _start(port: str) -> Hello | None:
    with closing(discovery.open_port(port)) as stream, suppress(LinkLost, OSError):
        repl.restart(stream)
        return Client(stream).hello(within=START_SECONDS)
    return None
