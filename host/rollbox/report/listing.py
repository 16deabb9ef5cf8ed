"""A stored game's results, as a list of games shows them."""

from dataclasses import dataclass

from rollbox.stats.players import Player
from rollbox.stats.stored import StoredGame


@dataclass(frozen=True)
class Result:
    player: Player
    name: str  # differs from the player's where a merge put them in two seats
    total: int
    won: bool  # never without an opponent


def results_of(game: StoredGame) -> list[Result]:
    """The best first."""
    winners = game.winners if game.contested else []
    # The totals of a game that does not add up may not even be one to a seat.
    seats = zip(game.seated, game.scores.items(), strict=False)
    results = [Result(player, name, total, name in winners) for player, (name, total) in seats]
    return sorted(results, key=lambda result: (-result.total, not result.won))
