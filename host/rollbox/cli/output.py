"""Printing. Data goes to stdout and all else to stderr; a player's name is never markup."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence

from rollbox.base.errors import RollboxError
from rollbox.base.printable import printable
from rollbox.base.progress import note


def print_json(data: object) -> None:
    print(json.dumps(data))


def ask(question: str, *, no_by_default: bool = False) -> bool:
    """Ask for a yes or a no. Without a default, any other answer brings the question again."""
    hint = "y/N" if no_by_default else "y/n"
    while True:
        answer = _typed_after(f"{question} [{hint}] ")
        if answer in ("y", "yes"):
            return True
        if answer in ("n", "no") or no_by_default:
            return False


def choose(question: str, answers: Mapping[str, str]) -> str:
    """List the labels by number, and return the word of the one that is chosen."""
    words = {str(number): word for number, word in enumerate(answers, 1)}
    note(question)
    for number, word in words.items():
        note(f"  {number}  {answers[word]}")
    while (typed := _typed_after(f"Type 1 to {len(words)}: ")) not in words:
        pass
    return words[typed]


def _typed_after(prompt: str) -> str:
    note(prompt, end="")
    line = sys.stdin.readline()
    if not line:
        note("")
        raise RollboxError("the question got no answer. Run this at a terminal.")
    return line.strip().lower()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. A heading that starts with '>' has its column set to the right."""
    from rich.cells import cell_len

    titles = [heading.lstrip(">") for heading in headings]
    lines = [[printable(str(cell)) for cell in row] for row in (titles, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for heading, width, cell in zip(headings, widths, line, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if heading.startswith(">") else cell + padding)
        print("  ".join(cells).rstrip())
