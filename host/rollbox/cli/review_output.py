"""A game's review in words, and as JSON."""

from dataclasses import asdict

from rollbox.analysis.review import Account, Mistake
from rollbox.analysis.review_tables import review_tables
from rollbox.analysis.solver.plans import Choice
from rollbox.cli.output import print_table
from rollbox_core.advice import BANKED
from rollbox_core.rules import Rules


def as_data(account: Account) -> dict[str, object]:
    return {
        "name": account.name,
        "total": account.total,
        "carried": account.carried,
        "points": asdict(account.points),
        "last_round": asdict(account.chase) | {"points": account.chase_points},
        "real_dice": asdict(account.real_dice),
        "penalties": account.penalties,
        "mistakes": [_mistake_data(mistake) for mistake in account.mistakes],
    }


def _mistake_data(mistake: Mistake) -> dict[str, object]:
    return {
        "turn": mistake.turn,
        "last_round": mistake.chasing,
        "held": mistake.held,
        "throw": mistake.throw,
        "chosen": _choice_data(mistake.chosen),
        "better": _choice_data(mistake.better),
        "cost": mistake.cost,
        "win_cost": mistake.win_cost,
    }


def _choice_data(choice: Choice) -> dict[str, object]:
    data: dict[str, object] = {"keep": choice.keep, "bank": choice.dice == BANKED}
    return data if choice.keep else data | {"piggyback": choice.total}


def print_review(rules: Rules, accounts: list[Account]) -> None:
    for table in review_tables(rules, accounts):
        print(f"\n{table.title}")
        if table.rows:
            print_table(table.headings, table.rows)
