"""Telling a game that was mended in its file from a new one.

A game was mended if the file no longer has it, and has in its place one that differs in a single
line or cell. A file is known by its name or, if that has changed, by the games that it still has.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile
from typing import Literal

from rollbox.base.errors import RollboxError
from rollbox.scorebook.dossier import Dossier, Wording
from rollbox.scorebook.entries import PAPER
from rollbox.scorebook.intake.same_play import SamePlay
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import Scorebook
from rollbox.text.names import folded

Choice = Literal["correct", "add"]

_TELLING = 3  # moves or results. Games with fewer are often equal by chance.
_MOST_COMPARED = 200  # with each new game, so that a huge file stays quick


class Unsure(RollboxError):
    def __init__(self, place: str, wording: Wording, stored: str, others: int) -> None:
        scores = zip(wording.play.players, wording.play.totals, strict=True)
        listed = ", ".join(f"{name} {total}" for name, total in scores)
        more = f" The same goes for {others:,} more." * bool(others)
        super().__init__(
            f"{place} ({listed}) may be a correction of game {stored}, or another game.{more}"
            " Nothing was imported: choose which it is.",
            to_type="Add --as-corrections or --as-new.",
        )


def find_mended(
    book: Scorebook,
    same_play: SamePlay,
    wordings: Sequence[Wording],
    found: Mapping[int, Dossier],
    places: Sequence[str],
    choice: Choice | None,
) -> dict[int, Dossier]:
    """For those of `wordings` that were not `found`, the games that they correct."""
    new = [n for n in range(len(wordings)) if n not in found]
    if not new or choice == "add":
        return {}
    gone = _Gone(_earlier_games(book, same_play, wordings, list(found.values())))
    close = {n: gone.differing(wordings[n], 1) for n in new}
    if not found and 2 * sum(map(bool, close.values())) <= len(close):
        return {}  # another file that happens to have the same name
    wanted = Counter(dossier.key for near in close.values() for dossier in near)
    mended, unsure = {}, []
    for n in sorted(new, key=lambda n: not close[n]):
        near = close[n] or (gone.on_that_day(wordings[n]) if found else [])
        near = [dossier for dossier in near if dossier.key not in same_play.taken]
        if not near or (not found and _repeats_by_chance(near[0].wordings[-1], wordings[n])):
            continue
        alone = len(close[n]) == 1 and wanted[near[0].key] == 1
        if not (alone and (found or len(_lines(wordings[n].play)) > 1)):
            unsure.append(n)
        mended[n] = near[0]
        same_play.taken.add(near[0].key)
    if unsure and choice is None:
        n = min(unsure)
        stored = book.game(book.row_of(mended[n].key) or 0)
        raise Unsure(places[n], wordings[n], stored.described(), len(unsure) - 1)
    return mended


def _earlier_games(
    book: Scorebook, same_play: SamePlay, wordings: Sequence[Wording], found: list[Dossier]
) -> list[Dossier]:
    """Those that this file had before, under any name, and has no longer."""
    file, kin = wordings[0].file, found or _renamed_throughout(book, same_play, wordings)
    shared = Counter(name for each in kin for name in {w.file for w in each.wordings})
    games = {name: book.versions("file", name) for name in {file, *shared} if name}
    names = [name for name in games if name == file or 2 * shared[name] >= len(games[name])]
    keys = dict.fromkeys(key for name in sorted(names) for key in games[name])
    gone = [same_play.dossier(k) for k in keys if k.number == PAPER and k not in same_play.taken]
    if gone and not kin:  # a name that is used again and again has only its last games
        last = max(each.wordings[-1].at for each in gone)
        gone = [each for each in gone if each.wordings[-1].at == last]
    return gone


def _renamed_throughout(
    book: Scorebook, same_play: SamePlay, wordings: Sequence[Wording]
) -> list[Dossier]:
    """Games with the same date and play: a sheet's mended heading changes a name in every one."""
    return [
        dossier
        for wording in wordings
        if wording.time
        for key in book.versions("signature", wording.play.signature)[:_MOST_COMPARED]
        if key.number == PAPER
        and (dossier := same_play.dossier(key)).wordings[-1].time == wording.time
    ]


class _Gone:
    """The games that a file has no longer, sorted so that the like of a new one is soon found."""

    def __init__(self, gone: list[Dossier]) -> None:
        self._by_label: defaultdict[Hashable, list[Dossier]] = defaultdict(list)
        for dossier in (each for each in gone if not each.deletion):
            for label in _labels(dossier.wordings[-1]):
                self._by_label[label].append(dossier)

    def differing(self, wording: Wording, lines: int) -> list[Dossier]:
        near = {each.key: each for each in self._candidates(wording)}.values()
        return [each for each in near if _differences(each.wordings[-1], wording) <= lines]

    def on_that_day(self, wording: Wording) -> list[Dossier]:
        """Those with its date and its players, the most alike first."""
        old = [(each.wordings[-1], each) for each in self._candidates(wording)]
        alike = [(was, each) for was, each in old if _occasion(was) == _occasion(wording)]
        return [
            each for was, each in sorted(alike, key=lambda pair: _differences(pair[0], wording))
        ]

    def _candidates(self, wording: Wording) -> Iterator[Dossier]:
        lists = (self._by_label[label] for label in _labels(wording))
        return chain.from_iterable(islice(each, _MOST_COMPARED) for each in lists)


def _labels(wording: Wording) -> list[Hashable]:
    """A change to one line leaves one of these as it was."""
    play = wording.play
    return [(play.packed_moves, *sorted(play.totals * play.of_results)), wording.time]


def _occasion(wording: Wording) -> Hashable:
    return wording.time, wording.play.rules.game, frozenset(map(folded, wording.play.players))


def _repeats_by_chance(old: Wording, new: Wording) -> bool:
    return bool(old.time and new.time) and old.time != new.time and len(_lines(new.play)) < _TELLING


def _lines(play: Play) -> Sequence[object]:
    return play.totals if play.of_results else play.moves()


def _differences(old: Wording, new: Wording) -> int:
    """How many lines or cells were changed, added or removed."""
    were, are = old.play, new.play
    changed = (old.time != new.time) + (were.rules.values != are.rules.values)
    if were.of_results and are.of_results:
        one, other = (
            Counter(zip(map(folded, p.players), p.totals, strict=True)) for p in (were, are)
        )
        return changed + max((one - other).total(), (other - one).total())
    starters = ([folded(name) for name in p.players[: len(p.computers)]] for p in (were, are))
    return changed + _edits(*starters) + _edits(_lines(were), _lines(are))


def _edits(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the stretch in which they differ."""

    def alike(*pair: Sequence[object]) -> int:
        return len(list(takewhile(lambda both: both[0] == both[1], zip(*pair, strict=False))))

    start = alike(one, other)
    return max(len(one), len(other)) - start - alike(one[start:][::-1], other[start:][::-1])
