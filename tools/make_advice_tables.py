"""Writes the firmware's odds from the solver: `python -m tools.make_advice_tables`.

A test fails when the committed files differ from what this would write.
"""

from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from textwrap import wrap

from rollbox.analysis.drop_dead import turn as drop_dead
from rollbox.analysis.solver.tables import build_table
from rollbox_core.five_thousand import KIND
from rollbox_core.games import preset
from rollbox_core.long_bytes import PIECE

CORE = Path(__file__).parent.parent / "firmware" / "rollbox_core"
NOTICE = "# Written by tools/make_advice_tables.py: do not edit.\n"
LINE = 92  # of a bytes literal's text, so that it fits the line with its indent and quotes


def generated_files() -> dict[Path, str]:
    modules = {name: name.replace("-", "_") for _, name, _ in KIND.presets}
    files = {
        CORE / "tables" / f"{module}.py": _table_module(name) for name, module in modules.items()
    }
    files[CORE / "tables" / "__init__.py"] = _index_module(modules)
    files[CORE / "drop_dead_odds.py"] = _drop_dead_module()
    return files


def _table_module(name: str) -> str:
    pieces = [""]
    for line in build_table(preset(name)).decode("ascii").splitlines()[1:]:
        if len(pieces[-1] + line) >= PIECE:
            pieces.append("")
        pieces[-1] += "\n" + line
    body = "".join(_literals(piece) + ",\n" for piece in pieces)
    return f'{NOTICE}"""The advice table for {name}."""\n\nPIECES = (\n{body})\n'


def _literals(text: str) -> str:
    lines = wrap(text.replace("\n", r"\n"), LINE, drop_whitespace=False)
    return "\n".join(f'    b"{line}"' for line in lines)


def _index_module(modules: dict[str, str]) -> str:
    body = "".join(
        f'    "{preset(name).scoring_key()}": "{module}",\n' for name, module in modules.items()
    )
    return (
        f'{NOTICE}"""The presets\' advice tables, a module each so that one loads alone.\n\n'
        "A table is cut between its lines, since the heap may have no room for it in one piece.\n"
        '"""\n\n'
        f"# By scoring key.\nMODULES = {{\n{body}}}\n"
    )


def _drop_dead_module() -> str:
    beaten = [int(100 * below) for below in accumulate(drop_dead.distribution(), initial=0.0)]
    escaped = "".join(f"\\x{percent:02x}" for percent in beaten[: bisect_left(beaten, 99) + 1])
    body = "".join(f'    b"{literal}"\n' for literal in wrap(escaped, LINE))
    return (
        f'{NOTICE}"""How a score in Drop Dead ranks among all the games that could be."""\n\n'
        f"_BY_SCORE = (\n{body})\n\n\n"
        "def percent_beaten(score: int) -> int:\n"
        '    """The share of games that score less, rounded down: 0 to 99."""\n'
        "    return _BY_SCORE[min(score, len(_BY_SCORE) - 1)]\n"
    )


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
