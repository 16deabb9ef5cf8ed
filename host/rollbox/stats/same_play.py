"""Finding the game that a written one is a copy of. It has no id, so its play must tell.

Two games with the same rules, moves and players are one, unless their dates say otherwise.
Short games do repeat, so each stored game is found only once.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date

from rollbox.stats.arrival import Arrival
from rollbox.stats.dating import BY_HAND, Dating
from rollbox.stats.rows import GameRows
from rollbox.stats.stored import DamagedGame
from rollbox.text.names import folded

_Table = tuple[str, ...]  # the players, in their seats
_ByDay = defaultdict[date | None, dict[int, Dating]]  # by row


class SamePlay:
    def __init__(self, rows: GameRows, among: str) -> None:
        """`among` is a condition on the games table."""
        self._rows = rows
        self._among = among
        # By play, and kept, so that a file of ten thousand equal games stays quick.
        self._found: dict[int, defaultdict[_Table, _ByDay]] = {}

    def find(self, arrival: Arrival, taken: Collection[int]) -> int | None:
        """The row of such a game that is not `taken`."""
        tables = self._tables(arrival.version.play)
        players = arrival.record.players
        for names in (players, self._rows.names.present(players)) if tables else ():
            by_day = tables[_table(names)]
            day = _day(arrival.dating)
            for games in (by_day[day], by_day[None]) if day else by_day.values():
                for row, dating in list(games.items()):
                    if row in taken:
                        del games[row]
                    elif not _at_other_times(dating, arrival.dating):
                        return row
        return None

    def _tables(self, play: int) -> defaultdict[_Table, _ByDay]:
        if play in self._found:
            return self._found[play]
        tables: defaultdict[_Table, _ByDay] = defaultdict(lambda: defaultdict(dict))
        self._found[play] = tables
        query = (
            "SELECT DISTINCT id FROM versions CROSS JOIN games ON id = game"
            f" WHERE play = ? AND {self._among}"
        )
        for found in self._rows.sql.execute(query, (play,)).fetchall():
            with suppress(DamagedGame):
                (game,) = self._rows.read("id = ?", found)
                # As `show` prints them, and as they were before any seat was given away.
                for names in (game.names, self._rows.names.present(game.record.players)):
                    tables[_table(names)][_day(game.dating)][game.row] = game.dating
        return tables


def _table(names: Iterable[str]) -> _Table:
    return tuple(map(folded, names))


def _day(dating: Dating) -> date | None:
    return dating.local.date() if dating.by else None


def _at_other_times(first: Dating, second: Dating) -> bool:
    """A clock's time does not count: it is that of the game's end, and paper may have its start."""
    return first.by == second.by == BY_HAND and first.time != second.time
