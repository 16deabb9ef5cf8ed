"""How things stand with the device. templates/live/status.html has the words for each state."""

from dataclasses import dataclass
from enum import Enum, auto

from rollbox.device.client import Hello
from rollbox.device.connect import NeedsInstall, Silent
from rollbox.device.discovery import SIM, Unavailable


class State(Enum):
    CONNECTING = auto()
    READY = auto()
    LENT = auto()
    """To a command, or to a second copy of the app."""
    INSTALLING = auto()
    OFF = auto()
    """Only the virtual device."""
    UNPLUGGED = auto()
    BUSY = auto()
    """Another program has the port."""
    DENIED = auto()
    UNREACHABLE = auto()
    HUNG = auto()
    """It answered as a Rollbox since it was plugged in, and no longer does."""
    SILENT = auto()
    """It has never answered: a Rollbox that has hung, or somebody's own program."""
    NO_APP = auto()
    STOPPED = auto()
    """Rollbox is installed, but does not start."""
    TOO_OLD = auto()
    TOO_NEW = auto()

    @classmethod
    def of(cls, error: Unavailable, has_answered: bool) -> "State":
        if isinstance(error, Silent):
            return cls.HUNG if has_answered else cls.SILENT
        if isinstance(error, NeedsInstall):
            return cls.TOO_OLD
        return _BY_WORD.get(error.state, cls.UNREACHABLE)


_BY_WORD = {
    "busy": State.BUSY,
    "denied": State.DENIED,
    "no-app": State.NO_APP,
    "stopped": State.STOPPED,
    "mismatch": State.TOO_NEW,
}
# Each try writes to the port, so what may be somebody's own program is not pestered for ever.
TRIED_ONLY_A_FEW_TIMES = (State.SILENT, State.NO_APP, State.STOPPED, State.TOO_OLD, State.TOO_NEW)


@dataclass(frozen=True)
class Status:
    port: str
    state: State = State.CONNECTING
    problem: str | None = None
    """The reason, for a state that can have several."""
    hello: Hello | None = None
    """Only while it is READY."""
    last_id: str = ""
    """Of the device that was READY last, which is the one that its user has in mind."""
    handshakes: int = 0
    """Rises each time that a device becomes READY: it may have changed while it was away."""
    boards: tuple[str, ...] = ()
    """The ports that could be chosen, besides the virtual device."""

    @property
    def virtual(self) -> bool:
        return self.port == SIM

    @property
    def ready(self) -> bool:
        return self.state is State.READY
