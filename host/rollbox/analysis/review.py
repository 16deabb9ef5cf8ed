"""Splits what each player made of a game into luck and decisions.

Every position in a turn has a worth: what the expert would make of it on average. A throw moves
that worth by luck and a choice moves it by decision, so from the turn's first worth (its par)
the changes add up to its result. Near the end of a game the expert gives up worth to play for the
win. That comes off the par, and choices there are judged by the chance to win.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rollbox.analysis.games import part_of
from rollbox.analysis.solver.plans import Choice
from rollbox_core.game import Setup
from rollbox_core.games import new_game
from rollbox_core.moves import TABLE_KINDS, Move


@dataclass
class Split:
    """Over some turns: result == par + luck + decisions."""

    turns: int = 0
    par: float = 0.0
    luck: float = 0.0
    decisions: float = 0.0
    result: float = 0.0

    def add_turn(self, par: float, luck: float, decisions: float, result: float) -> None:
        self.turns += 1
        self.par += par
        self.luck += luck
        self.decisions += decisions
        self.result += result


@dataclass
class RealDice:
    """Turns of 5000 known only by their result, in which luck and decisions look alike."""

    turns: int = 0
    par: float = 0.0
    result: int = 0


@dataclass(frozen=True)
class Mistake:
    turn: int  # counts the player's own turns, from 1
    held: int  # the turn's points before this throw
    throw: tuple[int, ...]  # empty if the choice was over a piggyback
    chosen: Choice
    better: Choice
    cost: float  # in the chance to overtake if chasing, else in points
    chasing: bool
    win_cost: float | None  # in the chance to win, by which the end of a game is judged


@dataclass
class Account:
    """total == carried + points.result + real_dice.result + chase_points - penalties."""

    name: str
    total: int = 0
    carried: int = 0  # brought along, or adjusted
    points: Split = field(default_factory=Split)  # in points: the turns before the last round
    chase: Split = field(default_factory=Split)  # in chances to overtake: the turns in it
    real_dice: RealDice = field(default_factory=RealDice)
    chase_points: int = 0
    penalties: int = 0
    won_outright: bool = False
    mistakes: list[Mistake] = field(default_factory=list)  # in the order made

    @property
    def turns(self) -> int:
        return self.points.turns + self.chase.turns + self.real_dice.turns


def review_game(setup: Setup, moves: Iterable[Move], judge_the_end: bool = True) -> list[Account]:
    """An account for each seat. A turn that never ended, or won outright, is in none of them.

    Judging the end of the game is most of the work. Without it, each choice there counts as sound.
    """
    start_review = part_of(setup.rules, "review").TurnReview
    game, turn = new_game(setup), None
    accounts = [Account(name) for name in game.players]
    for move in moves:
        if move[0] in TABLE_KINDS:
            game.play(move)
            accounts += map(Account, game.players[len(accounts) :])
            continue
        # Not before the turn's first move: a carried total may yet change what it is played for.
        if turn is not game.turn:
            turn, review = game.turn, start_review(game, accounts[game.seat], judge_the_end)
        review.play(move)
        if turn.outright:
            accounts[turn.seat].won_outright = True
        elif game.last_turn is turn:
            review.enter()
            accounts[turn.seat].penalties += turn.penalty
    for account, total, carried in zip(accounts, game.totals, game.carried, strict=True):
        account.total, account.carried = total, carried
    return accounts
