import socket
import webbrowser
from urllib.parse import urlsplit

import pytest
from waitress.trigger import trigger

from rollbox.app.server import running_address, serving


def test_it_stops_cleanly_when_a_late_request_wakes_the_server_first(monkeypatch):
    pull = trigger.pull_trigger

    def overtaken(self, thunk=None):
        """The loop runs the thunk, woken by somebody else, before its own caller can wake it."""
        pull(self, thunk)
        while self.thunks:
            pass
        pull(self)

    monkeypatch.setattr(trigger, "pull_trigger", overtaken)
    with serving("sim", 0) as url:
        address = urlsplit(url).hostname, urlsplit(url).port
        socket.create_connection(address).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)


def test_a_second_start_opens_the_app_that_is_running(rollbox, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert running_address() is None
    with serving("sim", 0) as address:
        assert (rollbox("app").out, opened) == (f"{address}\n", [address])
    assert running_address() is None
