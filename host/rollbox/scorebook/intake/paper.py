"""Taking in paper games: each is new, here already, or a correction of one that is here."""

import calendar
import time
from collections.abc import Collection, Iterable, Iterator
from itertools import count, takewhile

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.scorebook.dating import Dating, by_hand
from rollbox.scorebook.dossier import Dossier, Wording
from rollbox.scorebook.entries import (
    ARRIVAL,
    DATE,
    FROM_EXPORT,
    FROM_PAPER,
    NOTE,
    PAPER,
    Arrival,
    Key,
    fingerprint,
)
from rollbox.scorebook.intake import corrections
from rollbox.scorebook.intake.added import MOST_TOLD, Added
from rollbox.scorebook.intake.device import add_visit
from rollbox.scorebook.intake.mended import Choice, Unsure, find_mended
from rollbox.scorebook.intake.same_play import SamePlay
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.textfile import at_line
from rollbox.text.transcript import Transcript
from rollbox_core.moves import KIND_THROW


def take_paper(
    book: Scorebook,
    games: Iterable[Transcript],
    file: str,
    label: str,
    choice: Choice | None = None,
    beside: Collection[str] = (),
) -> Added:
    """Needs `book.changing()`. `file` is its name without the folder, or "" if it has none.

    Raises Unsure if a correction cannot be told from another game, unless `choice` says which.
    `beside` has the names of the files that are imported with it.
    """
    now, wordings, places, ids = int(time.time()), [], list[str](), dict[int, Key]()
    for game in games:
        with at_line(label, game.line):
            wordings.append(_wording(game, file, now))
        if key := Key.read(game.id):
            ids[len(places)] = key
        places.append(f"{label}, line {game.line}")

    same_play = SamePlay(book, set())
    found = _by_id(book, ids, same_play)
    rest = [n for n in range(len(wordings)) if n not in found]
    found |= {rest[n]: d for n, d in same_play.find_each([wordings[n] for n in rest]).items()}
    rest = [n for n in rest if n not in found]
    found |= {n: d for n in rest if (d := _as_exported(book, wordings[n], same_play))}
    if choice == "add":
        withdrawn = corrections.was_taken_back
        found = {n: d for n, d in found.items() if not withdrawn(d, wordings[n], same_play)}
    matches = find_mended(book, same_play, wordings, found, beside)
    if matches.perhaps and not choice:
        n = min(matches.perhaps)
        stored = book.game_with(matches.perhaps[n].key)
        raise Unsure(places[n], wordings[n], stored.described(), len(matches.perhaps) - 1)
    mended = matches.chosen(choice)

    before, deleted, exported = [], 0, {}
    for n, wording in enumerate(wordings):
        dossier = found.get(n) or mended.get(n)
        if not dossier:
            _add(book, wording, ids.get(n))
            continue
        deleted += bool(dossier.deletion)
        retyped = n in ids and n in found and corrections.has_a_new_score(dossier, wording.play)
        if n in ids:
            exported[n] = dossier.key
        if retyped and not dossier.play.of_results:
            continue  # its turns make its scores
        if changes := corrections.needed(
            dossier, wording, same_play, retyped or n in mended, n in ids
        ):
            before.append(book.game_with(dossier.key))
            corrections.correct(book, dossier, wording, changes)
            continue
        if file and dossier.key.number == PAPER and not any(w.file for w in dossier.wordings):
            corrections.correct(book, dossier, wording, {})  # so that this file can mend it later
        fill_in(book, dossier, same_play.dating(dossier), wording)
    if book.log.unsettled:
        add_visit(book, now)
    new = Added.of(change for change in book.settle() if change.is_new)
    _tell_what_stays((places[n], wordings[n], book.game_with(key)) for n, key in exported.items())
    corrected = tuple((game, book.game(game.row)) for game in before)
    revised = sum(not game.deleted for game in before)
    known = len(found) + len(mended) - revised - deleted
    return new + Added(revised=revised, known=known, deleted=deleted, corrections=corrected)


def _tell_what_stays(rows: Iterable[tuple[str, Wording, StoredGame]]) -> None:
    """A row of an export may have been changed, or be out of date, or be from another time zone."""
    unlike = [
        f"{place}: game {game.described()}, keeps its {' and '.join(parts)}."
        for place, wording, game in rows
        if (parts := corrections.not_taken(game, wording))
    ]
    for line in unlike[:MOST_TOLD]:
        note(line)
    if unlike:
        note(
            f"Games that stay unlike their rows: {len(unlike):,}. An export may be out of date, so"
            " make those changes in the scorebook itself, or a game's turns where they were kept."
        )


def fill_in(book: Scorebook, dossier: Dossier, dating: Dating, copy: Wording | Arrival) -> None:
    """A copy gives a game the date or the note that it has never had."""
    game, said = dossier.key.filed_under, {key for edit in dossier.edits for key in edit.details}
    if copy.dating and copy.dating.by and "dating" not in said and not dating.by:
        book.log.add(DATE, game, dossier.reference | {"dating": copy.dating, "copied": True})
    if copy.note and "note" not in said and not dossier.note:
        book.log.add(NOTE, game, dossier.reference | {"note": copy.note})


def _wording(written: Transcript, file: str, now: int) -> Wording:
    if not (written.moves or written.of_results):
        raise RollboxError("this game has no moves: add them, or take it out")
    when = written.when
    dating = by_hand(when) if when else Dating(latest=now)
    if dating.earliest > now:
        raise RollboxError("this game's date is in the future: check it, and this computer's clock")
    by_people = not any(written.game.setup.computers)
    real_dice = by_people and not any(kind == KIND_THROW for kind, _ in written.moves)
    play = Play.of_game(written.game, written.moves, real_dice)
    as_written = calendar.timegm(when.timetuple()) if when else None
    return Wording(file, play, as_written, dating, written.note, now)


def _by_id(book: Scorebook, ids: dict[int, Key], same_play: SamePlay) -> dict[int, Dossier]:
    found = {n: same_play.dossier(key) for n, key in ids.items() if book.row_of(key)}
    same_play.taken.update(dossier.key for dossier in found.values())
    return found


def _keys_for(wording: Wording) -> Iterator[Key]:
    """A game takes the first that is free, so every computer that imports it gives it the same."""
    start = fingerprint(Key(0, PAPER), wording.play, 0, wording.time)
    return (Key(number % 2**32, PAPER) for number in count(start))


def _as_exported(book: Scorebook, wording: Wording, same_play: SamePlay) -> Dossier | None:
    """The game that another computer made of this, put right since, and exported with its id."""
    for key in takewhile(book.row_of, _keys_for(wording)):
        if key not in same_play.taken:
            dossier = same_play.dossier(key)
            first = dossier.arrivals[0]
            may_be_it = first.corrected_at or first.play.signature == wording.play.signature
            if first.source == FROM_EXPORT and may_be_it:
                same_play.taken.add(key)
                return dossier
    return None


def _add(book: Scorebook, wording: Wording, key: Key | None) -> None:
    source = FROM_EXPORT if key else FROM_PAPER
    if not key:
        key = next(key for key in _keys_for(wording) if not book.log.has(key.filed_under))
    arrival = Arrival(
        key,
        wording.play,
        source,
        wording.at,
        book.log.computer,
        file=wording.file,
        time=wording.time,
        dating=wording.dating,
        note=wording.note,
    )
    book.log.add(ARRIVAL, key.filed_under, arrival.details)
