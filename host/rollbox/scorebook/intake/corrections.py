"""What a file changes in a paper game that is here: only what it has not said before.

So whatever was put right in the scorebook stays right, however often the file comes again.
"""

from datetime import timedelta
from typing import Any

from rollbox.scorebook.dating import Dating
from rollbox.scorebook.dossier import Dossier, Wording
from rollbox.scorebook.entries import CORRECTION, PAPER
from rollbox.scorebook.intake.same_play import SamePlay
from rollbox.scorebook.play import Play
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.dates import day_of
from rollbox.text.names import folded

_DAYS_BETWEEN_ZONES = 2


def needed(
    dossier: Dossier, new: Wording, same_play: SamePlay, mended: bool, exported: bool
) -> dict[str, Any]:
    """The details of a correction, if there is one.

    `mended`: it is no copy of any version. `exported`: it is a row with the game's id.
    """
    if dossier.key.number != PAPER:
        return {}
    said = dossier.every_wording
    own = [each for each in said if each.file == new.file and new.file]
    old, found = (own or said)[-1], dict[str, Any]()
    if own or mended:
        if not any(same_play.are_alike(play, new.play) for play in (old.play, dossier.play)):
            found |= _corrected_play(old.play, new.play, dossier.play, same_play)
        if new.time and new.time != old.time and new.dating != same_play.dating(dossier):
            found["dating"] = new.dating
    elif exported and _has_a_new_day(dossier, new):
        found["dating"] = new.dating
    # Another file may have no notes at all, or one from an old export.
    ever = {"", *(each.note for each in said), *(e.details.get("note") for e in dossier.edits)}
    if new.note not in ({old.note, dossier.note} if own else ever):
        found["note"] = new.note
    return found


def correct(book: Scorebook, dossier: Dossier, wording: Wording, changes: dict[str, Any]) -> None:
    details = changes | {"wording": wording.as_json(), "at": wording.at}
    book.log.add(CORRECTION, dossier.key.filed_under, dossier.reference | details)


def has_a_new_score(dossier: Dossier, new: Play) -> bool:
    """Whether a row of an export has a final score that the game has never had."""
    ever = {total for play in dossier.plays for total in play.totals}
    ever.update(*(edit.details.get("scores", {}).values() for edit in dossier.edits))
    return new.signature not in dossier.signatures and not ever.issuperset(new.totals)


def not_taken(game: StoredGame, row: Wording) -> list[str]:
    """In what a game still differs from its row of an export."""
    ours, theirs = (
        dict(zip(map(folded, play.players), play.totals, strict=False))
        for play in (game.play, row.play)
    )
    form = "%Y-%m-%d" if row.dating.day else "%Y-%m-%d %H:%M"
    differs = {
        "names": ours.keys() != theirs.keys(),
        "scores": any(theirs.get(name, score) != score for name, score in ours.items())
        or sorted(ours.values()) != sorted(theirs.values()),
        "date": row.time and game.when(form) != row.dating.when.strftime(form),
        "rules": game.play.rules.values != row.play.rules.values,
    }
    return [part for part, holds in differs.items() if holds]


def _has_a_new_day(dossier: Dossier, new: Wording) -> bool:
    """One that the game has never had. An export's time of day may be that of any zone."""
    ever = [each.dating for each in dossier.every_wording]
    ever += [Dating(*edit.details["dating"]) for edit in dossier.edits if "dating" in edit.details]
    slack = timedelta(0 if new.dating.day else _DAYS_BETWEEN_ZONES)
    gaps = [abs(day_of(each.when) - day_of(new.dating.when)) for each in ever if each.by]
    return bool(new.time and gaps) and min(gaps) > slack


def was_taken_back(dossier: Dossier, new: Wording, same_play: SamePlay) -> bool:
    def among(wordings: list[Wording]) -> bool:
        return any(w.time == new.time and same_play.are_alike(w.play, new.play) for w in wordings)

    return among(dossier.every_wording) and not among(dossier.wordings)


def _corrected_play(old: Play, new: Play, present: Play, same_play: SamePlay) -> dict[str, Any]:
    """Final scores are corrected one by one, under the names that the game has."""
    rewritten = {"play": new.as_json()}
    if not new.of_results:
        return rewritten
    were, are = (
        dict(zip(map(same_play.person, play.players), play.totals, strict=True))
        for play in (old, new)
    )
    names = {same_play.person(name): name for name in present.players}
    if were.keys() == are.keys() != names.keys() and len(were) == len(present.players):
        names = dict(zip(were, present.players, strict=True))  # an export brought other names
    if not (present.of_results and len(names) == len(new.players) and are.keys() == names.keys()):
        names = {same_play.person(name): name for name in new.players}
    elif new.rules.values == old.rules.values:
        rewritten = {}
    scores = {names[person]: score for person, score in are.items() if were.get(person) != score}
    return rewritten | {"scores": scores}
