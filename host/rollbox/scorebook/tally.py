"""What one game adds to the figures. This is the one place where a stored game is replayed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, product

from rollbox.analysis.course import comeback
from rollbox.scorebook.play import Play
from rollbox.text.results import FinalScores
from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Turn
from rollbox_core.games import new_game
from rollbox_core.moves import KIND_THROW, Faces, Move

FINISHED, ABANDONED, REOPENED, FLAGGED = "finished", "abandoned", "reopened", "flagged"
MOST_FEATS = 4
FACES = range(1, 7)


@dataclass
class Seat:
    """A row of the table `seats`, where plain.sql describes each of these."""

    total: int
    place: int | None = None
    first: bool = False
    result: bool = False
    contest: bool = False
    win: bool = False
    carried: bool = False
    lead: int | None = None
    comeback: float | None = None
    turns: int = 0
    points: int = 0
    best_turn: int = 0
    feats: Sequence[int] = (0,) * MOST_FEATS


@dataclass(frozen=True)
class Tally:
    status: str
    seats: list[Seat]
    problem: str | None = None  # why it does not add up
    ranked_turns: list[tuple[int, int]] = field(default_factory=list)  # the seat and its score
    faces: Sequence[int] = (0,) * len(FACES)


@dataclass(frozen=True)
class DiceCounts:
    faces: tuple[int, ...]  # face 1 first
    pairs: tuple[int, ...]  # dice 1+2, 3+4 and 5+6 of each throw, at 6 * (first - 1) + second - 1


def tally(play: Play, players: Sequence[Hashable], reopened: bool = False) -> Tally:
    """`players` has who sits in each seat. After a merge, one may be there twice."""
    moves = play.moves()
    game, turns, fault = _replayed(play, moves)
    # The totals of a game that does not add up may not even be one to a seat.
    seats = [Seat(total) for total in (*play.totals, *[0] * len(players))[: len(players)]]
    if problem := fault or _problem(play, game):
        return Tally(FLAGGED, seats, problem)
    status = REOPENED if reopened else FINISHED if play.finished else ABANDONED
    if status == FINISHED:
        _place(game, seats, players)
        for seat in seats:
            if seat.win and not any(game.carried):
                seat.comeback = comeback(game, moves, turns)
    # Where single turns are ranked, one that was finished counts even if its match was not.
    ranks_turns = play.rules.kind.ranks_turns
    turns_count = status == FINISHED or (status == ABANDONED and ranks_turns)
    counted = [turn for turn in turns if turns_count and game.counts(turn)]
    for number, seat in enumerate(seats):
        _count_turns(game, seat, [turn for turn in counted if turn.seat == number])
    ranked = [(turn.seat, turn.banked()) for turn in counted if ranks_turns]
    thrown = Counter(chain.from_iterable(throws_of(play, moves)))
    return Tally(status, seats, None, ranked, [thrown[face] for face in FACES])


def throws_of(play: Play, moves: Iterable[Move]) -> list[Faces]:
    """Those that were not made with real dice."""
    return [] if play.real_dice else [faces for kind, faces in moves if kind == KIND_THROW]


def count_dice(throws: Iterable[Faces]) -> DiceCounts:
    faces, pairs = Counter[int](), Counter[tuple[int, int]]()
    for throw in throws:
        faces.update(throw)
        # Pairs neither overlap nor span throws: whether a next throw comes depends on this one.
        pairs.update(zip(throw[::2], throw[1::2], strict=False))
    return DiceCounts(
        tuple(faces[f] for f in FACES), tuple(pairs[p] for p in product(FACES, FACES))
    )


def _replayed(play: Play, moves: list[Move]) -> tuple[Game, list[Turn], str | None]:
    """The game after its last legal move, the turns that ended, and any move that was illegal."""
    if play.of_results:
        return FinalScores(play.setup(), play.totals), [], None
    game, turns = new_game(play.setup()), list[Turn]()
    for number, move in enumerate(moves, start=1):
        turn = game.turn
        try:
            game.play(move)
        except IllegalMove as error:
            reason = str(error).rsplit(": ", 1)[0]
            return game, turns, f"move {number} breaks the rules ({reason})"
        if game.last_turn is turn:
            turns.append(turn)
    return game, turns, None


def _problem(play: Play, game: Game) -> str | None:
    if list(play.totals) != game.totals:
        return f"the device showed {list(play.totals)}, but the moves make {game.totals}"
    if play.finished and not game.finished:
        return "the device called it finished, but the moves stop short"
    if game.finished and not play.finished:
        return "the device called it abandoned, but the moves finish it"
    return None


def _place(game: Game, seats: list[Seat], players: Sequence[Hashable]) -> None:
    """A player's result is their better seat, and a win needs an opponent."""
    places, winners, results = game.places(), game.winners(), dict[Hashable, Seat]()
    for number in game.standings():
        seat = seats[number]
        seat.place, seat.first = places[number] + 1, number in winners
        seat.carried = bool(game.carried[number])
        results.setdefault(players[number], seat)
    for seat in results.values():
        seat.result, seat.contest = True, len(results) > 1
        seat.win = seat.first and seat.contest
    if len(results) > 1 and not isinstance(game, FinalScores):
        best, second, *_ = results.values()
        if best.total >= second.total and not (best.carried or second.carried):
            best.lead = best.total - second.total


def _count_turns(game: Game, seat: Seat, turns: list[Turn]) -> None:
    banked = [turn.banked() for turn in turns]
    seat.turns, seat.points, seat.best_turn = len(turns), sum(banked), max(banked, default=0)
    feats = [sum(times) for times in zip(*map(game.feats, turns), strict=True)]
    seat.feats = feats + [0] * (MOST_FEATS - len(feats))
