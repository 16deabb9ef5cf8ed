"""Scores and odds under any set of rules.

A game keeps its own in a package here, named by its GameKind: the modules `scores`, `odds`,
`chances` and `review`. They load only when asked for, since the solver brings in NumPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from rollbox.base.errors import RollboxError
from rollbox_core.game import Game
from rollbox_core.kind import GameKind
from rollbox_core.rules import Rules, presets_of

HOPELESS = 1e-9


@dataclass(frozen=True)
class Score:
    best: int
    keeps: list[tuple[int, tuple[int, ...]]]  # (points, dice), best first, if the game has keeps
    garbage: bool = False


@dataclass(frozen=True)
class Odds:
    figures: dict[str, object]  # as JSON: these keys are promised to scripts
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    remarks: list[str]


def score_of(rules: Rules, faces: tuple[int, ...]) -> Score:
    scores = part_of(rules, "scores")
    if len(faces) > (most := scores.dice(rules)):
        raise RollboxError(f"{rules.name} is played with {most} dice: give fewer, or use --rules")
    score: Score = scores.score(rules, faces)
    return score


def counters_of(rules: Rules) -> list[tuple[str, int]]:
    """What scores, and how much: the table to keep by the board. Empty if the game has none."""
    return list(part_of(rules, "scores").counters(rules)) if is_analysed(rules) else []


def odds_of(rules: Rules, need: int | None = None) -> Odds:
    """With `need`, the chance that one turn scores that much is among them."""
    module = part_of(rules, "odds")
    odds: Odds = module.odds(rules)
    if need:
        chance = odds.figures["need_chance"] = module.chance_of(rules, need)
        odds.remarks.append(f"Chance of {need} or more in one turn: {percent(chance)}")
    return odds


def win_chances(game: Game) -> list[float]:
    """Each seat's chance to win from here, if all play as the expert. A shared win is split.

    Empty where there is no contest: alone, in an abandoned game, or in one with no analysis.
    """
    if len(game.players) < 2 or game.abandoned or not is_analysed(game.rules):
        return []
    return final_shares(game) or part_of(game.rules, "chances").win_chances(game)


def final_shares(game: Game) -> list[float]:
    """Each seat's share of the win. Empty until the game is finished."""
    winners = game.winners()
    return [(seat in winners) / len(winners) for seat in range(len(game.players)) if winners]


def score_chances(kind: GameKind) -> Sequence[float]:
    """Of a game that ranks turns, the chance of each score from 0. Empty if it is not known."""
    rules = presets_of(kind)[0]
    return part_of(rules, "odds").distribution() if kind.ranks_turns and is_analysed(rules) else ()


def percent(chance: float) -> str:
    return f"{chance:.4%}" if chance >= 1e-6 else "less than one in a million"


def rough_percent(chance: float) -> str:
    """A chance to win, which is an estimate. A long shot is not rounded to nothing."""
    if HOPELESS < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - HOPELESS else f"{chance:.0%}"


def is_analysed(rules: Rules) -> bool:
    return find_spec(f"{__package__}.{rules.kind.package}") is not None


def part_of(rules: Rules, name: str) -> ModuleType:
    if not is_analysed(rules):
        raise RollboxError(f"{rules.kind.title} has no {name} here: choose another game")
    return import_module(f"{__package__}.{rules.kind.package}.{name}")
