"""A stored game turn by turn, told as the Table would have told it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from rollbox.app.games import scoreboard_of
from rollbox.scorebook.stored import StoredGame
from rollbox_core.errors import IllegalMove
from rollbox_core.games import new_game


@dataclass(frozen=True)
class Told:
    seat: int
    number: int
    """Among that player's turns, as the review counts them."""
    throws: list[list[tuple[int, bool]]]
    """Each face, and whether it counted. There are none with real dice."""
    outcome: str
    total: int


def story_of(stored: StoredGame) -> list[Told]:
    """Each turn that ended, up to any move that breaks the rules."""
    game, story, turns = new_game(stored.setup), [], Counter[int]()
    board, turn, throws = scoreboard_of(game), game.turn, list[list[tuple[int, bool]]]()
    with suppress(IllegalMove):
        for move in stored.moves:
            if turn is not game.turn:
                turn, throws = game.turn, []
            game.play(move)
            if turn.throws:  # a keep marks the latest throw again
                throws[len(turn.throws) - 1 :] = [board.dice(turn)]
            if game.last_turn is turn:
                seat = turn.seat
                turns[seat] += 1
                story.append(
                    Told(seat, turns[seat], throws, board.outcome(turn), game.totals[seat])
                )
    return story
