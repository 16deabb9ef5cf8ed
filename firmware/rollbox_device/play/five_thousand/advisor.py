"""The coach and the computer players. It is loaded for a decision, and not kept."""

import sys

from rollbox_core import tables
from rollbox_core.advice import Advisor
from rollbox_core.layout import table_heading

if False:  # types only
    from rollbox_core.advice import LineFinder
    from rollbox_core.five_thousand import FiveThousand
    from rollbox_core.moves import Faces
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store

    # The index of the best choice; whether to bank after it; and the percentage of garbage by dice
    # thrown less one, if there is a table. An instance would keep this code alive.
    Advice = tuple[int, bool, list[int]]


def advise(game: "FiveThousand", store: "Store", keeps: "list[Faces]") -> "Advice":
    """On the throw on offer, or else on a piggyback. Without a table it is a rule of thumb."""
    advisor = advisor_for(game.rules, store) or Advisor()
    risks = advisor.garbage_percents() if advisor.has_table else []
    if not keeps:
        return int(advisor.takes_piggyback(game)), False, risks
    keep, banks = advisor.choose(game, game.computers[game.seat] or "expert")
    return keeps.index(keep), banks, risks


def advisor_for(rules: "Rules", store: "Store") -> "Advisor | None":
    """With the table of a preset, or else of the store. None if there is none that can be read."""
    key = rules.scoring_key()
    module = tables.MODULES.get(key)
    if module:
        return Advisor(built_in(module))
    line_after = store.table(key)
    return Advisor(line_after) if line_after and line_after(table_heading(rules)) else None


def built_in(module: str) -> "LineFinder":
    name = "rollbox_core.tables." + module
    __import__(name)
    pieces: tuple[bytes, ...] = sys.modules[name].PIECES

    def line_after(label: bytes) -> bytes:
        for piece in pieces:
            at = piece.find(label)
            if at >= 0:
                end = piece.find(b"\n", at + 1)
                return piece[at + len(label) : end if end > 0 else None]
        return b""

    return line_after
