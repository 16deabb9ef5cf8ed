"""Telling a game that was mended in its file from a new one.

A game was mended if the file no longer has it, and has in its place one that differs in a single
line or cell, with too much else the same for chance. Where a new game is only rather like one that
is here, the person is asked. A file is known by its name or by the games that it still has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.scorebook.dossier import Dossier, Wording
from rollbox.scorebook.entries import PAPER, Key
from rollbox.scorebook.intake.likeness import differences, evidence, resemble, same_occasion
from rollbox.scorebook.intake.same_play import SamePlay
from rollbox.scorebook.store import Scorebook

Choice = Literal["correct", "add"]

_ENOUGH, _ENOUGH_IN_A_KNOWN_FILE = 3, 1  # evidence
_MOST_COMPARED = 200  # with each new game, so that a huge file stays quick
_FEW = 20  # games. Among more, some are rather alike by chance.


class Mended(NamedTuple):
    """Stored games, by the places in a file of those that correct them."""

    surely: dict[int, Dossier]
    perhaps: dict[int, Dossier]

    def chosen(self, choice: Choice | None) -> dict[int, Dossier]:
        """A choice answers the doubt. To add where there is none overrules the sure ones."""
        if choice == "add":
            return self.surely if self.perhaps else {}
        return self.surely | self.perhaps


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
    beside: Collection[str],
) -> Mended:
    """For those of `wordings` that were not `found`. `beside` has the files imported with it."""
    new, mended = [n for n in range(len(wordings)) if n not in found], Mended({}, {})
    if not new:
        return mended
    kin = list(found.values()) or _renamed_throughout(book, same_play, wordings)
    earlier = _earlier_games(book, same_play, wordings[0].file, kin)
    gone = _Gone(earlier, bool(kin), same_play.taken)
    close = {n: gone.one_line_from(wordings[n]) for n in new}
    wanted = Counter(dossier.key for near in close.values() for dossier in near)
    mostly_close = 2 * sum(map(bool, close.values())) > max(len(close), 2)
    mostly_here = len(found) >= len(earlier)  # a few short games are found by chance
    enough = _ENOUGH_IN_A_KNOWN_FILE if mostly_here or mostly_close else _ENOUGH
    for n in sorted(new, key=lambda n: not close[n]):
        near = [each for each in close[n] if each.key not in same_play.taken]
        alone = len(near) == len(close[n]) == 1 and wanted[near[0].key] == 1
        if close[n] and not near:  # of many equal games, only the first were compared
            near = gone.one_line_from(wordings[n])
        near = near or gone.rather_like(wordings[n])
        if not near and wordings[n].file and len(new) <= _FEW:
            near = _in_other_files(book, same_play, wordings[n], beside)
        if old := next((each for each in near if each.key not in same_play.taken), None):
            sure = alone and evidence(old.wordings[-1], wordings[n]) >= enough
            (mended.surely if sure else mended.perhaps)[n] = old
            same_play.taken.add(old.key)
    return mended


def mended_apart(ours: list[Dossier], theirs: list[Dossier]) -> list[tuple[Dossier, Dossier]]:
    """Of the games that two computers each had alone from one file, those that are surely one."""
    gone = _Gone(ours, is_known=True)
    pairs = [(old, new) for new in theirs for old in gone.one_line_from(new.wordings[-1])]
    wanted = Counter(each.key for pair in pairs for each in pair)
    return [
        (old, new)
        for old, new in pairs
        if wanted[old.key] == wanted[new.key] == 1
        and evidence(old.wordings[-1], new.wordings[-1]) >= _ENOUGH
    ]


def _earlier_games(
    book: Scorebook, same_play: SamePlay, file: str, kin: list[Dossier]
) -> list[Dossier]:
    """Those that this file had before, under any name, and has no longer."""
    shared = Counter(name for each in kin for name in {w.file for w in each.wordings})
    games = {name: book.games_that_had("file", name) for name in {file, *shared} if name}
    names = [name for name in games if name == file or 2 * shared[name] >= len(games[name])]
    keys = dict.fromkeys(key for name in sorted(names) for key in games[name])
    return [same_play.dossier(k) for k in keys if k.number == PAPER and k not in same_play.taken]


def _renamed_throughout(
    book: Scorebook, same_play: SamePlay, wordings: Sequence[Wording]
) -> list[Dossier]:
    """Games with the same date and play: a sheet's mended heading changes a name in every one."""
    return [
        dossier
        for wording in wordings
        for key in book.games_that_had("signature", wording.play.signature)[:_MOST_COMPARED]
        if key.number == PAPER
        and (old := (dossier := same_play.dossier(key)).wordings[-1]).time == wording.time
        and evidence(old, wording) > 1
    ]


def _in_other_files(
    book: Scorebook, same_play: SamePlay, wording: Wording, beside: Collection[str]
) -> list[Dossier]:
    """Those that it would correct, if its file were theirs under another name."""
    others = map(same_play.dossier, book.paper_games_at(wording.dating, _MOST_COMPARED))
    return [
        each
        for each in others
        if (old := each.wordings[-1]).file not in beside
        and differences(old, wording) == 1
        and evidence(old, wording) >= _ENOUGH
    ]


class _Gone:
    """The games that a file has no longer, sorted so that the like of a new one is soon found."""

    def __init__(self, gone: list[Dossier], is_known: bool, taken: Collection[Key] = ()) -> None:
        """A file that is not known by its games may be a name that is used for each new evening."""
        last = max((each.wordings[-1].at for each in gone), default=0)
        recent = gone if is_known else [each for each in gone if each.wordings[-1].at == last]
        self._is_known, self._few = is_known, recent if len(recent) <= _FEW else []
        self._taken = taken
        self._by_label: defaultdict[Hashable, list[Dossier]] = defaultdict(list)
        for dossier in gone:
            old = dossier.wordings[-1]
            if is_known or old.at == last:
                self._by_label[_play_label(old)].append(dossier)
            if is_known or old.at == last or old.time:
                self._by_label[old.time].append(dossier)

    def one_line_from(self, new: Wording) -> list[Dossier]:
        return [each for each in self._candidates(new) if differences(each.wordings[-1], new) <= 1]

    def rather_like(self, new: Wording) -> list[Dossier]:
        """The most alike first."""

        def may_be(old: Wording) -> bool:
            if self._is_known:
                return same_occasion(old, new) or resemble(old, new)
            return resemble(old, new) and evidence(old, new) > 0

        near = [each for each in self._candidates(new, self._few) if may_be(each.wordings[-1])]
        return sorted(near, key=lambda each: differences(each.wordings[-1], new))

    def _candidates(self, new: Wording, more: Iterable[Dossier] = ()) -> Iterable[Dossier]:
        """A change to one line leaves the play or the date as it was."""
        near: dict[Key, Dossier] = {}
        for games in (self._by_label[_play_label(new)], self._by_label[new.time], more):
            free = (each for each in games if each.key not in self._taken)
            near |= {each.key: each for each in islice(free, _MOST_COMPARED)}
        return near.values()


def _play_label(wording: Wording) -> Hashable:
    play = wording.play
    return play.packed_moves, *sorted(play.totals * play.of_results)
