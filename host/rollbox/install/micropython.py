"""Which MicroPython a board gets, if any, and putting it there.

A board's files survive an image for the same model. One for the other model with the same chip,
W against plain, keeps its files elsewhere in the flash, and so erases them.
"""

from contextlib import suppress
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.paths import data_dir
from rollbox.base.progress import note
from rollbox.base.questions import YES, Ask, Question
from rollbox.install import bootsel, images, remote, target, uf2
from rollbox.install.images import MODELS, Model
from rollbox.install.survey import Survey, dotted
from rollbox.install.uf2 import Uf2

NEWEST_TRIED = max(model.micropython for model in MODELS.values())

_NO_BOOTSEL = "unplug it and plug it in without holding BOOTSEL, and then install again"
_MAY_ERASE = (
    "A board that has been used loses its games and files if it gets MicroPython "
    "for a W when it had the plain one, or the reverse."
)


def image_for_drive(drive: bootsel.Drive, ask: Ask, model: Model | None, file: Path | None) -> Uf2:
    """For a board in BOOTSEL mode, which tells its chip but not its model or what it holds."""
    if file:
        image = uf2.load(file, drive.chip)
        meant = next((f"a {m.name}" for m in MODELS.values() if image.is_for(m.machine)), None)
        _confirm(f"{file.name} is for {meant or 'no Pico that is known here'}.", ask)
        return image
    if not model:
        return _pinned(_ask_model(drive.chip, ask))
    if model.chip != drive.chip:
        raise RollboxError(
            f"this board is not a {model.name}: its chip is an {drive.chip}. Nothing has changed."
        )
    _confirm(f"This is MicroPython for a {model.name}.", ask)
    return _pinned(model)


def _confirm(what: str, ask: Ask) -> None:
    if ask(Question(f"{what} {_MAY_ERASE} Put it on the board?", scripts_agree=True)) != YES:
        raise RollboxError(f"nothing has changed. If the board has been used, {_NO_BOOTSEL}.")


def _ask_model(chip: str, ask: Ask) -> Model:
    plain, wireless = (word for word, model in MODELS.items() if model.chip == chip)
    answer = ask(
        Question(
            "Look at the side of the Pico that has the BOOTSEL button. Towards the end away from "
            "the USB socket, is there a flat silver box, the size of a fingernail?",
            {
                plain: f"No silver box: it is a {MODELS[plain].name}",
                wireless: f"A silver box: it is a {MODELS[wireless].name}",
                "used": "Stop: it has been used, and may hold games or files to keep",
            },
            to_type=f"If not, add --board {plain}; if so, --board {wireless}. {_MAY_ERASE}",
        )
    )
    if answer not in MODELS:
        raise RollboxError(
            f"nothing has changed. A board that has been used can say which it is: {_NO_BOOTSEL}."
        )
    return MODELS[answer]


def image_for_port(survey: Survey, ask: Ask, model: Model | None, file: Path | None) -> Uf2 | None:
    """For a board that runs MicroPython. None if it keeps what it has."""
    image = uf2.load(file, survey.chip) if file else None
    if (model and model != survey.model) or (image and not image.is_for(survey.machine)):
        raise RollboxError(
            f"this board has MicroPython for a {survey.board}, and one for another board would "
            "erase its files, so nothing has changed. To do that on purpose, plug it in with "
            "BOOTSEL held down, and then install again."
        )
    if image:
        return image
    reason = survey.unfit or _untried(survey)
    if reason and survey.model:
        version = dotted(survey.model.micropython)
        offer = f"Put MicroPython {version} in its place? The board keeps its files."
        if ask(Question(f"{reason} {offer}")) == YES:
            return _pinned(survey.model)
    elif reason and not survey.unfit:
        note(reason)
    return None


def _untried(survey: Survey) -> str | None:
    if survey.micropython > NEWEST_TRIED:
        return f"Rollbox has not been tried on this board's MicroPython, {survey.version}."
    return None


def _pinned(model: Model) -> Uf2:
    return uf2.load(images.fetch(data_dir() / "images" / model.image, model.sha256), model.chip)


def replace(port: str, survey: Survey, image: Uf2) -> str:
    """Send a running board to BOOTSEL mode and give it the image. Returns its port afterwards."""
    others = bootsel.drives()
    with suppress(RollboxError):  # the port vanishes under mpremote, so only the drive tells
        list(remote.run(port, [], then="bootloader"))
    try:
        return put(target.await_drive(others, survey.chip), image)
    except RollboxError as error:
        raise RollboxError(
            f"{error} If you are then asked which board it is, it is a {survey.board}."
        ) from error


def put(drive: bootsel.Drive, image: Uf2) -> str:
    """Returns the port on which the board appears."""
    others = target.port_names()
    note("Copying MicroPython to the board, which then restarts. Leave it plugged in.")
    return target.await_port(others, drive.flash(image))
