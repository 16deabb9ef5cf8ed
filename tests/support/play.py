"""Seeded games of 5000 and seeded house rules, for the solver's tests."""

from rollbox_core import moves
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.five_thousand_keys import ENDINGS, EXTRA_ALIKE
from rollbox_core.games import preset

MOST_THROWS = 100_000
COMBINATIONS = (
    "three_ones",
    "five_ones",
    "six_alike",
    "low_straight",
    "high_straight",
    "full_straight",
    "three_pairs",
    "four_and_pair",
    "two_triplets",
)


def house_rules(random, most=1500):
    changes = {key: random.choice([0, random.randrange(50, most + 1, 50)]) for key in COMBINATIONS}
    changes.update(
        dice=random.choice([5, 6]),
        target=2500,
        opening=random.choice([0, 350, 1000]),
        minimum_bank=random.choice([0, 300, 600]),
        extra_alike=random.choice(EXTRA_ALIKE),
        must_roll_hot_dice=random.random() < 0.5,
        third_bust_penalty=random.choice([0, 500]),
        stars=random.random() < 0.5,
    )
    return preset("classic").changed(changes)


def any_rules(random, most=1500):
    """As `house_rules`, with rarer keys too."""
    rules = house_rules(random, most)

    def points():
        return random.choice([0, random.randrange(50, most + 1, 50)])

    changes = {
        "points_" + random.choice("123456") * random.randint(3, 6): points() for _ in range(5)
    }
    changes.update(
        full_house=points(),
        full_house_bonus=points(),
        no_counters=random.randrange(50, most + 1, 50) if rules["dice"] == 6 else 0,
        ending=random.choice(ENDINGS),
        piggyback=random.random() < 0.7,
    )
    return rules.changed(changes)


def play_out(setup, choose, random, takes_piggyback=lambda game: False):
    """A whole game's moves, which the rules have checked. `choose(game)` gives (keep, bank)."""
    game, played = FiveThousand(setup), []

    def play(move):
        game.play(move)
        played.append(move)

    for _ in range(MOST_THROWS):
        if game.over:
            return played
        if takes_piggyback(game):
            play(moves.PIGGYBACK)
        play(moves.throw(random.choices(range(1, 7), k=game.turn.dice)))
        if game.offer:
            keep, bank = choose(game)
            play(moves.keep(keep))
            if bank:
                play(moves.BANK)
    raise AssertionError(f"the game goes on after {MOST_THROWS} throws")
