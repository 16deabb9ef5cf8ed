"""The house rules of 5000, and its presets. docs/rules.md says what each key means."""

from rollbox_core.kind import POINT_STEP, SWITCH, Key

if False:  # types only
    from rollbox_core.kind import Preset, Value

MAX_TARGET = 1_000_000
MAX_VALUE = 100_000

EXTRA_ALIKE: tuple[str, ...] = ("none", "plus-1000", "multiply", "double", "flat")
ENDINGS = ("last-round", "equal-turns", "first", "exact", "until-unbeaten")
INSTANT_WINS = ("none", "all-ones", "all-alike")

_POINTS = range(0, MAX_VALUE + 1, POINT_STEP)
_TARGET = range(POINT_STEP, MAX_TARGET + 1, POINT_STEP)

_TARGETS = (1000, 2000, 3000, 4000, 5000, 6000, 7500, 10000, 15000, 20000, 50000, 100000)
_SMALL = (0, 250, 300, 350, 400, 450, 500, 600, 750, 1000)
_LARGE = (0, 500, 750, 1000, 1200, 1500, 2000, 2500, 3000)
_HUGE = (0, 2000, 3000, 4000, 5000, 10000)
_PENALTIES = (0, 250, 500, 750, 1000)
_SIX = ("dice", 6)
_ROUNDS = (0, 3, 5, 6, 8, 10, 12, 15, 20)


class RunKey(Key):
    """What so many dice of one face are worth. What all 24 have in common is kept once."""

    default, allowed, usual = None, _POINTS, _LARGE

    def __init__(self, face: int, count: int) -> None:
        self.number = 57 + 4 * face + count  # 64 to 87
        self.name = "points_" + str(face) * count
        if count == 6:
            self.only_with = _SIX

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.name[len("points_") :]


RUN_KEYS = tuple(RunKey(face, count) for face in range(1, 7) for count in range(3, 7))
KEYS = (
    Key(0, "dice", "Dice", 5, range(5, 7)),
    Key(1, "target", "Target", 5000, _TARGET, _TARGETS, scoring=False),
    Key(2, "opening", "Opening", 350, _POINTS, _SMALL, scoring=False),
    Key(3, "minimum_bank", "Least bank", 0, _POINTS, _SMALL),
    Key(4, "three_ones", "Three 1s", 1000, _POINTS, (300, 500, 700, 1000)),
    Key(5, "extra_alike", "Four or more", "none", EXTRA_ALIKE),
    Key(6, "five_ones", "Five 1s", 0, _POINTS, _HUGE),
    Key(7, "six_alike", "Six alike", 0, _POINTS, _HUGE, only_with=_SIX),
    Key(8, "low_straight", "1-2-3-4-5", 1500, _POINTS, _LARGE),
    Key(9, "high_straight", "2-3-4-5-6", 0, _POINTS, _LARGE),
    Key(10, "full_straight", "1-2-3-4-5-6", 0, _POINTS, _LARGE, only_with=_SIX),
    Key(11, "three_pairs", "Three pairs", 0, _POINTS, _LARGE, only_with=_SIX),
    Key(12, "four_and_pair", "Four and a pair", 0, _POINTS, _LARGE, only_with=_SIX),
    Key(13, "two_triplets", "Two triplets", 0, _POINTS, _LARGE, only_with=_SIX),
    Key(14, "must_roll_hot_dice", "Must throw hot dice", False, SWITCH),
    Key(15, "third_bust_penalty", "Third garbage costs", 0, _POINTS, _PENALTIES, scoring=False),
    Key(16, "stars", "Stars", False, SWITCH, scoring=False),
    Key(17, "ending", "Ending", "last-round", ENDINGS, scoring=False),
    Key(18, "full_house", "Full house", 0, _POINTS, _LARGE),
    Key(19, "full_house_bonus", "Full house bonus", 0, _POINTS, _SMALL),
    Key(20, "no_counters", "No counters", 0, _POINTS, _PENALTIES, needs=_SIX, only_with=_SIX),
    Key(21, "piggyback", "Piggyback", False, SWITCH, scoring=False),
    Key(22, "instant_win", "Instant win", "none", INSTANT_WINS, scoring=False),
    Key(23, "rounds", "Round limit", 0, range(51), _ROUNDS, scoring=False, needs=("stars", False)),
) + RUN_KEYS

_SIX_DICE: "dict[str, Value]" = {
    "dice": 6,
    "opening": 750,
    "full_straight": 2000,
    "six_alike": 5000,
}

PRESETS: "tuple[Preset, ...]" = (
    (1, "classic", {}),
    (
        2,
        "ten-thousand",
        {
            "target": 10000,
            "opening": 750,
            "extra_alike": "plus-1000",
            "five_ones": 4000,
            "stars": True,
        },
    ),
    (3, "six-dice", dict(_SIX_DICE, three_pairs=1200)),
    (4, "heirloom", dict(_SIX_DICE, three_pairs=1500, two_triplets=1500)),
    (
        5,
        "farkle",
        {
            "dice": 6,
            "target": 10000,
            "opening": 500,
            "three_ones": 300,
            "extra_alike": "flat",
            "low_straight": 0,
            "full_straight": 1500,
            "three_pairs": 1500,
            "four_and_pair": 1500,
            "two_triplets": 2500,
        },
    ),
)
