"""Databases that between them bring out every part of the report."""

import random

from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.games import DAY, NEW_YEAR, evenings, played_out, record_of, store, written

HOSTILE_NAMES = ["<b>", "=1+1", '"><img src>', "{{ 7*7 }}", "&amp;", "</style>"]
HARD_NAMES = ["WWWWWWWWWWWW", "MMMMMMMMMMMM", "שרה", "Zoë", "Player 1", "Player 2"]


def no_games():
    pass


def one_game():
    store(written("rules drop-dead; players Player 1; throw 22555"))


def nothing_finished():
    store(written("rules classic; players Ann, Bob; throw 12346"))


def odd_games():
    """One turn long, won alone, tied, left by everyone else, and with the largest totals."""
    games = [
        "rules classic; players Ann; points 5000",
        "rules classic; players Ann, Bob; points 5000; points 5000",
        "rules classic; players Ann, Bob; leave Ann; points 5000",
        "rules classic; set target 1000000; players Ann, Bob; points 999950; points 999950;"
        " points 999950; bust",
        "rules drop-dead; players Ann, Bob; points 999999; points 0",
        "rules drop-dead; players Ann;" + "throw 66666;" * 50 + "throw 22555",
    ]
    store(*(written(game, number) for number, game in enumerate(games, start=1)))


def comings_and_goings():
    """A family with names that are long or alike, whose table keeps changing."""
    games = [
        "rules classic; players Grandma, Bob; total Grandma 3000; total Bob 1500; points 300;"
        " points 1000; join Bobby; bust; points 450; points 700; leave Bob; points 500; points 400;"
        " join Christopher; total Christopher 2000; points 900; bust; bust; join Bob; points 1200;"
        " points 1050; points 350; points 900",
        "rules farkle; players Bobby, Grandma; points 10100; points 3000",
        "rules classic; players Bob, Bobby; points 600; points 500; join Grandma; end",
        "rules classic; players Grandma; end",
        "rules classic; players Bob; points 5000",
        "rules classic; players Christopher, Bob, Bobby; throw 11123; keep 111; bank; leave Bob",
        "rules drop-dead; players Grandma, Bob; throw 22555; join Bobby; throw 22555; points 7",
    ]
    store(*(written(game, number) for number, game in enumerate(games, start=1)))


def awkward_crowd():
    """Full tables of names that are markup, very wide or right to left, under long-named rules."""
    rng, records = random.Random(4), []
    house = preset("classic").changed({"target": 1000}, "<i>WWWWWWWWWWWW")
    for number, rules in enumerate([house, preset("drop-dead")] * 3, start=1):
        setup = Setup(rules, rng.sample(HOSTILE_NAMES + HARD_NAMES, 10))
        records.append(record_of(setup, played_out(setup, rng), number))
    store(*records)


def years():
    store(*evenings(700), synced_at=NEW_YEAR + 900 * DAY)
