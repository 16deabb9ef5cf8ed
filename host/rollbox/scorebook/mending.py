"""What a person can put right in one game: its date, note and scores, and whether it counts."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Any

from rollbox.base.errors import RollboxError
from rollbox.scorebook.dating import BY_CLOCK, UNDATED, Dating, by_hand
from rollbox.scorebook.entries import CORRECTION, DATE, DELETION, NOTE, TAKE_BACK, Entry
from rollbox.scorebook.play import Play
from rollbox.scorebook.selection import DELETED, EVERYTHING, Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import Evening
from rollbox.scorebook.stored import StoredGame
from rollbox.text.dates import format_date, read_date
from rollbox.text.results import read_note, results_game

_LONGEST_PAUSE = 6 * 3600  # seconds between two games of one evening


@dataclass(frozen=True)
class Mend:
    """An edit of a game that can be taken back."""

    id: str
    what: str  # such as "Dated 2025-12-24"


def edit(book: Scorebook, game: StoredGame, kind: str, details: dict[str, Any]) -> str:
    """Needs `book.changing()`. Returns the edit's stamp."""
    return book.log.add(kind, game.key.filed_under, book.dossier(game.key).reference | details)


def date_games(
    book: Scorebook, game_id: str, typed: str, whole_evening: bool = False
) -> list[StoredGame]:
    """Date a game, and perhaps its evening. Returns those games."""
    when = read_date(typed)
    with book.changing():
        chosen, dating = book.find(game_id), by_hand(when)
        rows = evening_of(book, chosen) if whole_evening else [chosen.row]
        for game in map(book.game, rows):
            # A paper game can be added on the day, and then moved to any day that has come.
            if dating.earliest > (time.time() if game.on_paper else game.synced_at):
                synced = format_date(datetime.fromtimestamp(game.synced_at).replace(second=0))
                raise RollboxError(
                    f"game {game.id} was here by {synced}, so it was not played on"
                    f" {format_date(when)}: give an earlier date"
                )
            edit(book, game, DATE, {"dating": dating})
        book.settle()
        return list(book.games(EVERYTHING.among(rows)))


def evening_of(book: Scorebook, game: StoredGame) -> list[int]:
    """The rows of the game, and of its sitting's games that have no date or seem to share its own.

    A device may be left on for weeks, so games that its clock dated part at a long pause.
    """
    if not game.evening:
        return [game.row]
    sitting = book.datings(replace(EVERYTHING, evening=game.evening))
    shared = {game.dating}
    if game.dating.by == BY_CLOCK:
        times = sorted(each for each in sitting.values() if each.by == BY_CLOCK)
        runs = [[times[0]]] if times else []
        for before, dating in pairwise(times):
            if dating.latest - before.latest > _LONGEST_PAUSE:
                runs.append([])
            runs[-1].append(dating)
        shared.update(*(run for run in runs if game.dating in run))
    return [row for row, each in sitting.items() if each.by == UNDATED or each in shared]


def undated_evenings(book: Scorebook, among: Selection = EVERYTHING) -> list[Evening]:
    """Those that a device could not date, the latest first."""
    return book.sums.evenings(replace(among, undated=True))


def set_note(book: Scorebook, game_id: str, typed: str) -> None:
    """An empty one removes it."""
    note = read_note(typed)
    with book.changing():
        if (game := book.find(game_id)).note != note:
            edit(book, game, NOTE, {"note": note})


def correct_scores(book: Scorebook, game_id: str, scores: Mapping[str, int]) -> None:
    """`scores` has a final score for each of the game's names. A game with moves loses them."""
    with book.changing():
        game = book.find(game_id)
        if not game.on_paper:
            raise RollboxError("this game was played on a Rollbox: correct it there")
        if set(scores) != set(game.names):
            raise RollboxError(f"give a score for each of {', '.join(game.names)}")
        if scores == game.scores:
            return
        # The edit has the names that the game came with, which no rename changes.
        names = dict(zip(book.dossier(game.key).play.players, game.names, strict=True))
        new = {came_as: scores[name] for came_as, name in names.items()}
        details: dict[str, Any] = {"at": int(time.time())}
        details["scores"] = {k: v for k, v in new.items() if v != game.scores[names[k]]}
        if not game.play.of_results:
            results = results_game(game.play.rules, new)
            details["play"] = Play.of_game(results, [], real_dice=True).as_json()
        edit(book, game, CORRECTION, details)


def changes(book: Scorebook, game: StoredGame) -> list[Mend]:
    """Its dates, notes and corrections that have not been taken back, oldest first."""
    edits = book.dossier(game.key).standing(DATE, NOTE, CORRECTION)
    return [Mend(each.stamp, what) for each in edits if (what := _described(each))]


def take_back(book: Scorebook, game_id: str, change: str) -> None:
    """`change` is the id of one of `changes`. The others stay."""
    with book.changing():
        game = book.find(game_id)
        if change not in (each.id for each in changes(book, game)):
            raise RollboxError("that change has been taken back already")
        edit(book, game, TAKE_BACK, {"edit": change})


def delete(book: Scorebook, game_ids: Sequence[str]) -> list[StoredGame]:
    """All of them, or none. They are kept out of sight, so no sync or import brings them back."""
    with book.changing():
        return _mark(book, [book.find(typed).row for typed in game_ids], deleted=True)


def undelete(book: Scorebook, game_ids: Sequence[str] = ()) -> list[StoredGame]:
    """These games, or else those of the latest deletion."""
    with book.changing():
        rows = [book.find(typed, DELETED).row for typed in game_ids] or book.last_deleted()
        if not rows:
            raise RollboxError("no game has been deleted, so there is nothing to undo")
        return _mark(book, rows, deleted=False)


def _mark(book: Scorebook, rows: list[int], deleted: bool) -> list[StoredGame]:
    rows, details = list(dict.fromkeys(rows)), dict[str, Any](deleted=deleted)
    for row in rows:
        details.setdefault("with", edit(book, book.game(row), DELETION, details))
    book.settle()
    return [book.game(row) for row in rows]


def _described(edit: Entry) -> str:
    details, parts = edit.details, []
    scores = details.get("scores")
    if "play" in details:
        play = Play.from_json(details["play"])
        scores = dict(zip(play.players, play.totals, strict=True))
    if scores:
        parts.append("corrected to " + ", ".join(f"{name} {n:,}" for name, n in scores.items()))
    if "dating" in details:
        parts.append(f"dated {format_date(Dating(*details['dating']).when)}")
    if "note" in details:
        parts.append(f"noted “{details['note']}”" if details["note"] else "note removed")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]
