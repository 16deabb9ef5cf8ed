"""Text as people really save and type it: any common encoding, line ending or spelling."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of, read_file
from rollbox_core.errors import Refused

# What editors and pasting leave behind: a BOM, a zero-width space, DOS's end of file.
_LEFT_BEHIND = re.compile("[\ufeff\u200b\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2009\u202f\u3000]")
_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,12}|\d{1,3}([, _']\d{3}){1,3})", re.ASCII)


def read_text(path: Path | str, limit: int) -> str:
    """The text of a file of at most `limit` bytes, or of stdin for "-", with plain line ends."""
    return decode_text(read_file(path, limit), label_of(path))


def decode_text(data: bytes, label: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, as text with plain line ends."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise AtLine(label, line, "this is not UTF-8: save it as UTF-8") from error
    if "\0" in text:
        raise RollboxError(f"{label} is not a text file: save it as plain text, in UTF-8")
    # The doubled CR is a file that was converted for Windows twice.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return plain_spaces(text)


def plain_spaces(text: str) -> str:
    return _ODD_SPACE.sub(" ", _LEFT_BEHIND.sub("", text))


class AtLine(RollboxError):
    """A refusal that names its place in a file."""

    def __init__(self, label: str, number: int, problem: str) -> None:
        super().__init__(f"{label}, line {number}: {problem}")


@contextmanager
def at_line(label: str, number: int) -> Iterator[None]:
    """Name the place in any refusal raised inside."""
    try:
        yield
    except (Refused, RollboxError) as error:
        raise AtLine(label, number, str(error)) from error


def whole_number(text: str) -> int:
    """Read 10000, 10,000 or 10 000. A full stop is refused: 1.000 could mean two things."""
    if not _WHOLE_NUMBER.fullmatch(text.strip()):
        raise RollboxError(f"'{text[:24]}' is not a whole number: write it like 10000")
    return int(re.sub("[, _']", "", text))


def unknown(kind: str, word: str, known: Iterable[str]) -> RollboxError:
    """The error for a word that is not one of `known`, suggesting the nearest."""
    choices = list(known)
    nearest = difflib.get_close_matches(word[:40], choices, n=1)
    fix = f"did you mean '{nearest[0]}'?" if nearest else "use one of " + ", ".join(choices)
    return RollboxError(f"unknown {kind} {word[:40]!r}: {fix}")
