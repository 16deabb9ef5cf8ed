"""A colour and a letter or two for each player, the same all down the page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from rollbox.scorebook.figures.standings import Figures
from rollbox.scorebook.people import Player
from rollbox.text.names import folded

COLOURS = 10  # page.css has a class for each


@dataclass(frozen=True)
class Badge:
    colour: int
    letters: str


def hand_out(names: list[str], figures: Figures) -> dict[Player, Badge]:
    """Those who play most get colours of their own, and the first choice of letters."""
    games: Counter[Player] = Counter()
    for row in figures.standings():
        games[row.player] += row.games
    players = (Player(name, computer) for name in names for computer in (False, True))
    ranked = sorted(players, key=lambda player: -games[player])
    letters = letters_for(player.name for player in ranked if player in games)
    return {
        player: Badge(rank % COLOURS, letters.get(player.name) or _initial(player.name))
        for rank, player in enumerate(ranked)
    }


def letters_for(names: Iterable[str]) -> dict[str, str]:
    """Different letters for each name: its initial alone, if no other name shares that."""
    names = list(dict.fromkeys(names))
    initials = Counter(map(_initial, names))
    letters, taken = {}, set()
    # Bob chooses before Bobby, who has letters to spare.
    for name in sorted(names, key=len):
        initial = _initial(name)
        endings = _endings(name) if initials[initial] > 1 else [""]
        letters[name] = next(initial + end for end in endings if initial + end.lower() not in taken)
        taken.add(initial + letters[name][1:].lower())
    return letters


def _initial(name: str) -> str:
    return (folded(name) or "?")[0].upper()[0]


def _endings(name: str) -> Iterator[str]:
    """What may follow the initial, the most telling first."""
    first, *others = name.split() or ["?"]
    if others:
        yield others[-1][:2] if others[-1].isdecimal() else others[-1][0]
    yield from filter(str.isalnum, first[1:2] + name[:1:-1])
    yield from map(str, count(1))
