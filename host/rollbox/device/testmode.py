"""Driving a device in test mode: injected presses and scripted dice, on scratch storage."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.transport import DeviceError, LinkLost

TAP_MS = 60
_LOOK_EVERY_MS = 100
_FLASH_SECONDS = 10.0  # clearing the scratch storage takes a few erases


class TestMode:
    """Times are the device's own, so a script runs alike on a real board and a virtual one."""

    __test__ = False  # not for pytest to collect

    def __init__(self, client: Client) -> None:
        self.client = client
        self.active = True

    def press(self, button: str) -> None:
        self.client.request("test.button", button=button, down=True)

    def tap(self, button: str) -> None:
        self.hold(button, TAP_MS)

    def hold(self, button: str, ms: int) -> None:
        self.client.request("test.hold", within=2 + ms / 1000, button=button, ms=ms)

    def wait(self, ms: int) -> None:
        self.client.request("test.wait", within=2 + ms / 1000, ms=ms)

    def load_dice(self, *faces: int) -> int:
        """Queue faces for the coming throws, and return how many now wait."""
        return int(self.client.request("test.dice", data=bytes(faces))["queued"])

    def screen(self) -> list[str]:
        return self.client.screen()

    def wait_for(self, text: str, ms: int = 5000) -> list[str]:
        """The screen, once a line of it holds `text`."""
        for _ in range(ms // _LOOK_EVERY_MS + 1):
            lines = self.screen()
            if any(text in line for line in lines):
                return lines
            self.wait(_LOOK_EVERY_MS)
        raise RollboxError(f"the screen never showed {text!r}: it shows {' / '.join(lines)!r}.")

    def reset(self) -> None:
        """Reset the board. That ends test mode, keeps the scratch files and closes a real port."""
        self.active = False
        # No reply comes. A port that outlives the reset has the retry refused instead.
        with suppress(LinkLost, DeviceError):
            self.client.request("test.reset")


@contextmanager
def test_mode(client: Client, keep: bool = False) -> Iterator[TestMode]:
    """Enter test mode, on empty scratch storage or, with `keep`, on what a reset left there."""
    client.request("test.begin", within=_FLASH_SECONDS, keep=keep)
    session = TestMode(client)
    try:
        yield session
    except BaseException:
        with suppress(RollboxError):  # the first failure is the one to report
            end_test_mode(client)
        raise
    if session.active:
        end_test_mode(client)


test_mode.__test__ = False  # type: ignore[attr-defined]


def end_test_mode(client: Client) -> None:
    client.request("test.end", within=_FLASH_SECONDS)
