"""What every form does: act and move on, or say why not and keep what was typed.

static/forms.js is the browser's half.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TypeVar

from flask import abort, flash, g, redirect, request
from flask.typing import ResponseReturnValue

from rollbox.app.connection import AnotherDevice, NotConnected
from rollbox.app.parts import parts
from rollbox.base.errors import RollboxError
from rollbox.base.progress import listening
from rollbox.device.client import Client
from rollbox.device.transport import LinkLost
from rollbox.scorebook.naming import NeedsMerge
from rollbox_core.errors import Refused

Action = Callable[[], ResponseReturnValue]
Read = TypeVar("Read")

_PAGE_PATIENCE_SECONDS = 0.5


def answer(show: Callable[[], str], **actions: Action) -> ResponseReturnValue:
    """Show the page, or do the action that its form names in the field `do`."""
    if request.method != "POST":
        return show()
    action = actions.get(request.form.get("do", "")) or abort(400)
    try:
        with listening(lambda message: flash(message, "warning")):
            return action()
    except NeedsMerge as refusal:
        flash(str(refusal), "merge")  # the page asks, and sends the form again
        return show(), 422
    except (RollboxError, Refused) as refusal:
        g.told_of_another_device = isinstance(refusal, AnotherDevice)
        flash(str(refusal), "refused")
        return show(), 422


@contextmanager
def box(name: str, index: int = 0) -> Iterator[None]:
    """A refusal in here marks the form's box of this name. `index` is for a name that repeats."""
    try:
        yield
    except (NotConnected, LinkLost):  # no fault of what was typed
        raise
    except (RollboxError, Refused):
        g.setdefault("refused_box", f"{name} {index}")
        raise


@contextmanager
def labelled(labels: Mapping[str, str]) -> Iterator[None]:
    """A refusal in here calls each key by the label that the form gives it."""
    try:
        yield
    except (RollboxError, Refused) as refusal:
        keys = rf"\b({'|'.join(labels)})\b"
        raise RollboxError(re.sub(keys, lambda key: f"“{labels[key[0]]}”", str(refusal))) from None


def device_meant() -> str:
    """The id for a form to carry. It changes only once its sender has been told."""
    sent = "" if g.get("told_of_another_device") else request.form.get("device")
    return sent or parts().connection.status.last_id


def done(message: str | None, then: str | None = None) -> ResponseReturnValue:
    if message:
        flash(message, "done")
    return redirect(then or request.path, 303)


def device() -> AbstractContextManager[Client]:
    """The device that the form was filled in for."""
    return parts().connection.client(request.form.get("device") or None)


def from_device(read: Callable[[Client], Read]) -> Read | None:
    """None if it is away or busy, which the page's banner explains."""
    with suppress(RollboxError), parts().connection.client(None, _PAGE_PATIENCE_SECONDS) as client:
        return read(client)
    return None
