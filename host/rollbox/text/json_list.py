"""The items of a JSON list, one at a time and each of a bounded size.

Parsed, JSON can take 25 times the room of its text, so the parser is never shown much of it.
"""

import json
import re
from collections.abc import Iterator

from rollbox.text.textfile import AtLine

MAX_ITEM = 2**20  # characters. The longest game that a device can play takes a fifth of that.
_WINDOWS = (2**12, 2**16, MAX_ITEM)  # most items are short, and each window is a copy
_LONGEST_TOKEN = 16  # a cut through `false` or a \u escape is reported at its start
_BETWEEN = re.compile(r"\s*([\[,\]]?)\s*")
_DECODER = json.JSONDecoder()


def items(text: str, label: str) -> Iterator[tuple[int, object]]:
    """The line and the value of each item of a list, or of a lone value."""
    line, counted_to = 1, 0
    mark, at = _punctuation(text, 0)
    listed = mark == "["
    more = not text.startswith("]", at)
    if not more:
        mark, at = _punctuation(text, at)
    while more:
        line, counted_to = line + text.count("\n", counted_to, at), at
        item, at = _item(text, at, label, line)
        yield line, item
        mark, at = _punctuation(text, at)
        more = listed and mark == ","
    if at < len(text) or mark != "]" * listed:
        line += text.count("\n", counted_to, at)
        raise _not_whole(label, line, "Expecting ',' or the end of the list")


def _item(text: str, at: int, label: str, line: int) -> tuple[object, int]:
    """The value that starts at `at`, and where it ends."""
    for size in _WINDOWS:
        try:
            value, length = _DECODER.raw_decode(text[at : at + size])
        except json.JSONDecodeError as error:
            at_the_cut = error.msg.startswith("Unterminated") or error.pos > size - _LONGEST_TOKEN
            if at + size >= len(text) or not at_the_cut:
                raise _not_whole(label, line + error.lineno - 1, error.msg) from error
        except (ValueError, RecursionError) as error:
            raise _not_whole(label, line, "too large") from error
        else:
            return value, at + length
    raise AtLine(label, line, f"this is too large for a game: the limit is {MAX_ITEM >> 20} MiB")


def _not_whole(label: str, line: int, reason: str) -> AtLine:
    return AtLine(label, line, f"this is not whole JSON ({reason}): export it again")


def _punctuation(text: str, at: int) -> tuple[str, int]:
    found = _BETWEEN.match(text, at)
    assert found
    return found[1], found.end()
