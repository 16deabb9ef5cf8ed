"""The checks in order, and running them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from rollbox.base.errors import RollboxError
from rollbox.device.transport import DeviceError, LinkLost
from rollbox.selftest import board, parity
from rollbox.selftest.check import Check, Failed, Result, Skipped
from rollbox.selftest.games import trials_by_game
from rollbox.selftest.play import play
from rollbox.selftest.target import Target

_PLAYABLE = ("panel", "buttons", "flash")

CHECKS = (
    Check("identity", board.identity),
    Check("link", board.link),
    Check("panel", board.panel),
    Check("clock", board.clock),  # before a reset makes the device forget how it found things
    Check("supply", board.supply),
    Check("buttons", board.buttons),
    Check("flash", board.flash),
    Check("entropy", board.entropy),
    Check("rules", parity.rules),
    *(
        Check(name, partial(play, trials.scripts), needs=_PLAYABLE)
        for name, trials in trials_by_game().items()
    ),
    Check("heap", board.heap),  # last, to see what the others have left behind
)


def run_suite(target: Target, guided: Iterable[Check] = ()) -> Iterator[Result]:
    """Every check, then whether the user's files survived them, then the guided checks."""
    before = None
    with suppress(DeviceError):  # a board that cannot read its files needs the other checks most
        before = target.device.fingerprint()

    def files(target: Target) -> str:
        if target.device.fingerprint() != before:
            raise Failed("your files changed. Run the self-test again while nobody is playing.")
        return "your scores and settings are byte for byte as they were"

    return run_checks(target, [*CHECKS, Check("files", files), *guided])


def run_checks(target: Target, checks: Iterable[Check]) -> Iterator[Result]:
    failed: list[str] = []
    lost = False
    for check in checks:
        try:
            if lost:
                raise Skipped("the connection was lost")
            if blockers := [name for name in check.needs if name in failed]:
                raise Skipped(f"the {blockers[0]} check failed")
            result = Result(check.name, "passed", check.run(target))
        except Skipped as reason:
            result = Result(check.name, "skipped", str(reason))
        except RollboxError as error:
            failed.append(check.name)
            lost = isinstance(error, LinkLost)
            result = Result(check.name, "failed", error.for_terminal())
        yield result
