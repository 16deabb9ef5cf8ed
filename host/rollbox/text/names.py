"""Names as people type them, as a written game spells them, and as the panel draws them."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from rollbox.base.errors import RollboxError
from rollbox.base.printable import read_spelled_out, spelled_out
from rollbox.text.textfile import unknown
from rollbox_core.errors import Refused
from rollbox_core.letters import nearest_ascii
from rollbox_core.names import MAX_NAME
from rollbox_core.typed_names import clean_name, name_key

MAX_BOOK_NAME = 40  # in the scorebook, which has more room than the panel
_FAR_TOO_LONG = 400  # normalising takes quadratic time on a long run of accents


def typed_name(text: str, longest: int = MAX_NAME) -> str:
    """A name that someone typed, in the one form that it is stored in."""
    # macOS may hand over an accent apart from its letter, and something invisible may part them.
    name = unicodedata.normalize("NFC", _valid(text.strip()[:_FAR_TOO_LONG]))
    return unicodedata.normalize("NFC", clean_name(name, longest))


def written_name(name: str) -> str:
    r"""A stored name, as text from which `read_name` gets it back exactly.

    An early release stored names uncleaned. Their odd characters are spelled out, like \u{200b}.
    """
    try:
        if read_name(name) == name:
            return name
    except Refused:  # nothing of it can be seen
        pass
    spelled = "".join(c if c.isalnum() and name_key(c) else spelled_out(c) for c in name)
    return spelled if spelled != name else "".join(map(spelled_out, name))


@lru_cache(256)  # a long file has the same few names over and over
def read_name(text: str) -> str:
    """A name that may be a stored one: exact if part of it is spelled out, or else cleaned."""
    exact = read_spelled_out(text.strip())
    return typed_name(text, MAX_BOOK_NAME) if exact == text.strip() else _valid(exact)


@lru_cache(1024)
def folded(name: str) -> str:
    """Equal for two names that differ only in letter case, or in how a keyboard encoded them."""
    key = name_key(unicodedata.normalize("NFC", name[:_FAR_TOO_LONG]))
    return key.casefold().replace("\u2019", "'")


def name_meant(typed: str, names: Collection[str]) -> str | None:
    """Letter case, and which apostrophe a keyboard chose, matter only where they tell two apart."""
    for form in (str, str.casefold, folded):
        for name in names:
            if form(name) == form(typed):
                return name
    return None


def find_name(kind: str, typed: str, names: Collection[str]) -> str:
    if found := name_meant(typed, names):
        return found
    if not names:  # a game always has players
        raise RollboxError(f"there is no {kind} {typed[:40]!r}: the device holds none")
    raise unknown(kind, typed, names)


def look_alikes(names: Iterable[str]) -> list[list[str]]:
    """Groups of names that the panel would draw alike, such as Zoë and Zoe."""
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[nearest_ascii(name).lower()].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _valid(text: str) -> str:
    if any(unicodedata.category(letter) == "Cs" for letter in text):
        raise RollboxError("a name is not valid text: set the terminal to UTF-8 and type it again")
    return text
