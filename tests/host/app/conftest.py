"""The app, and boards that can be plugged into it."""

from contextlib import ExitStack

import pytest

from rollbox.app import connection
from rollbox.app.parts import Parts
from rollbox.app.server import serving
from rollbox.device import discovery
from tests.support.app import Desk, Visitor

KEEP_NOTES = """window.notes = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, when) {
        if (value > 20) notes.push(value);
        return set.call(this, value, when);
    };"""


@pytest.fixture
def desk(tmp_path, monkeypatch):
    with ExitStack() as stack:
        desk = Desk(tmp_path, stack)
        monkeypatch.setattr(discovery, "pico_ports", desk.ports)
        monkeypatch.setattr(connection, "_LOOK_SECONDS", 0.1)
        yield desk


@pytest.fixture
def start_app(desk):
    with ExitStack() as stack:

        def start(state="ready"):
            visitor = Visitor(stack.enter_context(Parts.running(None)))
            visitor.await_state(state)
            return visitor

        yield start


@pytest.fixture
def app(start_app):
    """With the virtual device."""
    return start_app()


@pytest.fixture
def idle_app(desk):
    """With no device at all, for the pages that need none."""
    return Visitor(Parts(None))


@pytest.fixture
def visit(browser, desk):
    """Starts the app at the first call. Opens a tab, which may ask nothing of anywhere else."""
    with ExitStack() as stack:
        started, trouble = [], []

        def start():
            address = stack.enter_context(serving(None, 0))
            context = stack.enter_context(browser.new_context(base_url=address, has_touch=True))
            context.request.get(address)
            address = address.partition("?")[0]
            context.add_init_script(KEEP_NOTES)
            context.on("weberror", lambda error: trouble.append(error.error))
            context.on("request", lambda r: r.url.startswith(address) or trouble.append(r.url))
            context.on("console", lambda m: "Security" in m.text and trouble.append(m.text))
            started.append(context)

        def open_tab(path):
            if not started:
                start()
            tab = started[0].new_page()
            tab.goto(path)
            tab.wait_for_selector(".lamp.ready")
            return tab

        yield open_tab
        assert trouble == []
