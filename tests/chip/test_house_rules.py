"""A family's own rules at the busiest table, within a Pico W's heap."""

import pytest

from rig import histories
from rig.chip import IMAGE, chip_with
from rig.tour import send_advice, tour
from rollbox.virtual.chip import parts
from rollbox.virtual.chip.engine import PICO_W_HEAP
from tests.chip.test_screens import MOST_STACK_BYTES

pytestmark = pytest.mark.chip


@pytest.mark.skipif(not parts.image(IMAGE).path.exists(), reason="the Pico W's image is not cached")
def test_a_large_advice_table_arrives_on_the_largest_screens_and_the_coach_uses_it():
    with chip_with(histories.busiest_table(house_rules=True), heap_bytes=PICO_W_HEAP) as chip:
        chip.wait_until_idle()
        assert "Coach: needs a sync" in chip.screen()
        send_advice(chip)
        assert any(line.startswith("Best: ") for line in chip.screen())
        tour(chip, send_advice)
        assert chip.client.crashes() == []
        assert chip.core.stack_bytes <= MOST_STACK_BYTES
