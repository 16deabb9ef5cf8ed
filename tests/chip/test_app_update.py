"""The browser app with a board on the first release, through the real mpremote."""

import pytest

from rollbox.app.parts import Parts
from tests.support.app import Visitor, until
from tests.support.released import released_data, released_firmware

pytestmark = pytest.mark.chip

PATIENCE_SECONDS = 600


def test_a_released_board_is_updated_synced_and_then_followed(start_chip):
    bench = start_chip(released_firmware() | released_data())
    with bench.serve() as url, Parts.running(url) as parts:
        app = Visitor(parts)
        until(lambda: "needs an update" in app.get("/table").text, PATIENCE_SECONDS)
        assert "Update the Rollbox" in app.get("/setup/upkeep").text

        app.post("/setup/upkeep", do="install")
        assert "is now installed" in until(lambda: parts.jobs.latest.result, PATIENCE_SECONDS)
        until(lambda: "Bob</bdi>" in app.get("/table").text, PATIENCE_SECONDS)
        assert "needs an update" not in app.get("/table").text
        assert "12 games" in app.get("/scorebook/games").text
