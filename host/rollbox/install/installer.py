"""The whole of an installation: a backup, MicroPython if need be, the firmware, and a sync."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rollbox.backup.safekeeping import keep_backup, sync_afterwards, sync_board
from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.base.questions import YES, Ask, Question
from rollbox.device import discovery, repl
from rollbox.device.client import Hello
from rollbox.device.connect import connect_to_real_data
from rollbox.device.discovery import Unavailable
from rollbox.device.transport import DeviceError, NoAnswer
from rollbox.install import firmware, micropython, slot, target
from rollbox.install.bootsel import Drive
from rollbox.install.images import Model
from rollbox.install.survey import Survey, take_survey
from rollbox_core import wire


@dataclass(frozen=True)
class Outcome:
    hello: Hello
    changed: bool
    old_main: str | None
    """The name on the board of the main.py that was replaced."""
    backup: Path | None

    def summary(self) -> str:
        hello = self.hello
        what = f"Rollbox {hello.version} ({hello.machine}, MicroPython {hello.micropython})"
        if self.changed:
            return f"{what} is now installed. Press Roll to play."
        return f"Nothing to do: {what} is installed and running."


def install(
    port: str | None, ask: Ask, model: Model | None = None, file: Path | None = None
) -> Outcome:
    """`model` saves asking which board it is. `file` is an image, in place of the pinned one."""
    slot.slot_files()  # a missing compiler is found out before anything is done to the board
    board = target.choose(port, has_image=bool(file))
    if flashed := isinstance(board, Drive):
        port = micropython.put(board, micropython.image_for_drive(board, ask, model, file))
    else:
        port = board
    discovery.open_port(port).close()  # mpremote would not say why it cannot
    backup = _keep_safe(port)

    with _restarted_on_failure(port):
        survey = take_survey(port)
        if survey.has_data and not backup:
            note("Warning: the board gave no backup. Installing leaves its games where they are.")
        old_main = _agreed_name_for_main(survey, ask)
        image = None if flashed else micropython.image_for_port(survey, ask, model, file)
    if image:
        had_data, port = survey.has_data, micropython.replace(port, survey, image)
        survey = take_survey(port)
        if had_data and not survey.has_data:
            note(f"Warning: the board lost its games. Restore {backup or 'your latest backup'}.")
    with _restarted_on_failure(port):
        changed = firmware.write(port, survey, old_main)
    hello = firmware.start(port, survey, changed)

    if old_main:
        note(f"The board's own main.py is kept there as {old_main}.")
    sync_afterwards(lambda: connect_to_real_data(port))
    return Outcome(hello, changed or flashed or bool(image), old_main, backup)


def _keep_safe(port: str) -> Path | None:
    """A board that cannot give a backup is the one that most needs installing, so that goes on."""
    try:
        with connect_to_real_data(port, any_version=True) as client:
            hello = client.hello()
            # 1.0 lacks some of a sync's requests, and a newer board may hold what we cannot read.
            if hello.api <= wire.API_LEVEL and not hello.version.startswith("1.0."):
                sync_board(client)
            return keep_backup(client, "install")
    except (Unavailable, DeviceError, NoAnswer):
        return None


def _agreed_name_for_main(survey: Survey, ask: Ask) -> str | None:
    name = firmware.name_for_old_main(survey)
    question = f"The board has a main.py of its own. Keep it as {name} and replace it?"
    if name and ask(Question(question)) != YES:
        raise RollboxError("Rollbox was not installed: the board keeps its own main.py.")
    return name


@contextmanager
def _restarted_on_failure(port: str) -> Iterator[None]:
    """mpremote leaves the board's program stopped."""
    try:
        yield
    except (RollboxError, OSError, KeyboardInterrupt):
        with suppress(RollboxError, OSError), closing(discovery.open_port(port)) as stream:
            repl.restart(stream)
        raise
