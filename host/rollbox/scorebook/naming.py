"""Putting names right: renames, merges and seats given to someone, and taking each back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rollbox.base.errors import RollboxError
from rollbox.base.formatting import counted
from rollbox.scorebook.entries import APART, MERGE, RENAME, SEAT, TAKE_BACK, Entry
from rollbox.scorebook.mending import edit
from rollbox.scorebook.people import MADE_UP, People, match
from rollbox.scorebook.selection import DELETED_OR_NOT, EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.names import MAX_BOOK_NAME, typed_name
from rollbox_core.names import is_guest


class NeedsMerge(RollboxError):
    """A rename would make two players one, which must be asked for."""


@dataclass(frozen=True)
class Renamed:
    old: str
    new: str
    games: int | None = None  # in how many a seat was given; None if it holds for every game

    def told(self) -> str:
        if self.old == self.new:
            return f"The name {self.old} stands for itself."
        if self.games is None:
            return f"{self.old} is now shown as {self.new}, in later games too."
        games = counted(self.games, "game")
        return f"{self.old} is now {self.new} in {games}. In later games it is a guest again."


def rename(book: Scorebook, old: str, new: str, merge: bool = False) -> Renamed:
    """Show a player as `new`. The result has both names as they are spelled here.

    Giving a name twice takes back the change to it. A guest's label is somebody else each time,
    so only the games that are here now change.
    """
    with book.changing():
        if old == new:
            return _take_back_latest(book, old)
        people = book.people()
        if not people.shown_as(old) and (earlier := people.earlier_name(old)):
            _take_back_latest(book, earlier)  # so that it alone moves
            people = book.people()
        person = people.find(old)
        old, new = people.shown[person], _as_typed(new, people)
        other = people.shown_as(new)
        if other == person:
            other = None  # a new spelling
        if other and not merge:
            raise NeedsMerge(
                f"there is a player {people.shown[other]!r} already.",
                to_type="Add --merge to join the two.",
            )
        if other:
            new = people.shown[other]
        if is_guest(old):
            return Renamed(old, new, _give_all_seats(book, old, other or people.newcomer(new)))
        details = {"old": old, "person": person}
        if other:
            book.log.add(MERGE, "", details | {"into": other})
        elif new != old:
            claims = people.is_free(new) and not is_guest(new)
            book.log.add(RENAME, "", details | {"new": new, "claims": claims})
        return Renamed(old, new)


def give_seat(book: Scorebook, game_id: str, old: str, new: str, merge: bool = False) -> Renamed:
    """Give one seat of one game to a person, who may be known already."""
    with book.changing():
        game, people = book.find(game_id), book.people()
        came_as = book.dossier(game.key).play.players
        seat = _seat_of(old, game, came_as)
        new = _as_typed(new, people)
        own = people.person(came_as[seat])
        person = people.person(people.shown_as(new) or people.earlier_name(new) or new)
        if match(new, [people.present(own)]) and not people.shown_as(new):
            person = own  # this seat was all that they had
        new = people.present(person)
        others = game.seated[:seat] + game.seated[seat + 1 :]
        if (new, False) in others and not merge:
            raise NeedsMerge(
                f"{new} has another seat in game {game.id}.",
                to_type="Add --merge to give them both.",
            )
        to = None if person == own else person
        edit(book, game, SEAT, {"seat": seat, "was": came_as[seat], "to": to})
        return Renamed(game.names[seat], new, 1)


def keep_apart(book: Scorebook, one: str, other: str) -> None:
    """Answer No to the suggestion that two players are one person."""
    with book.changing():
        people = book.people()
        book.log.add(APART, "", {"people": [people.find(one), people.find(other)]})


def suggested_merges(book: Scorebook) -> list[tuple[str, str]]:
    people = book.people()
    if not people.suggested_merges(people.shown.values()):
        return []
    return people.suggested_merges(book.sums.names(EVERYTHING))  # less those of deleted games


def renames(book: Scorebook) -> list[Renamed]:
    """Those that hold for every game, and then the seats that were given."""
    return list(_changes(book))


def take_back(book: Scorebook, old: str, new: str) -> None:
    """One of `renames`, and no other."""
    with book.changing():
        found = [edits for row, edits in _changes(book).items() if (row.old, row.new) == (old, new)]
        if not found:
            raise RollboxError("that change has been taken back already")
        _withdraw(book, found[0])


def _changes(book: Scorebook) -> dict[Renamed, list[Entry]]:
    """With the edits that must be taken back for the old name to be shown again."""
    people, filing, found = book.people(), book.filing(), dict[Renamed, list[Entry]]()
    named = [each for each in people.edits if each.kind in (RENAME, MERGE)]
    for number, first in enumerate(named):
        old, person = first.details["old"], first.details["person"]
        if old != people.present(person) and not old.startswith(MADE_UP):
            since = [each for each in named[number:] if each.details["person"] == person]
            found.setdefault(Renamed(old, people.present(person)), since)
    seats: defaultdict[tuple[str, str], list[list[Entry]]] = defaultdict(list)
    for filed_under in dict.fromkeys(map(filing.home_of, book.log.games(SEAT))):
        for dossier in (each for each in filing.dossiers(filed_under) if not each.deletion):
            for last in dossier.given_seats.values():
                was, to = last.details["was"], last.details["to"]
                gift = {"was": was, "to": to}.items()  # two computers may each have made it
                edits = [each for each in dossier.standing(SEAT) if gift <= each.details.items()]
                seats[was, people.present(to)].append(edits)
    for names, games in seats.items():
        found[Renamed(*names, len(games))] = [each for edits in games for each in edits]
    return found


def _take_back_latest(book: Scorebook, typed: str) -> Renamed:
    """Of a guest's label, the seats that were last given all at once."""
    changes = _changes(book)
    old = match(typed, {row.old for row in changes})
    if old is None or (old != typed and typed in book.people().shown.values()):
        people = book.people()
        name = people.shown[people.find(typed)]
        return Renamed(name, name, 0 if is_guest(name) else None)

    def rank(row: Renamed) -> tuple[bool, bool, str]:
        last = max(changes[row], key=lambda each: each.stamp)
        return row.games is None, "all" in last.details, last.stamp

    row = max((row for row in changes if row.old == old), key=rank)
    _withdraw(book, changes[row])
    return replace(row, new=old)


