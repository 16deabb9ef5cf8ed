"""Reading back the JSON of `rollbox export`, from any release."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.scorebook import dating
from rollbox.scorebook.dating import BY_CLOCK, BY_HAND, DAY_ALONE, Dating
from rollbox.scorebook.dossier import Dossier
from rollbox.scorebook.entries import (
    ARRIVAL,
    DATE,
    FROM_EXPORT,
    NOTE,
    TAKE_BACK,
    UNKNOWN_REVISION,
    Arrival,
    Key,
    is_stamp,
)
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.device import add_reopening
from rollbox.scorebook.intake.paper import fill_in
from rollbox.scorebook.intake.union import account_for
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.versions import twin_of
from rollbox.text import json_list
from rollbox.text.dates import day_of, read_moment, read_written_date
from rollbox.text.names import MAX_BOOK_NAME, written_name
from rollbox.text.textfile import at_line
from rollbox.text.transcript import parse
from rollbox_core.names import MAX_PLAYERS, check_name

_Value = TypeVar("_Value")
_LONGEST_DEVICE = 64
_MOST_EDITS = 1000


def take_export(book: Scorebook, text: str, label: str) -> Added:
    """Needs `book.changing()`."""
    filing, clocks, filed_under = book.filing(), book.clocks(), set()
    archive = f"export {time.time()}"
    for line, game in json_list.items(text, label):
        with at_line(label, line):
            if not isinstance(game, dict):
                raise RollboxError("this is not a game: import a file as it was exported")
            arrival, stamps = _arrival(game, archive), _stamps(game)
        if not arrival:
            note(f"{label}, line {line}: this game breaks the rules, and is left out.")
            continue
        filed_under.add(under := arrival.key.filed_under)
        twins = {dossier.key.twin: dossier for dossier in filing.dossiers(under)}
        here = _recognised(arrival, twins)
        arrival, edits = _less_its_edits(arrival, stamps)
        reference = here.reference if here else {}
        if not here or _corrects(arrival, here):
            reference = {"of": book.log.add(ARRIVAL, under, arrival.details)} | reference
        for kind, details in edits:
            if not (here and _has(here, kind, details)):
                book.log.add(kind, under, reference | details)
        if here:
            fill_in(book, here, here.dating(clocks), arrival)
        elif game.get("reopened"):
            add_reopening(book, filing.dossiers(under)[-1], arrival.device)
    return account_for(book, filed_under)


def _less_its_edits(
    arrival: Arrival, stamps: dict[str, list[str]]
) -> tuple[Arrival, list[tuple[str, dict[str, Any]]]]:
    """A date or a note that someone gave the game comes as the edit that it was."""
    edits: list[tuple[str, dict[str, Any]]] = []
    for made in stamps.get("dating", [])[-1:]:
        edits.append((DATE, {"dating": arrival.dating, "made": made}))
        arrival = replace(arrival, dating=Dating(latest=arrival.at))
    for made in stamps.get("note", [])[-1:]:
        edits.append((NOTE, {"note": arrival.note, "made": made}))
        arrival = replace(arrival, note="")
    edits += [(TAKE_BACK, {"edit": stamp}) for stamp in stamps.get("taken_back", ())]
    return replace(arrival, corrections=tuple(stamps.get("corrections", ()))), edits


def _has(dossier: Dossier, kind: str, details: dict[str, Any]) -> bool:
    if kind == TAKE_BACK:
        return any(edit.details.get("edit") == details["edit"] for edit in dossier.edits)
    return any(edit.stamp == details["made"] for edit in dossier.edits)


def _stamps(game: dict[str, Any]) -> dict[str, list[str]]:
    found: dict[str, Any] = _field(game, "edits", dict) if "edits" in game else {}
    for stamps in found.values():
        is_a_list = isinstance(stamps, list) and len(stamps) <= _MOST_EDITS
        if not (is_a_list and all(map(is_stamp, map(str, stamps)))):
            raise RollboxError("this game has a wrong 'edits': import a file as it was exported")
    return found


def _recognised(arrival: Arrival, twins: dict[int, Dossier]) -> Dossier | None:
    same = twins.get(arrival.key.twin)
    if same and arrival.play.signature in same.signatures:
        return same
    twin = twin_of(arrival, {number: dossier.arrivals for number, dossier in twins.items()})
    return None if twin is None else twins[twin]


def _corrects(arrival: Arrival, here: Dossier) -> bool:
    if here.echoes(arrival) or arrival.play.signature in here.signatures:
        return False
    return not 0 < arrival.corrected_at <= here.corrected_at


def _arrival(game: dict[str, Any], archive: str) -> Arrival | None:
    """None for a game that was known not to add up, if its moves cannot even be read."""
    key, scores = _key(game, "id"), _field(game, "scores", dict)
    try:
        written = parse(_transcript(game, scores), "its transcript")
    except RollboxError:
        if game.get("problem"):
            return None
        raise
    play = Play.of_game(written.game, written.moves, _field(game, "real_dice", bool))
    starters = written.game.setup.players
    play = replace(
        play,
        rules=play.rules.changed({}, _field(game, "rules", str)),
        computers=tuple(_field(game, "computers", dict).get(name, "") for name in starters),
    )
    play.setup()  # refuses a style that is none
    totals: tuple[Any, ...] = tuple(scores.get(name) for name in play.players)
    finished = play.finished if game.get("reopened") else _field(game, "finished", bool)
    if (finished, totals) != (play.finished, play.totals):
        if not (game.get("problem") and all(type(n) is int and 0 <= n < 2**32 for n in totals)):
            raise RollboxError(f"the result of game {key} is not what its transcript makes")
        play = replace(play, finished=finished, totals=totals)

    synced_at, corrected_at = (
        read_moment(_field(game, "synced_at", str)),
        _time(game, "corrected_at"),
    )
    return Arrival(
        key,
        play,
        FROM_EXPORT,
        synced_at,
        device=_field(game, "device", str)[:_LONGEST_DEVICE].encode(errors="replace").decode(),
        archive=archive,
        revision=int(bool(corrected_at)) if "corrected_at" in game else UNKNOWN_REVISION,
        sitting=_key(game, "sitting").number if game.get("sitting") else 0,
        dating=_dating(game, synced_at),
        note=written.note,
        corrected_at=corrected_at,
        people=_people(game, play),
    )


def _transcript(game: dict[str, Any], names: Iterable[str]) -> str:
    """Early exports leave a name's invisible characters bare, and reading would drop them."""
    text = _field(game, "transcript", str)
    for name in sorted(names, key=len, reverse=True)[:MAX_PLAYERS]:
        if name:
            text = text.replace(name, written_name(name))
    return text


