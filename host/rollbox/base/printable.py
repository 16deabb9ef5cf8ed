"""Text from a file or a device, made safe for a terminal."""

import re
import unicodedata

_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")  # controls, direction marks and the like
_HARMLESS = "\n\t\u200c\u200d"  # the last two join emoji, and the letters of some scripts
_SPELLED_OUT = re.compile(r"\\u\{((?:10|[0-9a-f])?[0-9a-f]{1,4})\}")


def printable(text: str) -> str:
    """`text` with each character spelled out that a terminal would obey or hide."""
    if text.isprintable():
        return text
    return "".join(
        spelled_out(letter)
        if unicodedata.category(letter) in _UNSEEN and letter not in _HARMLESS
        else letter
        for letter in text
    )


def spelled_out(letter: str) -> str:
    return f"\\u{{{ord(letter):x}}}"


def read_spelled_out(text: str) -> str:
    return _SPELLED_OUT.sub(lambda found: chr(int(found[1], 16)), text)
