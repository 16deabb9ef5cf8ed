"""The two audits: of a device with its synced games, and of a capture file."""

from pathlib import Path

from rollbox.audit.dice import judge_counts, judge_faces
from rollbox.audit.noise import judge_noise
from rollbox.audit.report import Audit
from rollbox.base.errors import RollboxError
from rollbox.base.files import read_file, write_file
from rollbox.base.progress import note, progress
from rollbox.device.connect import connect
from rollbox.device.diagnostics import Diagnostics, ThrowRefused
from rollbox.scorebook.store import Scorebook

MOST_CAPTURE_BYTES = 8 * 2**20

_TEXT = b"0123456789abcdefABCDEFx,; \t\r\n"


def audit_device(port: str | None, bits: int, faces: int, save: Path | None) -> Audit:
    if save and not save.parent.is_dir():  # found out before the capture, which can take minutes
        raise RollboxError(f"cannot write {save}: there is no such folder. Check the path.")
    with Scorebook.open() as book:
        counts = book.dice_counts()
    games = judge_counts(counts.faces, counts.pairs)
    with connect(port) as client:
        with progress("Sampling noise") as advance:
            capture = Diagnostics(client).raw_noise(bits, advance)
        if save:
            write_file(save, capture)
            note(f"Saved {8 * len(capture):,} raw bits to {save}.")
        try:
            with progress("Throwing test dice") as advance:
                thrown = Diagnostics(client).throw_test_dice(faces, advance)
        except ThrowRefused as refusal:
            return Audit(judge_noise(capture), games=games, refusal=str(refusal))
    return Audit(judge_noise(capture), judge_faces(thrown), games)


def audit_file(path: Path) -> Audit:
    capture = read_file(path, MOST_CAPTURE_BYTES)
    return Audit(judge_noise(capture), unpacked=_looks_unpacked(capture))


def _looks_unpacked(capture: bytes) -> bool:
    """Whether this is digits, in any encoding, or a sample to a byte. Both would fail as bits."""
    values = set(capture.removeprefix(b"\xef\xbb\xbf").removeprefix(b"\xff\xfe"))
    return len(values) > 1 and values <= set(_TEXT + b"\x00\x01")
