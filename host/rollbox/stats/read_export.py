"""Reading back the JSON of `rollbox export`, this release's or an earlier one's."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.stats import dating
from rollbox.stats.arrival import UNKNOWN_REVISION, Arrival, record_of
from rollbox.stats.dating import Dating
from rollbox.stats.stored import DATED_BY_WORDS, Key
from rollbox.stats.tally import Replay
from rollbox.text.names import written_name
from rollbox.text.textfile import AtLine, at_line
from rollbox.text.transcript import Transcript, parse
from rollbox_core.game import Setup
from rollbox_core.names import MAX_PLAYERS

_Value = TypeVar("_Value")
_ID = re.compile(r"([0-9a-f]{8})-([0-9]{1,9})(?:\.([0-9]{1,4}))?")
_BETWEEN = re.compile(r"\s*([\[,\]]?)\s*")
_DATED_BY = {word: by for by, word in DATED_BY_WORDS.items() if word}
_LONGEST_DEVICE = 64


def games_in(text: str, label: str) -> Iterator[Arrival]:
    for line, game in _entries(text, label):
        with at_line(label, line):
            if not isinstance(game, dict):
                raise RollboxError("this is not a game: import what 'rollbox export' wrote")
            if arrival := _arrival(game):
                yield arrival
            else:
                note(f"{label}, line {line}: this game breaks the rules, and is left out.")


def _entries(text: str, label: str) -> Iterator[tuple[int, object]]:
    """Each item of a JSON list, or a lone object, and its line. One at a time saves memory."""
    decoder, line, counted_to = json.JSONDecoder(), 1, 0
    mark, at = _punctuation(text, 0)
    listed = mark == "["
    more = not text.startswith("]", at)
    if not more:
        mark, at = _punctuation(text, at)
    try:
        while more:
            line, counted_to = line + text.count("\n", counted_to, at), at
            entry, at = decoder.raw_decode(text, at)
            yield line, entry
            mark, at = _punctuation(text, at)
            more = listed and mark == ","
        if at < len(text) or mark != "]" * listed:
            raise json.JSONDecodeError("Expecting ',' or the end of the list", text, at)
    except (ValueError, RecursionError) as error:
        problem = f"this is not whole JSON ({getattr(error, 'msg', 'too large')}): export it again"
        raise AtLine(label, getattr(error, "lineno", line), problem) from error


def _punctuation(text: str, at: int) -> tuple[str, int]:
    found = _BETWEEN.match(text, at)
    assert found
    return found[1], found.end()


def _arrival(game: dict[str, Any]) -> Arrival | None:
    """None for a game that was known not to add up, if its moves cannot even be read."""
    key, scores = _key(game, "id"), _field(game, "scores", dict)
    try:
        written = parse(_transcript(game, scores), "its transcript")
    except RollboxError:
        if game.get("problem"):
            return None
        raise
    setup = _setup(game, written.game.setup)
    record = record_of(written, setup, key)
    totals: list[Any] = [scores.get(name) for name in written.game.players]
    claimed = _field(game, "finished", bool), tuple(totals)
    if claimed != (record.finished, record.totals):
        if not (game.get("problem") and all(type(n) is int and 0 <= n < 2**32 for n in totals)):
            raise RollboxError(f"the result of game {key} is not what its transcript makes")
        record.finished, record.totals = claimed

    synced_at, corrected_at = _time(game, "synced_at"), _time(game, "corrected_at", optional=True)
    record.revision = int(bool(corrected_at))
    return Arrival(
        record,
        _field(game, "device", str)[:_LONGEST_DEVICE].encode(errors="replace").decode(),
        synced_at,
        _dating(game, synced_at),
        record.revision if "corrected_at" in game else UNKNOWN_REVISION,
        sitting=_key(game, "sitting").number if game.get("sitting") else 0,
        rebuilt=True,
        # A replay under the transcript's own setup may have counted real dice as thrown ones.
        replay=Replay(written.game, written.turns) if _counts_alike(setup, written) else None,
        twin=key.twin,
        corrected_at=corrected_at,
    )


def _transcript(game: dict[str, Any], names: Iterable[str]) -> str:
    """Release 1.0 left invisible characters in a name as they were, and reading would drop them."""
    text = _field(game, "transcript", str)
    for name in sorted(names, key=len, reverse=True)[:MAX_PLAYERS]:
        if name:
            text = text.replace(name, written_name(name))
    return text


def _setup(game: dict[str, Any], written: Setup) -> Setup:
    styles = [_field(game, "computers", dict).get(name, "") for name in written.players]
    rules = written.rules.changed({}, _field(game, "rules", str))
    return Setup(rules, written.players, styles, _field(game, "real_dice", bool))


def _counts_alike(setup: Setup, written: Transcript) -> bool:
    return setup.computers == written.game.setup.computers and not (
        setup.real_dice and any(turn.throws for turn in written.turns)
    )


def _dating(game: dict[str, Any], synced_at: int) -> Dating:
    played_at = _time(game, "played_at", optional=True)
    found = dating.by_clock(played_at or None, synced_at)
    by = _DATED_BY.get(str(game.get("dated_by")), dating.BY_CLOCK)
    return found._replace(by=by) if found.by else found


def _field(game: dict[str, Any], name: str, kind: type[_Value]) -> _Value:
    value = game.get(name)
    if not isinstance(value, kind):
        fault = "has a wrong" if name in game else "lacks"
        raise RollboxError(f"this game {fault} '{name}': import what 'rollbox export' wrote")
    return value


def _key(game: dict[str, Any], name: str) -> Key:
    typed = _field(game, name, str)
    parts = _ID.fullmatch(typed)
    if not parts:
        raise RollboxError(f"{name} {typed[:24]!r} is not like 3fa9c1d2-17: export it again")
    return Key(int(parts[1], 16), int(parts[2]), int(parts[3] or 0))


def _time(game: dict[str, Any], name: str, optional: bool = False) -> int:
    if optional and game.get(name) is None:
        return 0
    typed = _field(game, name, str)
    with suppress(ValueError):
        moment = datetime.fromisoformat(typed)
        if moment.tzinfo and 0 < moment.timestamp() < 2**32:
            return int(moment.timestamp())
    raise RollboxError(f"{name} {typed[:32]!r} is not a time like 2025-12-24T19:30:00+00:00")
