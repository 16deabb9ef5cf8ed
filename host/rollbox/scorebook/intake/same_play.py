"""Recognising a game that has no id to go by.

Two games with the same rules, moves and players are one, unless their dates say otherwise. Short
games do repeat, so each stored game is found only once, and the closest matches are made first.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from rollbox.scorebook.dating import BY_HAND, Dating
from rollbox.scorebook.dossier import Dossier, Wording
from rollbox.scorebook.entries import COPY, PAPER, Key
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.plain import Change
from rollbox.text.dates import day_of
from rollbox.text.names import folded

_NEVER_WRITTEN = -1  # as the time of a wording, it equals no other
_LATEST_WORDING, _ANY_WORDING, _SAME_DAY, _ONE_UNDATED = _CLOSENESS = range(4)


class SamePlay:
    """`taken` has the games that are not to be found. Each that is found joins them."""

    def __init__(self, book: Scorebook, taken: set[Key]) -> None:
        self._book, self.taken = book, taken
        self._filing, self._clocks, self._people = book.filing(), book.clocks(), book.people()
        self._dossiers: dict[Key, Dossier] = {}
        self._signatures: set[int] = set()
        self._offers: defaultdict[Hashable, list[Dossier]] = defaultdict(list)

    def dossier(self, key: Key) -> Dossier:
        if key not in self._dossiers:
            self._dossiers[key] = self._book.dossier(key, self._filing)
        return self._dossiers[key]

    def dating(self, dossier: Dossier) -> Dating:
        return dossier.dating(self._clocks)

    def find_each(
        self, wordings: Sequence[Wording], fits: Callable[[Dossier], bool] = lambda _: True
    ) -> dict[int, Dossier]:
        """By their places in `wordings`."""
        found: dict[int, Dossier] = {}
        seeking = [n for n, each in enumerate(wordings) if self._is_here(each.play.signature)]
        for closeness in _CLOSENESS:
            for n in (n for n in seeking if n not in found):
                play = wordings[n].play
                for label in _asked(wordings[n], closeness):
                    offers = self._offers.get((play.signature, self.seating(play), label), [])
                    while offers and offers[0].key in self.taken:
                        del offers[0]
                    free = (each for each in offers if each.key not in self.taken)
                    if dossier := next(filter(fits, free), None):
                        found[n] = dossier
                        self.taken.add(dossier.key)
                        break
        return found

    def find_copy_of(self, dossier: Dossier) -> Dossier | None:
        dating = self.dating(dossier)

        def fits(other: Dossier) -> bool:
            """One is on paper, and neither was here before the other can have been played."""
            pair = dossier, other
            came = min(self._clocks.synced_at(each.arrivals[0]) for each in pair)
            in_time = all(self.dating(each).earliest <= came for each in pair)
            return in_time and PAPER in (dossier.key.number, other.key.number)

        unwritten = [Wording("", play, _NEVER_WRITTEN, dating, "", 0) for play in dossier.plays]
        written = [each._replace(dating=dating) for each in dossier.wordings if each.file]
        found = (self.find_each([wording], fits) for wording in (*written, *unwritten))
        return next((each[0] for each in found if each), None)

    def are_alike(self, one: Play, other: Play) -> bool:
        return one.signature == other.signature and self.seating(one) == self.seating(other)

    def person(self, name: str) -> str:
        """Equal for the names of one person."""
        return folded(self._people.present(name))

    def seating(self, play: Play) -> Hashable:
        """Who played. In a game of results, the order that they are listed in means nothing."""
        people = list(map(self.person, play.players))
        return tuple(sorted(zip(play.totals, people, strict=True)) if play.of_results else people)

    def _is_here(self, signature: int) -> bool:
        if signature in self._signatures:
            return True
        for key in self._book.games_that_had("signature", signature):
            self._signatures.add(signature)
            if key not in self.taken:
                dossier = self.dossier(key)
                for play, seating, label in dict.fromkeys(self._offered(dossier)):
                    if play == signature:
                        self._offers[play, seating, label].append(dossier)
        return signature in self._signatures

    def _offered(self, dossier: Dossier) -> Iterator[tuple[int, Hashable, Hashable]]:
        dating, wordings = self.dating(dossier), dossier.wordings
        for each in dossier.every_wording:
            table = each.play.signature, self.seating(each.play)
            yield *table, ("written", each.time)
            if each in wordings[-1:]:
                yield *table, ("latest", each.time)
        tables = [(play.signature, self.seating(play)) for play in dossier.plays]
        if dossier.edits or self._people.edits:  # as `show` prints it
            game = self._book.game_with(dossier.key)
            tables.append((game.play.signature, tuple(map(folded, game.names))))
            tables.append((game.play.signature, self.seating(game.play)))
        labels: list[Hashable] = ["any", ("day", day_of(dating.when)) if dating.by else "undated"]
        if dating.by:
            # A clock gives the time of a game's end, and paper may have that of its start.
            exact = dating.by == BY_HAND
            labels.append(("time", dating.when) if exact else ("no time", day_of(dating.when)))
        yield from ((*table, label) for table in tables for label in labels)


def _asked(wording: Wording, closeness: int) -> list[Hashable]:
    dating = wording.dating
    if closeness in (_LATEST_WORDING, _ANY_WORDING):
        return [("written" if closeness else "latest", wording.time)]
    if closeness == _ONE_UNDATED:
        return ["undated"] if dating.by else ["undated", "any"]
    if dating.by == BY_HAND:
        return [("time", dating.when), ("no time", day_of(dating.when))]
    return [("day", day_of(dating.when))] if dating.by else []


def join_copies(book: Scorebook, changes: list[Change], came_together: set[Key]) -> set[int]:
    """Where a new game and one that was here are the same, and one is on paper, make them one.

    Returns the rows of those new games.
    """
    new = {change.key: change.row for change in changes if change.is_new}
    same_play, joined = SamePlay(book, came_together | set(new)), set()
    for key in book.sharing_a_play(new.values()):
        dossier = same_play.dossier(key)
        if other := same_play.find_copy_of(dossier):
            link(book, *original_first(dossier, other))
            joined.add(new[key])
    book.settle()
    return joined


def original_first(*pair: Dossier) -> list[Dossier]:
    """A device's id is kept, or else the one that was given first."""
    return sorted(pair, key=lambda each: (each.key.number == PAPER, each.arrivals[0].stamp))


def link(book: Scorebook, original: Dossier, copy: Dossier) -> None:
    copied = {"copy": copy.key.filed_under, "copy_of": copy.arrivals[0].stamp}
    book.log.add(COPY, "", {"original": original.key.filed_under} | original.reference | copied)
