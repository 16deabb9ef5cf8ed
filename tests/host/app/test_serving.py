import os
import socket
import webbrowser
from urllib.parse import urlsplit

import pytest
from waitress.trigger import trigger

from rollbox.app.opening import open_in_browser, opening_page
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


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """What would be on a browser's command line."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", (given := []).append)
    return given


def test_a_second_start_opens_the_running_app_by_a_page_that_only_its_owner_can_read(
    rollbox, opened, home, monkeypatch
):
    assert running_address() is None
    with serving("sim", 0) as address:
        page = opening_page(urlsplit(address).port)
        monkeypatch.setenv("ROLLBOX_HOME", str(home / "another"))
        assert (rollbox("app", "--home", home).out, opened) == (f"{address}\n", [page.as_uri()])
        assert address in page.read_text()
        assert os.name == "nt" or page.stat().st_mode & 0o777 == 0o600
    assert running_address() is None and not page.exists()


@pytest.mark.browser
def test_the_opening_page_lets_the_browser_in_and_is_then_gone(browser, opened):
    with serving("sim", 0) as address, browser.new_page() as tab:
        open_in_browser(address)
        tab.goto(*opened)
        tab.wait_for_selector(".lamp.ready")
        assert tab.url == address.partition("?")[0] + "play"
        assert not opening_page(urlsplit(address).port).exists()
