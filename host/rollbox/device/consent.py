"""Asking the person at the device before its games are erased or replaced."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.device.client import Client
from rollbox.device.transport import LinkLost

ANSWER_SECONDS = 60
_POLLS_PER_SECOND = 4


@contextmanager
def consent(
    client: Client, action: str, meanwhile: Callable[[Client], None] | None = None, **details: int
) -> Iterator[None]:
    """Enter once "erase" or "restore" has been agreed to with a button. Raises on anything else."""
    unsynced = client.ask_consent(action, **details)
    try:
        if unsynced:
            note(
                f"Warning: this loses the games that have not been synced ({unsynced}). "
                "To keep them, answer no, and get them synced first."
            )
        note("On the device, hold Roll until it says Yes and let go. A tap says no.")
        _await_yes(client, meanwhile)
        yield
    except LinkLost:
        raise  # the device withdraws the question by itself once we are quiet
    except BaseException:
        with suppress(RollboxError):
            client.withdraw_question()
        raise


def _await_yes(client: Client, meanwhile: Callable[[Client], None] | None) -> None:
    for _ in range(ANSWER_SECONDS * _POLLS_PER_SECOND):
        answer = client.consent_given()
        if answer:
            return
        if answer is not None:
            raise RollboxError("the answer on the device was no, so nothing has changed.")
        if meanwhile:
            meanwhile(client)
        client.pause(1 / _POLLS_PER_SECOND)
    raise RollboxError(
        f"nobody answered on the device within {ANSWER_SECONDS} s, so nothing has changed. "
        "Try again with the device at hand."
    )
