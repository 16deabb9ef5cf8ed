"""The order of play: by date, and where dates fall short, by the devices' numbers and arrival."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rollbox.scorebook.dating import BY_CLOCK, DAY_ALONE, UNDATED
from rollbox.scorebook.entries import PAPER


class Timing(NamedTuple):
    row: int
    epoch: int
    number: int
    twin: int
    device: str
    synced_at: int
    dated_by: str
    earliest: int
    latest: int
    arrived: str


_NEVER = 2**62
_Place = tuple[int, int, int]  # a time, then the order of arrival, then steps from that game


class Placed(NamedTuple):
    row: int
    not_before: int  # its `earliest` and `latest`, narrowed by the games on either side of it
    not_after: int


def order_of_play(games: Sequence[Timing]) -> list[Placed]:
    """Oldest first, of games that are given in the order of their arrival."""
    places, windows = _by_time(games), dict[int, Placed]()
    syncs, epochs = defaultdict(list), defaultdict(list)
    for game in games:
        if game.number != PAPER and not game.twin:
            epochs[game.epoch].append(game)
            if game.dated_by in (UNDATED, BY_CLOCK):
                syncs[game.device, game.synced_at].append(game)
    for chain in syncs.values():  # an archive is in order even where a restore mixed its epochs
        _move_vague_games_back(chain, places)
    for chain in epochs.values():
        chain.sort(key=lambda game: game.number)
        _follow_the_numbers((game for game in chain if game.dated_by == BY_CLOCK), places)
        _move_vague_games_back(chain, places)
        windows |= {placed.row: placed for placed in _narrowed(chain)}
    ordered = sorted(games, key=lambda game: (places[game.row], game.arrived))
    return [windows.get(g.row) or Placed(g.row, g.earliest, g.latest) for g in ordered]


def _narrowed(chain: Sequence[Timing]) -> Iterator[Placed]:
    """A date given by hand may be a paper game's, keyed in years later, so it is no upper limit."""
    starts = accumulate((game.earliest if game.dated_by else 0 for game in chain), max)
    clocked = (game.latest if game.dated_by == BY_CLOCK else _NEVER for game in reversed(chain))
    ends = reversed(list(accumulate(clocked, min)))
    for game, start, end in zip(chain, starts, ends, strict=True):
        start, end = max(start, game.earliest), min(end, game.latest)
        if game.dated_by == UNDATED and start <= end:
            yield Placed(game.row, start, end)


def _by_time(games: Sequence[Timing]) -> dict[int, _Place]:
    """An undated game goes after all that came before it, and before any later sync."""
    next_syncs = list(accumulate((game.synced_at for game in reversed(games)), min))[::-1]
    places, newest = {}, 0
    for index, (game, next_sync) in enumerate(zip(games, next_syncs, strict=True)):
        time = max(next_sync, newest)
        if game.dated_by != UNDATED:
            time = max(game.earliest, min(time, game.latest))
        places[game.row], newest = (time, index, 0), max(newest, time)
    return places


def _follow_the_numbers(chain: Iterable[Timing], places: dict[int, _Place]) -> None:
    """A clock that was set back does not put a game before those that its device played earlier."""
    for before, game in pairwise(chain):
        time, index, steps = places[before.row]
        places[game.row] = max(places[game.row], (time, index, steps + 1))


def _move_vague_games_back(chain: Sequence[Timing], places: dict[int, _Place]) -> None:
    """A game with no time of day comes before the games that its device played after it."""
    limit = None
    for game in reversed(chain):
        if limit and places[game.row] >= limit:
            time, index, steps = limit
            if game.dated_by == UNDATED or (game.dated_by == DAY_ALONE and time >= game.earliest):
                places[game.row] = time, index, steps - 1
        if not limit or game.dated_by == BY_CLOCK or places[game.row] < limit:
            limit = places[game.row]
