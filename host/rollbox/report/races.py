"""A game as a race: each player's total, round by round."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rollbox.report.chart import Axis, round_step, spread
from rollbox.scorebook.people import Player
from rollbox.scorebook.stored import StoredGame
from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game
from rollbox_core.games import new_game
from rollbox_core.moves import KIND_ADJUST

_LABEL_HEIGHT = 20  # pixels
_LEAST_HEIGHT = 170


class Point(NamedTuple):
    round: int  # at its end; 0 is the start of the game
    total: int


@dataclass(frozen=True)
class Runner:
    player: Player
    name: str  # differs from the player's where a merge put them in two seats
    carried: int  # brought along or adjusted
    legs: list[list[Point]]  # each a run of rounds that they played without missing one
    label_at: float

    @property
    def end(self) -> Point:
        return self.legs[-1][-1]

    @property
    def turns(self) -> int:
        return sum(len(leg) - 1 for leg in self.legs)

    @property
    def rests(self) -> list[list[Point]]:
        """The rounds between two legs, in which they had no turn."""
        return [[before[-1], after[0]] for before, after in pairwise(self.legs)]


@dataclass(frozen=True)
class Race:
    game: StoredGame
    target: int | None
    why_won: str
    rounds: Axis
    points: Axis
    height: int  # pixels
    runners: list[Runner]  # the leader first


def race_of(stored: StoredGame) -> Race:
    """Of any stored game, up to a move that breaks the rules."""
    game, legs = _followed(stored)
    target = game.rules["target"] if "target" in game.rules.values else None
    longest = max(1, *(own[-1][-1].round for own in legs))
    top = max(4, target or 0, *(point.total for own in legs for leg in own for point in leg))
    rounds = Axis(0, longest, round_step(max(longest / 5, 1)))
    points = Axis(0, top, round_step(top / 4))
    height = max(_LEAST_HEIGHT, _LABEL_HEIGHT * len(legs))
    seats = game.standings()
    places = spread([points.at(game.totals[seat]) for seat in seats], 100 * _LABEL_HEIGHT / height)
    runners = [
        Runner(stored.seated[seat], game.players[seat], game.carried[seat], legs[seat], place)
        for seat, place in zip(seats, places, strict=True)
    ]
    return Race(stored, target, game.why_won(), rounds, points, height, runners)


def _followed(stored: StoredGame) -> tuple[Game, list[list[list[Point]]]]:
    """The game at its end, and each seat's legs."""
    game = new_game(stored.setup)
    legs: list[list[list[Point]]] = [[] for _ in game.players]
    sat_down = [0] * len(legs)
    rounds, last_seat = 0, None
    for move in stored.moves:
        turn, before = game.turn, game.totals[game.seat]
        try:
            game.play(move)
        except IllegalMove:
            break
        if len(game.players) > len(legs):
            legs.append([])
            sat_down.append(rounds)
        if move[0] == KIND_ADJUST and (own := legs[move[1][0]]):  # it mends their latest turn
            own[-1][-1] = own[-1][-1]._replace(total=game.totals[move[1][0]])
        if game.last_turn is turn:
            rounds += last_seat is None or turn.seat <= last_seat
            own, last_seat = legs[turn.seat], turn.seat
            if not own or own[-1][-1].round < rounds - 1:
                own.append([Point(rounds - 1, before)])
            own[-1].append(Point(rounds, game.totals[turn.seat]))
    # Someone who never had a turn is a dot, where they sat down.
    seats = zip(legs, sat_down, game.totals, strict=True)
    return game, [own or [[Point(start, total)]] for own, start, total in seats]
