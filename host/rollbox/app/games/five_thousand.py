"""5000, as the app shows it."""

from collections.abc import Iterator

from rollbox.app.games.view import Scoreboard
from rollbox_core.five_thousand import RACE, STAR_TURNS, FiveThousand
from rollbox_core.game import Setup, Turn
from rollbox_core.moves import Faces
from rollbox_core.rules import Rules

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
_ENDINGS = {
    "last-round": "When someone reaches {target}, everyone else has one more turn. "
    "Then the highest total wins.",
    "equal-turns": "When someone reaches {target}, finish the round. Then the highest total wins.",
    "first": "The first to reach {target} wins.",
    "exact": "The first to land on exactly {target} wins, and that bank is always allowed. "
    "Going past it is garbage.",
    "until-unbeaten": "When someone reaches {target}, play on until the turn would come to the "
    "leader, who then wins.",
}
_INSTANT_WINS = {"all-ones": "1s", "all-alike": "the same"}


class View(Scoreboard):
    KEY_HINTS = _KEY_HINTS
    POINTS_CAPTION = "at risk"
    game: FiveThousand

    @staticmethod
    def explain(rules: Rules) -> Iterator[tuple[str, str]]:
        yield from _rules_of_a_turn(rules)
        yield from _rules_of_the_end(rules)

    @property
    def target(self) -> int:
        return self.game.rules["target"]

    @property
    def goal(self) -> str:
        """As on the device, it counts the points at risk."""
        game, points = self.game, self.at_risk
        most, lacking = game.most_bank(), self.target - game.totals[game.seat] - points
        if most and points > most:
            return f"Too many: {most:,} would win"
        if game.offer and game.must_throw_on(points):
            return "Hot dice: must throw again"
        if points and game.wins_by_banking(points):
            return "Bank to win!"
        if game.is_last_turn():
            short = game.needed_to_lead() - points
            standing = "enough!" if game.needed_to_lead() else "in the lead"
            return f"{self._last_turn_name}: " + (f"needs {short:,}" if short > 0 else standing)
        if points < game.least_bank() != most and (points or not game.on_board[game.seat]):
            verb = "bank" if game.on_board[game.seat] else "open"
            return f"Needs {game.least_bank() - points:,}{' more' if points else ''} to {verb}"
        if lacking <= 0:
            return "Enough for the target!"
        return f"Exactly {lacking:,} to win" if most else f"{lacking:,} to go"

    @property
    def _last_turn_name(self) -> str:
        if self.game.stage == STAR_TURNS:
            return "Star turn"
        closing = self.game.stage != RACE and self.game.ending == "until-unbeaten"
        return "Last chance" if closing else "Last round"

    @property
    def at_risk(self) -> int:
        return super().at_risk + (self.game.scorer.points(self.keep) if self.keep else 0)

    @property
    def offer(self) -> str:
        banked, most = self.game.piggyback_offer, self.game.most_bank()
        if not banked or (most and banked.points >= most):
            return ""
        dice = "1 die" if banked.dice == 1 else f"{banked.dice} dice"
        return f"Piggyback? {banked.points:,} at risk, {dice}"

    def dice(self, turn: Turn) -> list[tuple[int, bool]]:
        if turn.outright or not turn.throws:
            return super().dice(turn)
        keep, marked = list(turn.last_keep or self.keep), []
        for face in turn.throws[-1]:
            marked.append((face, face in keep))
            if face in keep:
                keep.remove(face)
        return marked

    def set_aside(self, turn: Turn) -> Faces:
        return turn.kept[: len(turn.kept) - len(turn.last_keep)]

    def outcome(self, turn: Turn) -> str:
        if turn.outright:
            return "threw an instant win"
        if not turn.garbage:
            return f"banked {turn.points:,}"
        what = "went past the target" if turn.overshot else "threw garbage"
        if turn.penalty:
            return f"{what}, and lost {turn.penalty:,}"
        return f"{what}, and got a star" if turn.star else what

    def remark(self, seat: int) -> str:
        stars = self.game.stars[seat]
        return "★" * stars if stars < 4 else f"★ {stars}"


def _rules_of_a_turn(rules: Rules) -> Iterator[tuple[str, str]]:
    dice, penalty = rules["dice"], rules["third_bust_penalty"]
    yield "Your turn", (
        f"Throw {dice} dice, and keep at least one thing that scores. Then bank your points, or "
        "throw the other dice for more. A combination must come in one throw."
    )  # fmt: skip
    loss = f" The third in a row also costs {penalty:,}." if penalty else ""
    yield "Garbage", f"If nothing in a throw scores, the turn ends and its points are lost.{loss}"
    if rules["must_roll_hot_dice"]:
        yield "Hot dice", "After a throw in which every die could score, you must throw again."
    else:
        yield "Hot dice", f"Once you have kept all {dice}, bank, or throw them all again."
    if rules["opening"] > rules["minimum_bank"]:
        yield "Opening", f"Your first bank must be {rules['opening']:,} or more."
    if rules["minimum_bank"]:
        yield "Least bank", f"Every bank must be {rules['minimum_bank']:,} or more."
    if rules["full_house_bonus"]:
        yield "Full house bonus", "Three alike and a pair score the triple, and the bonus on top."
    if rules["no_counters"]:
        yield rules.kind.key("no_counters").label, (
            "Six dice of which none scores are not garbage. Keep them all, for hot dice."
        )  # fmt: skip
    if rules["piggyback"]:
        yield "Piggyback", (
            "Once you have opened, you may carry on from the bank just made: its points at risk, "
            "and the dice left over. Whoever banked keeps their points."
        )  # fmt: skip


def _rules_of_the_end(rules: Rules) -> Iterator[tuple[str, str]]:
    ending = _ENDINGS[str(rules.value("ending"))].format(target=f"{rules['target']:,}")
    yield "Winning", f"{ending} Of equal totals, the one that was there first is ahead."
    if rounds := rules["rounds"]:
        yield "Rounds", f"The game ends after round {rounds} at the latest. The highest total wins."
    if FiveThousand(Setup(rules, ["Anyone"])).gives_stars:
        yield "Stars", (
            "Garbage on a turn's first throw earns a star. After the last round, each star is one "
            "more turn for anyone who is not leading."
        )  # fmt: skip
    if faces := _INSTANT_WINS.get(str(rules.value("instant_win"))):
        yield (
            "Instant win",
            f"A throw of {rules['dice']} dice that are all {faces} wins at once.",
        )
