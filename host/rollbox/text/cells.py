"""Text for a CSV cell that no spreadsheet takes for a formula.

Where semicolons separate, a spreadsheet ignores our commas and quotes and starts a cell after each
semicolon. So what follows one needs the same care as the start of the text.
"""

import json
import re
import unicodedata

from rollbox.base.printable import spelled_out
from rollbox_core.typed_names import name_key

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(text: str) -> str:
    """A name or a note, with an apostrophe wherever a formula could start."""
    return ";".join("'" * _is_formula(part) + part for part in text.split(";"))


def from_text(cell: str) -> str:
    """What `as_text` was given."""
    if "'" not in cell:
        return cell
    return ";".join(
        part[1:] if part.startswith("'") and _is_formula(part[1:]) else part
        for part in cell.split(";")
    )


def as_json(value: object) -> str:
    """JSON that reads back exactly."""
    return json.dumps(value, ensure_ascii=False).replace(";", "\\u003b")


def as_written_game(transcript: str) -> str:
    """A written game that reads back exactly."""
    return re.sub(
        ";(?=([^;\n]*))",
        lambda found: spelled_out(";") if _is_formula(found[1]) else ";",
        transcript,
    )


def _is_formula(text: str) -> bool:
    """A spreadsheet looks past spaces and quotes for the signs, and takes their wide forms too."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", name_key(text))
    return plain.lstrip(" \t\"'").startswith(_FORMULA_STARTS)
