"""Of the arrivals under one id, which are one game, and which version of that game stands.

A device files a correction under the same id with a higher revision, but two devices that were
restored from one backup each make their own. And flash that was copied, or that went back in time,
uses an id again for another game, its twin. Both answers depend only on the arrivals and their
stamps, so scorebooks with the same entries agree.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from rollbox.scorebook.entries import FROM_EXPORT, Arrival
from rollbox_core.layout import REVISION_LEAP

Twins = dict[int, list[Arrival]]


def into_twins(arrivals: Iterable[Arrival]) -> Twins:
    twins: Twins = {}
    for arrival in arrivals:
        twin = twin_of(arrival, twins)
        if twin is None:
            twin = next(number for number in count(arrival.key.twin) if number not in twins)
        twins.setdefault(twin, []).append(arrival)
    return twins


def twin_of(arrival: Arrival, twins: Twins) -> int | None:
    """The game that it is a version of, if that is among them."""

    def last_shown(twin: int) -> tuple[str, bool]:
        """An archive has a game before its corrections, so they are to the twin last read there."""
        stamps = (other.stamp for other in twins[twin] if other.archive == arrival.archive)
        return max(stamps, default=""), twin == arrival.key.twin

    likeliest = sorted(twins, key=last_shown, reverse=True)
    for is_related in (_shares_its_play, _may_be_corrected):
        for twin in likeliest:
            if is_related(arrival, twins[twin]) and not _told_apart(arrival, twins[twin]):
                return twin
    return None


def standing_version(versions: Sequence[Arrival]) -> Arrival:
    """Of those that no other is known to have replaced, the last to be read."""
    if len(versions) == 1:
        return versions[0]
    first_readings = {(each.archive, each.fingerprint): each for each in reversed(versions)}
    read = sorted(first_readings.values(), key=lambda each: each.stamp)
    replaced = {old.fingerprint for old in read if any(_replaces(new, old) for new in read)}
    live = [each for each in read if each.fingerprint not in replaced] or read
    first_hand = {each.play.signature for each in read if each.source != FROM_EXPORT}
    # An export cannot say which correction it holds, nor what its names were before a rename.
    vouched = [e for e in live if e.source != FROM_EXPORT or e.play.signature not in first_hand]
    last = (vouched or live)[-1]
    # But one that came before the device did has the names that its players have been given.
    first = live[0]
    alike = first.play.signature == last.play.signature and first.source == FROM_EXPORT
    return first if alike and all(e.revision <= 0 or first.revision for e in live) else last


def _told_apart(arrival: Arrival, versions: list[Arrival]) -> bool:
    """Whether the file that it came in had them as two games."""
    return any(
        other.archive == arrival.archive and other.key.twin != arrival.key.twin
        for other in versions
    )


def _shares_its_play(arrival: Arrival, versions: list[Arrival]) -> bool:
    return any(arrival.signatures & other.signatures for other in versions)


def _may_be_corrected(arrival: Arrival, versions: list[Arrival]) -> bool:
    """Two games whose originals are both known, and differ, are twins."""
    if arrival.knows_original and any(other.knows_original for other in versions):
        return False
    return all(
        other.play.rules.game == arrival.play.rules.game
        and (other.time == arrival.time or FROM_EXPORT in (other.source, arrival.source))
        for other in versions
    )


def _replaces(new: Arrival, old: Arrival) -> bool:
    if old.play.of_results != new.play.of_results and old.key.number:
        return old.play.of_results  # a spreadsheet had only the totals of a device's game
    if old.fingerprint != new.fingerprint and any(
        old.fingerprint == seen for _, seen in new.earlier
    ):
        return True
    before_a_backup = old.inherited and old.revision < REVISION_LEAP
    in_one_line = old.revision <= 0 or before_a_backup or old.archive == new.archive
    return in_one_line and new.revision > max(old.revision, 0)
