"""Drop Dead, as the app shows it."""

from collections.abc import Iterator
from types import MappingProxyType

from rollbox.app.games.view import Scoreboard
from rollbox_core.drop_dead import DEADLY, DropDead
from rollbox_core.game import Turn
from rollbox_core.rules import Rules


class View(Scoreboard):
    KEY_HINTS = MappingProxyType({"rounds": "How many turns each player gets."})
    game: DropDead

    @staticmethod
    def explain(rules: Rules) -> Iterator[tuple[str, str]]:
        rounds = rules["rounds"]
        yield "Your turn", "Throw five dice. If none is a 2 or a 5, add them all to your score."
        yield "2s and 5s", "A throw with any of these scores nothing, and each of them is out."
        yield "Dropping dead", "Go on with the dice that are left, until there are none."
        turns = f"{rounds} turns" if rounds > 1 else "one turn"
        yield "Winning", f"Each player has {turns}. The highest total wins, and a tie is shared."

    @property
    def goal(self) -> str:
        game = self.game
        best = max(game.totals[: game.seat] + game.totals[game.seat + 1 :], default=0)
        return f"{best:,} to beat" if best and best >= game.totals[game.seat] else ""

    def dice(self, turn: Turn) -> list[tuple[int, bool]]:
        return [(face, face not in DEADLY) for face, _ in super().dice(turn)]