def _withdraw(book: Scorebook, edits: Iterable[Entry]) -> None:
    before = _namesakes(book.people())
    for each in edits:
        book.log.add(TAKE_BACK, each.game, {"edit": each.stamp, "of": each.details.get("of")})
    book.settle()
    for name in _namesakes(book.people()) - before:
        raise RollboxError(f"someone else is called {name!r} now: give them another name first")


def _namesakes(people: People) -> set[str]:
    return {people.called(p) for p, shown in people.shown.items() if shown != people.called(p)}


def _give_all_seats(book: Scorebook, label: str, person: str) -> int:
    """Returns the count of games."""
    games = list(book.games(replace(DELETED_OR_NOT, player=label)))
    for game in games:
        came_as = book.dossier(game.key).play.players
        for seat in (seat for seat, player in enumerate(game.seated) if player.name == label):
            edit(book, game, SEAT, {"seat": seat, "was": came_as[seat], "to": person, "all": True})
    return len(games)


def _seat_of(typed: str, game: StoredGame, came_as: Iterable[str]) -> int:
    for names in (game.names, list(came_as)):
        if found := match(typed, names):
            return names.index(found)
    choices = ", ".join(game.names)
    raise RollboxError(f"nobody in game {game.id} is called {typed[:24]!r}: use one of {choices}")


def _as_typed(name: str, people: People) -> str:
    """A stored name may be one that can no longer be typed."""
    return name if name in people.seated else typed_name(name, MAX_BOOK_NAME)
