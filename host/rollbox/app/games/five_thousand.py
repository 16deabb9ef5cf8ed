"""5000, as the app shows it."""

from rollbox.app.games.view import Scoreboard
from rollbox_core.five_thousand import LAST_ROUND, RACE, FiveThousand
from rollbox_core.game import Turn

_KEY_HINTS = {
    "dice": "How many dice are thrown.",
    "target": "The total that everyone races to.",
    "opening": "The least that a player may bank the first time.",
    "minimum_bank": "The least that may be banked on any turn.",
    "three_ones": "Three 1s in one throw.",
    "extra_alike": "What four, five and six of a kind are worth.",
    "extra_alike=none": "Nothing special",
    "extra_alike=plus-1000": "1,000 more for each die",
    "extra_alike=multiply": "2, 3 and 4 times the triple",
    "extra_alike=double": "2, 4 and 8 times the triple",
    "extra_alike=flat": "1,000, 2,000 and 3,000",
    "five_ones": "In place of the usual five of a kind.",
    "six_alike": "In place of the usual six of a kind.",
    "low_straight": "The low straight.",
    "high_straight": "The high straight.",
    "full_straight": "The full straight, with six dice.",
    "three_pairs": "With six dice.",
    "four_and_pair": "With six dice.",
    "two_triplets": "With six dice.",
    "must_roll_hot_dice": "When every die counts, you must throw again.",
    "third_bust_penalty": "Lost when nothing counts three turns running.",
    "stars": "Nothing on a first throw earns an extra turn at the end.",
    "ending": "What happens when someone reaches the target.",
    "ending=last-round": "The others get one more turn",
    "ending=equal-turns": "The round is finished",
    "ending=first": "They win at once",
    "ending=exact": "They must land on it exactly",
    "ending=until-unbeaten": "Play goes on until nobody overtakes the leader",
    "instant_win": "A throw of all the dice that wins the game at once.",
    "instant_win=none": "There is none",
    "instant_win=all-ones": "Every die a 1",
    "instant_win=all-alike": "Every die the same",
    "rounds": "The highest total wins after so many rounds. 0 is no limit.",
    "full_house": "Three of a kind and a pair.",
    "full_house_bonus": "Or else their triple, and this much more.",
    "no_counters": "Six dice of which none counts.",
    "piggyback": "You may carry on from the points and dice just banked.",
}


class View(Scoreboard):
    KEY_HINTS = _KEY_HINTS
    POINTS_CAPTION = "at risk"
    game: FiveThousand

    @property
    def target(self) -> int:
        return self.game.rules["target"]

    @property
    def stage(self) -> str:
        game = self.game
        if game.stage != RACE:
            name = "Last round" if game.stage == LAST_ROUND else "Star turn"
            return f"{name}: needs {max(game.needed_to_lead(), game.least_bank()):,}"
        if game.least_bank() > game.rules["minimum_bank"]:
            return f"Needs {game.least_bank():,} to open"
        exactly = "Exactly " if game.most_bank() else ""
        return f"{exactly}{self.target - game.totals[game.seat]:,} to go"

    @property
    def at_risk(self) -> int:
        """With the best keep, as on the device until someone chooses another."""
        turn = self.game.turn
        return turn.points + (self._best_keep(turn)[0] if self.game.offer else 0)

    def dice(self, turn: Turn) -> list[tuple[int, bool]]:
        if not turn.throws:
            return []
        keep, marked = list(turn.last_keep or self._best_keep(turn)[1]), []
        for face in turn.throws[-1]:
            marked.append((face, face in keep))
            if face in keep:
                keep.remove(face)
        return marked

    def set_aside(self, turn: Turn) -> tuple[int, ...]:
        return turn.kept[: len(turn.kept) - len(turn.last_keep)]

    def outcome(self, turn: Turn) -> str:
        if not turn.garbage:
            return f"banked {turn.points:,}"
        what = "went past the target" if turn.overshot else "threw garbage"
        if turn.penalty:
            return f"{what}, and lost {turn.penalty:,}"
        return f"{what}, and got a star" if turn.star else what

    def remark(self, seat: int) -> str:
        stars = self.game.stars[seat]
        return "★" * stars if stars < 4 else f"★ {stars}"

    def _best_keep(self, turn: Turn) -> tuple[int, tuple[int, ...]]:
        keeps = self.game.scorer.keeps(turn.throws[-1])
        return keeps[0] if keeps else (0, ())
