"""An evening's use of the busiest table, which loads every part of the firmware in turn."""

from collections.abc import Callable, Sequence

from rig.chip import Chip, new_computer
from rig.histories import HOUSE_RULES
from rollbox.device.rule_sets import advice_for
from rollbox_core.names import MAX_PLAYERS

_HOLD_MS = 600
_KEEP_OTHERS_MS = 1400  # how long to hold Roll for the second action
_LOAD_MS = 500

# From the menu. The host visits at the end of those that go deeper than one screen.
_PATHS = (
    ("Wins tonight",),  # before a sync sets the clock, which ends that evening
    ("New game", "Players"),
    ("Players", "Alexandra", "Give a name", "Type a name"),
    ("Change the target", "Another number"),
    ("End the game now",),
    ("Rules", "Set"),
    ("Rules", "Dice and scoring", "Special values", "111", "Another number"),
    ("Scoreboard",),
    ("Best and average",),
    ("How to play",),
    ("Dice roller",),
    ("Fairness",),
    ("Settings",),
)
_LATEST = ""  # the list opens on it
_CORRECTIONS = (
    ("Correct an entry", _LATEST, "Change it"),
    ("Correct an entry", _LATEST, "Take it out"),
)
_LAST_IN_ITS_LIST = ("Type a name", "Special values", "Another number")


def sync(chip: Chip) -> None:
    with new_computer() as database:
        chip.timed_sync(database)


def send_advice(chip: Chip) -> None:
    """As the first sync after the scoring was changed does."""
    chip.client.save_table(HOUSE_RULES, advice_for(HOUSE_RULES))


def tour(chip: Chip, visit: Callable[[Chip], None] = sync) -> None:
    """From `histories.busiest_table`. It ends in the same game, with a host attached.

    `visit` is what the host does at each of the moments when most is in the heap.
    """
    _walk_the_menu(chip, _PATHS, visit)
    _hold(chip, "roll", _KEEP_OTHERS_MS)
    assert "Keep from" in chip.screen()[0], chip.screen()
    visit(chip)
    _tap(chip, "bank")
    for _ in range(4):  # throws for the coach to weigh
        chip.wait(1500)
        chip.tap("roll")
    chip.wait(1500)
    visit(chip)


def real_dice_tour(chip: Chip, visit: Callable[[Chip], None] = sync) -> None:
    """From the same table with real dice: corrections, the rest of the game, and its end."""
    _walk_the_menu(chip, _CORRECTIONS, visit)
    visit(chip)
    for _ in range(MAX_PLAYERS - 1):
        _hold(chip, "roll", _HOLD_MS)
        _tap(chip, "bank")
    chip.wait(3000)
    _tap(chip, "next")
    assert "who starts?" in chip.screen()[0], chip.screen()
    visit(chip)


def _walk_the_menu(
    chip: Chip, paths: Sequence[Sequence[str]], visit: Callable[[Chip], None]
) -> None:
    chip.wait_until_idle()
    _hold(chip, "bank", _HOLD_MS)
    for path in paths:
        for label in path:
            _choose(chip, label)
        if len(path) > 1:
            visit(chip)
        while not any(line.startswith("Menu") for line in chip.screen()):
            _hold(chip, "bank", _HOLD_MS)
    _tap(chip, "bank")


def _tap(chip: Chip, button: str) -> None:
    chip.tap(button)
    chip.wait(_LOAD_MS)


def _hold(chip: Chip, button: str, ms: int) -> None:
    chip.hold(button, ms)
    chip.wait(_LOAD_MS)


def _choose(chip: Chip, label: str) -> None:
    for _ in range(12):
        if any(line.startswith("Selected: " + label) for line in chip.screen()):
            _tap(chip, "roll")
            return
        if label in _LAST_IN_ITS_LIST:
            _hold(chip, "next", _HOLD_MS)
        else:
            chip.tap("next")
    raise AssertionError(f"{label!r} is not in {chip.screen()}")
