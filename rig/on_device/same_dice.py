"""Runs the firmware with dice that fall the same way each time, since fewer are quicker to draw.

The real throw is still made, so that it takes its time. Each game of Drop Dead has four throws.
"""

from rollbox_device.entropy import Dice

game = [(1, 3, 4, 6, 1), (6, 6, 3, 4, 1), (4, 1, 3, 3, 6), (2, 5, 5, 2, 2)]
real_throw = Dice.throw


def throw(dice: Dice, count: int) -> "tuple[int, ...] | None":
    if real_throw(dice, count) is None:  # it needs another slice
        return None
    game.append(game.pop(0))
    return game[-1]


Dice.throw = throw  # type: ignore[method-assign, assignment]
__import__("rollbox_device.start").start.run()
