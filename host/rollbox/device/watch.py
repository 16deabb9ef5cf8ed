"""Acting on each device as it is plugged in."""

import time
from collections.abc import Callable
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.device import discovery

POLL_SECONDS = 1
# A port shows up a moment before its permissions are set and the app has started.
TRIES = 3


class Watcher:
    """Calls `act` with a port's name once for each time that it appears."""

    def __init__(self, port: str | None, act: Callable[[str], None]) -> None:
        self._port = port
        self._act = act
        self._tries_left: dict[str, int] = {}

    def run(self) -> None:
        while True:
            self.look()
            time.sleep(POLL_SECONDS)

    def look(self) -> None:
        self._tries_left = {name: self._tries_left.get(name, TRIES) for name in self._attached()}
        for name, tries_left in self._tries_left.items():
            if not tries_left:
                continue
            try:
                self._act(name)
                self._tries_left[name] = 0
            except RollboxError as error:
                self._tries_left[name] -= 1
                if tries_left == 1:
                    note(f"rollbox: {error.for_terminal()}")

    def _attached(self) -> list[str]:
        picos = [pico.name for pico in discovery.pico_ports()]
        port = self._port
        if port is None:
            return picos
        if "://" in port:
            return [port] if _accepts_connections(port) else []
        return [port] if port in (discovery.SIM, *picos) or Path(port).exists() else []


def _accepts_connections(url: str) -> bool:
    try:
        discovery.open_port(url).close()
    except discovery.Unavailable:
        return False
    return True
