"""Positions in 5000 whose chances to win are known."""

from rollbox.text.transcript import parse
from rollbox_core.five_thousand import FiveThousand

BUSCHE_NELLER = "set dice 6; set target 10000; set ending first; set opening 0; set low_straight 0"


def game_after(text: str) -> FiveThousand:
    """A game in writing, with a semicolon for each line's end."""
    return parse(text.replace(";", "\n")).game  # type: ignore[return-value]


def _at(rules: str, totals: list[int], played: str = "") -> str:
    names = "ABCD"[: len(totals)]
    carried = "".join(f"total {name} {total};" for name, total in zip(names, totals, strict=True))
    return f"rules {rules}; players {', '.join(names)}; {carried} {played}"


_BANKS_1000 = "throw 1 1 1 2 3; keep 1 1 1; bank"
_TWO_STARS = "star; bust; star; points 400"
_PENALTY = "classic; set third_bust_penalty 1000"

# Each has the share of games between experts that the first seat wins.
HARD_POSITIONS = {
    "Four on 4950": (_at("classic", [4950] * 4), 0.309),
    "Going out big with six dice": (_at("farkle", [9800, 9900, 8850]), 0.458),
    "Equal turns": (_at("classic; set ending equal-turns", [4500, 4400, 4600]), 0.295),
    "First to the target": (_at("classic; set ending first", [3800, 4700]), 0.137),
    "An exact target": (_at("six-dice; set ending exact", [4150, 3550, 4600]), 0.263),
    "Until unbeaten": (
        _at("classic; set ending until-unbeaten", [4700, 4600], "points 400"),
        0.799,
    ),
    "A final round": (_at("classic; set rounds 1", [1300, 1150]), 0.584),
    "A tie, and an exact target": (
        _at("classic; set rounds 1; set ending exact", [2600, 2600], "adjust A -50; adjust A 50"),
        0.397,
    ),
    "Three rounds, and an opening": (
        _at("classic; set rounds 3; set opening 1000", [0, 500]),
        0.200,
    ),
    "A star to reply with": (_at("ten-thousand", [9800, 9700], "star; bust; points 400"), 0.846),
    "Stars to catch up with": (_at("ten-thousand", [9200, 9700], _TWO_STARS), 0.589),
    "A piggyback on offer": (_at("classic; set piggyback on", [3500, 4000], _BANKS_1000), 0.557),
    "A piggyback in the last round": (
        _at("classic; set piggyback on", [4500, 4600, 4900], _BANKS_1000),
        0.333,
    ),
    "A penalty that is due": (
        _at(_PENALTY, [4400, 4000], "bust; points 100; bust; points 100"),
        0.557,
    ),
    "A leaver who leads": (_at("classic; set rounds 3", [1000, 2200, 900], "leave B"), 0.291),
}
