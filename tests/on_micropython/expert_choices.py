"""Positions in a turn of 5000, and the expert's choice in each, on MicroPython or CPython.

Usage: expert_choices.py FIRMWARE_DIR PRESET STRIDE HELD LACKING
"""

import sys

if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])

from rollbox_core.five_thousand import LAST_ROUND, FiveThousand
from rollbox_core.five_thousand_keys import MAX_TARGET
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_device.play.five_thousand.advisor import advisor_for


def sorted_throws(dice, lowest=1):
    if not dice:
        return [()]
    return [(face,) + rest for face in range(lowest, 7) for rest in sorted_throws(dice - 1, face)]


def positions(rules, most_held, most_lacking, stride=1, every_throw=False):
    """Yields games with a throw on offer: on the board, in the last round, and opening.

    Throws whose keeps have the same sizes and points count once, unless `every_throw`.
    """
    on_board, chasing = game_of(rules), game_of(rules)
    on_board.on_board[0] = True
    chasing.on_board[0] = True
    chasing.stage = LAST_ROUND
    opening = game_of(rules)
    beyond_opening = rules["opening"] + 100
    seen = set()
    for dice in range(1, rules["dice"] + 1):
        for faces in sorted_throws(dice):
            keeps = on_board.scorer.keeps(faces)
            kind = (dice, tuple((points, len(keep)) for points, keep in keeps))
            if not keeps or (kind in seen and not every_throw):
                continue
            seen.add(kind)
            for game in (on_board, chasing, opening):
                game.turn.throws = [faces]
                game.turn.dice = dice
                game.scorer.keeps = lambda _, known=keeps: known  # only to save time
            first, step = 50 * (len(seen) % stride), 50 * stride
            for game, most in ((on_board, most_held), (opening, beyond_opening)):
                for held in range(first, most, step):
                    game.turn.points = held
                    yield game
            for behind in range(first - 50, most_lacking, step):
                chasing.turn.points = 50 * (len(seen) % 7) + 50
                chasing.totals[1] = behind + chasing.turn.points
                yield chasing
            del on_board.scorer.keeps


def game_of(rules):
    """With the target out of reach, so that the table alone decides."""
    return FiveThousand(Setup(rules.changed({"target": MAX_TARGET}), ["Ann", "Bob"]))


def spelled(keep, bank):
    return "".join(map(str, keep)) + ("b" if bank else "t")


if __name__ == "__main__":
    chosen = preset(sys.argv[2])
    stride, held, lacking = map(int, sys.argv[3:])
    advisor = advisor_for(chosen, None)
    for position in positions(chosen, held, lacking, stride):
        print(spelled(*advisor.choose(position, "expert")))
