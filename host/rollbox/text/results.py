"""What the scorebook knows and a device does not: final scores alone, notes and long names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from rollbox.base.errors import RollboxError
from rollbox.base.printable import printable, spelled_out
from rollbox.text.names import MAX_BOOK_NAME
from rollbox.text.textfile import whole_number
from rollbox_core.game import Game, Setup
from rollbox_core.rules import Rules

MAX_NOTE = 200
# What a written game would take for a comment, or for a character that is spelled out.
_MISREAD_IN_A_NOTE = re.compile(r"(?<!\S)#(?!\S)|\\(?=u\{)")


class BookSetup(Setup):
    """A game's setup, with names as long as the scorebook's."""

    LONGEST_NAME = MAX_BOOK_NAME


class FinalScores(Game):
    """A game of results. Whatever its rules, the highest wins and equal scores share the win."""

    def __init__(self, setup: Setup, scores: Sequence[int]) -> None:
        super().__init__(setup, dice=0)
        self.totals = list(scores)
        self.finished = True


def results_game(rules: Rules, scores: Mapping[str, int]) -> FinalScores:
    return FinalScores(BookSetup(rules, list(scores), real_dice=True), list(scores.values()))


def read_score(text: str) -> int:
    score = whole_number(text)
    if score < 0:
        raise RollboxError(f"a final score cannot be {score}: it is a whole number from 0")
    return score


def read_note(text: str) -> str:
    """A note as it is stored: one line, with single spaces."""
    note = unicodedata.normalize("NFC", " ".join(text.strip()[: 10 * MAX_NOTE].split()))
    if len(note) > MAX_NOTE or len(text.strip()) > 10 * MAX_NOTE:
        raise RollboxError(f"this note is too long: use {MAX_NOTE} characters at most")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in note):
        raise RollboxError("this note holds a control character: type it again as plain text")
    return note


def written_note(note: str) -> str:
    return printable(_MISREAD_IN_A_NOTE.sub(lambda found: spelled_out(found[0]), note))
