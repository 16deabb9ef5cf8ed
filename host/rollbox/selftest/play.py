"""Plays a scripted game with injected presses and loaded dice, and reads it from the screen.

A step presses until its move is made, and looks only for faces, scores and names. So a banner, or
a change of wording, does not fail a board.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rollbox.device.testmode import TAP_MS, TestMode, test_mode
from rollbox.device.transport import DeviceError
from rollbox.selftest.check import Failed
from rollbox.selftest.target import Target
from rollbox_core import moves
from rollbox_core.game import Setup

_SLIP_MS = 600  # the game ignores a press that follows a throw sooner than this
_MOST_PRESSES = 8
_LOOK_EVERY_MS = 300
_LOOKS = 15
_FIX = "Leave the buttons alone and try again; if it fails again, run `rollbox install`."


@dataclass(frozen=True)
class Throw:
    dice: str
    shows: tuple[str, ...]


@dataclass(frozen=True)
class Score:
    """A press that changes a total."""

    button: str
    shows: tuple[str, ...]
    ms: int = TAP_MS


@dataclass(frozen=True)
class Script:
    setup: Setup
    steps: Sequence[Throw | Score]
    totals: list[int]
    winners: list[int]
    opening: Sequence[moves.Move] = ()
    """Moves that are made before the first step."""


def play(scripts: Sequence[Script], target: Target) -> str:
    with test_mode(target.client) as session:
        for script in scripts:
            try:
                _follow(script, target, session)
            except DeviceError as error:
                if target.client.hello().testing:
                    raise Failed(f"the game went wrong ({error}). {_FIX}") from error
                crashed = "the app restarted in mid-game. `rollbox crashes` shows why."
                raise Failed(crashed) from error
    scores = (" to ".join(map(str, script.totals)) for script in scripts)
    return f"played on the screen, and ended {', then '.join(scores)}"


def _follow(script: Script, target: Target, session: TestMode) -> None:
    target.device.start_game(script.setup, script.opening)
    for step in script.steps:
        _press_until_done(step, target, session)
        _await_screen(session, step.shows)
        session.wait(_SLIP_MS)
    stored = target.device.stored_game()
    if (stored.totals, stored.winners) != (script.totals, script.winners):
        raise Failed(
            f"the game was stored with totals {stored.totals} and winning seats {stored.winners}, "
            f"not {script.totals} and {script.winners}. {_FIX}"
        )


def _press_until_done(step: Throw | Score, target: Target, session: TestMode) -> None:
    totals = target.device.stored_game().totals
    if isinstance(step, Throw):
        session.load_dice(*map(int, step.dice))
    for _ in range(_MOST_PRESSES):
        if isinstance(step, Throw):
            session.tap("roll")
            session.wait(_SLIP_MS)
            if not session.load_dice():
                return
        else:
            session.hold(step.button, step.ms)
            session.wait(_LOOK_EVERY_MS)
            if target.device.stored_game().totals != totals:
                return
    raise Failed(f"the game does not go on from '{' / '.join(session.screen())}'. {_FIX}")


def _await_screen(session: TestMode, shows: Sequence[str]) -> None:
    for _ in range(_LOOKS):
        screen = " / ".join(session.screen())
        if all(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", screen) for words in shows):
            return
        session.wait(_LOOK_EVERY_MS)
    raise Failed(f"the screen should show {', '.join(shows)} but shows '{screen}'. {_FIX}")
