"""The free space of a Pico W's heap stays in pieces that can be used."""

import pytest

from rig import histories
from rig.chip import IMAGE, chip_with
from rig.tour import tour
from rollbox.device import testmode
from rollbox.device.diagnostics import Diagnostics
from rollbox.virtual.chip import parts
from rollbox.virtual.chip.engine import PICO_W_HEAP
from rollbox_core import wire

pytestmark = pytest.mark.chip


@pytest.mark.skipif(not parts.image(IMAGE).path.exists(), reason="the Pico W's image is not cached")
def test_a_request_just_after_the_coach_has_run_leaves_room_for_the_largest_reply():
    with chip_with(histories.busiest_table(), heap_bytes=PICO_W_HEAP) as chip:
        tour(chip)
        for _ in range(12):
            with testmode.test_mode(chip.client):
                pass  # ending it opens the game's screen afresh, which asks the coach
            assert Diagnostics(chip.client).heap(wire.MAX_REPLY).in_one_piece, chip.screen()
            chip.wait(900)
            chip.tap("roll")
            chip.wait(1500)
