"""A Selection as a condition on the table `games`."""

from collections.abc import Iterable
from datetime import timedelta

from rollbox.scorebook.dating import moment_of
from rollbox.scorebook.selection import Selection
from rollbox.text.dates import day_of


def where(selection: Selection) -> tuple[str, dict[str, object]]:
    """An undated game is in any period that it may belong to."""
    s, values = selection, dict[str, object]()
    conditions = {
        "games.deleted != ''" if s.deleted else "games.deleted = ''": s.deleted is not None,
        "EXISTS (SELECT 1 FROM seats AS theirs WHERE theirs.game = games.id AND theirs.person ="
        " (SELECT id FROM people WHERE name = :player))": s.player is not None,
        f"rule_set IN {_listed(s.rule_sets)}": s.rule_sets is not None,
        "CASE day WHEN '' THEN not_after >= :start ELSE day >= :first_day END": s.since,
        "CASE day WHEN '' THEN not_before < :end ELSE day <= :last_day END": s.until,
        "status = :status": s.status,
        "NOT of_results": s.with_moves,
        "dated_by = ''": s.undated,
        "evening = :evening": s.evening,
        f"games.id IN {_listed(s.rows)}": s.rows is not None,
        f"games.id NOT IN {_listed(s.but_for)}": s.but_for,
    }
    if s.since:
        values |= {"start": moment_of(s.since), "first_day": str(day_of(s.since))}
    if s.until:
        values |= {"end": moment_of(s.until + timedelta(1)), "last_day": str(s.until)}
    condition = " AND ".join(text for text, applies in conditions.items() if applies)
    return condition or "1", values | {"player": s.player, "status": s.status, "evening": s.evening}


def _listed(rows: Iterable[int] | None) -> str:
    return f"({', '.join(f'{row:d}' for row in rows or ())})"
