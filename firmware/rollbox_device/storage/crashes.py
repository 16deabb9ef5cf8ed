"""Writing the crash log. Nothing here fails for want of flash."""

from rollbox_core import const
from rollbox_core.layout import FORMAT
from rollbox_core.long_files import format_in
from rollbox_core.packing import Reader, pack
from rollbox_device.storage import saving
from rollbox_device.storage.files import Folder

_MAX_CRASHES = const(3)
_MAX_TEXT = const(600)
_RESTART = "Restart "


def log(folder: Folder, text: str, restart: bool = False) -> None:
    """The same text again wears nothing out. A restart is numbered, and so is never the same."""
    try:
        texts = Reader(folder.load("crashes")).texts()
        if restart:
            numbers = [old.rpartition(_RESTART)[2] for old in texts]
            text += _RESTART + str(1 + max([0] + [int(n) for n in numbers if n.isdigit()]))
        text = text[-_MAX_TEXT:]  # a traceback ends with what matters
        if text not in texts and not folder.refusal and format_in(folder.read) == FORMAT:
            saving.seal(folder, "crashes", pack(*(texts[1 - _MAX_CRASHES :] + [text])))
    except OSError:
        pass


def report_damage(folder: Folder, text: str) -> None:
    """For the screen too. `text` is worded as an error is."""
    folder.damage = text
    log(folder, "Damaged flash: " + text)
