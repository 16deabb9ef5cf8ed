"""A league is the games that may be compared and averaged: those under one set of rules."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rollbox.scorebook.rule_sets import distinct_labels
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import GameCount
from rollbox.scorebook.tally import ABANDONED, FINISHED
from rollbox_core.games import GAMES
from rollbox_core.kind import GameKind


@dataclass(frozen=True)
class League:
    kind: GameKind
    label: str
    selection: Selection
    finished: int  # games


def leagues(
    book: Scorebook, selection: Selection, counts: list[GameCount], combine: bool = False
) -> Iterator[League]:
    """Game by game as the registry has them, and the most played first.

    Sets that differ only in name share one. With `combine`, or where single turns are ranked, a
    game has one league whatever the rules.
    """
    rules = book.rule_sets()
    for kind in GAMES:
        piles = defaultdict(list)
        statuses = (FINISHED, ABANDONED) if kind.ranks_turns else (FINISHED,)
        for count in counts:
            if rules[count.rule_set].kind is kind and count.status in statuses:
                values = rules[count.rule_set].values.items()
                piles[() if combine or kind.ranks_turns else tuple(values)].append(count)
        ranked = sorted(piles.values(), key=lambda pile: (-_finished(pile), pile[0].first))
        latest = (max(pile, key=lambda count: count.last) for pile in ranked)
        labels = distinct_labels(rules[count.rule_set] for count in latest)
        for label, pile in zip(labels, ranked, strict=True):
            label = kind.name if kind.ranks_turns else "combined" if combine else label
            rule_sets = tuple({count.rule_set for count in pile})
            yield League(kind, label, replace(selection, rule_sets=rule_sets), _finished(pile))


def _finished(pile: list[GameCount]) -> int:
    return sum(count.games for count in pile if count.status == FINISHED)
