"""A game's review as tables, which the terminal and the app both show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from rollbox.analysis.games import part_of
from rollbox.analysis.review import Account, Mistake, Split
from rollbox.analysis.solver.plans import Choice
from rollbox_core.advice import BANKED
from rollbox_core.rules import Rules

COSTLIEST = 5
_SPLIT_HEADINGS = ["Player", ">Turns", ">Par", ">Luck", ">Decisions"]


@dataclass(frozen=True)
class ReviewTable:
    """With no headings, it is just a remark. A heading that starts with '>' is over numbers."""

    title: str
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()


@dataclass(frozen=True)
class Dice:
    """A cell that a page can draw."""

    faces: tuple[int, ...]
    then: str = ""

    def __str__(self) -> str:
        return "".join(map(str, sorted(self.faces))) + (self.then and f", {self.then}")


def review_tables(rules: Rules, accounts: list[Account]) -> list[ReviewTable]:
    outright = [
        ReviewTable(f"{each.name} won outright, in a turn that is in no measure.")
        for each in accounts
        if each.won_outright
    ]
    if not any(account.turns for account in accounts):
        return outright or [ReviewTable("No turn was finished, so there is nothing to measure.")]
    review = part_of(rules, "review")
    mistakes = _mistakes(accounts) if review.HAS_DECISIONS else ()
    tables = *_measures(review.MEASURE, accounts), *_totals(accounts), *mistakes, *outright
    shown = [table for table in tables if table.rows or not table.headings]
    return shown if review.HAS_DECISIONS else [_without(">Decisions", table) for table in shown]


def _without(heading: str, table: ReviewTable) -> ReviewTable:
    kept = [each != heading for each in table.headings]
    rows = [list(compress(row, kept)) for row in table.rows]
    return ReviewTable(table.title, list(compress(table.headings, kept)), rows)


def _measures(title: str, accounts: list[Account]) -> Iterator[ReviewTable]:
    yield ReviewTable(
        title,
        [*_SPLIT_HEADINGS, ">Points"],
        [_in_points(each.name, each.points) for each in accounts if each.points.turns],
    )
    yield ReviewTable(
        "In the last round, measured in the chance to overtake the leader.",
        [*_SPLIT_HEADINGS, ">Overtook"],
        [_in_chances(each.name, each.chase) for each in accounts if each.chase.turns],
    )
    entered = [(each.name, each.real_dice) for each in accounts if each.real_dice.turns]
    yield ReviewTable(
        "With real dice only the result of a turn is known, so luck and decisions stay together.",
        ["Player", ">Turns", ">Par", ">Luck and decisions", ">Points"],
        [
            (name, real.turns, round(real.par), f"{real.result - round(real.par):+}", real.result)
            for name, real in entered
        ],
    )


def _in_points(name: str, split: Split) -> Sequence[object]:
    # Luck takes up the rounding, so that the row adds up as printed.
    par, decisions, result = round(split.par), round(split.decisions), round(split.result)
    return name, split.turns, par, f"{result - par - decisions:+}", f"{decisions:+}", result


def _in_chances(name: str, split: Split) -> Sequence[object]:
    par, decisions, result = round(split.par, 3), round(split.decisions, 3), round(split.result)
    shares = f"{par:.1%}", f"{result - par - decisions:+z.1%}", f"{decisions:+z.1%}"
    if split.turns == 1:
        return name, 1, *shares, "yes" if result else "no"
    return name, split.turns, *shares, f"{result} of {split.turns}"


def _totals(accounts: list[Account]) -> Iterator[ReviewTable]:
    parts = {
        ">Carried or adjusted": [each.carried for each in accounts],
        ">Points above": [round(each.points.result) + each.real_dice.result for each in accounts],
        ">Last round": [each.chase_points for each in accounts],
        ">Penalties": [-each.penalties for each in accounts],
    }
    parts = {heading: column for heading, column in parts.items() if any(column)}
    if parts.keys() - {">Points above"}:
        names, totals = [each.name for each in accounts], [each.total for each in accounts]
        rows = list(zip(names, *parts.values(), totals, strict=True))
        yield ReviewTable("How the totals are made up.", ["Player", *parts, ">Total"], rows)


def _mistakes(accounts: list[Account]) -> Iterator[ReviewTable]:
    made = [(each.name, mistake) for each in accounts for mistake in each.mistakes]
    made.sort(key=lambda entry: -(entry[1].win_cost or entry[1].cost))
    for at_the_end, title in (
        (False, "The costliest choices, in points."),
        (True, "The costliest choices at the end of the game, in the chance to win."),
    ):
        rows = [_mistake_row(*each) for each in made if (each[1].win_cost is None) != at_the_end]
        headings = ["Player", ">Turn", ">Held", "Throw", "Kept", "Better", ">Cost"]
        yield ReviewTable(title, headings, rows[:COSTLIEST])
    if not made and any(each.points.turns or each.chase.turns for each in accounts):
        yield ReviewTable("No choice was a mistake.")


def _mistake_row(name: str, mistake: Mistake) -> Sequence[object]:
    cost = f"{mistake.cost:.1f}" if mistake.win_cost is None else f"{mistake.win_cost:.2%}"
    moves = _move(mistake.chosen), _move(mistake.better)
    return name, mistake.turn, mistake.held, Dice(mistake.throw), *moves, cost


def _move(choice: Choice) -> Dice | str:
    if not choice.keep:
        return f"piggyback on {choice.total}" if choice.total else "fresh turn"
    action = "bank" if choice.dice == BANKED else f"throw {choice.dice}"
    return Dice(choice.keep, action)