def _people(game: dict[str, Any], play: Play) -> tuple[str, ...]:
    """Who sat in each seat, if that is not what the transcript calls them."""
    people = tuple(_field(game, "players", list)) if "players" in game else play.players
    if len(people) != len(play.players):
        raise RollboxError("this game has a wrong 'players': import a file as it was exported")
    for name in people:
        check_name(name, MAX_BOOK_NAME)
    return () if people == play.players else people


def _dating(game: dict[str, Any], synced_at: int) -> Dating:
    if game.get("day"):
        return dating.by_hand(day_of(read_written_date(_field(game, "day", str))))
    played_at, by = _time(game, "played_at"), game.get("dated_by")
    if not dating.by_clock(played_at or None, synced_at).by:
        return Dating(earliest=_time(game, "played_after"), latest=synced_at)
    known_by = by if by in (BY_HAND, DAY_ALONE) else BY_CLOCK
    return dating.from_moment(str(known_by), min(played_at, synced_at), synced_at)


def _field(game: dict[str, Any], name: str, kind: type[_Value]) -> _Value:
    value = game.get(name)
    if not isinstance(value, kind):
        fault = "has a wrong" if name in game else "lacks"
        raise RollboxError(f"this game {fault} '{name}': import a file as it was exported")
    return value


def _key(game: dict[str, Any], name: str) -> Key:
    typed = _field(game, name, str)
    if key := Key.read(typed):
        return key
    raise RollboxError(f"{name} {typed[:24]!r} is not like 3fa9c1d2-17: export it again")


def _time(game: dict[str, Any], name: str) -> int:
    return 0 if game.get(name) is None else read_moment(_field(game, name, str))
