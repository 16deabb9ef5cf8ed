"""A backup, a restore and an erase at the busiest table, within a Pico W's heap."""

import pytest

from rig import histories
from rig.chip import IMAGE, chip_with
from rollbox.backup.check import check_parts
from rollbox.backup.transfer import restore_with_consent, take_backup
from rollbox.device.consent import consent
from rollbox.virtual.chip import parts
from rollbox.virtual.chip.engine import PICO_W_HEAP
from tests.chip.test_screens import MOST_STACK_BYTES

pytestmark = pytest.mark.chip


@pytest.mark.skipif(not parts.image(IMAGE).path.exists(), reason="the Pico W's image is not cached")
def test_a_backup_is_restored_over_a_game_in_play_and_then_erased():
    files = histories.with_advice(histories.busiest_table(house_rules=True))
    with chip_with(files, heap_bytes=PICO_W_HEAP) as chip:
        chip.wait_until_idle()
        screen, players = chip.screen(), chip.client.players()
        backup = take_backup(chip.client, lambda done, total: None)
        chip.client.remove_players(players[:1])
        chip.tap("bank")
        assert chip.screen() != screen

        say_yes = lambda client: chip.hold("roll", 600)  # noqa: E731
        restore_with_consent(chip.client, backup, check_parts(backup.parts), say_yes)
        chip.wait_until_idle()
        assert chip.screen()[:3] == screen[:3]
        assert chip.client.players() == players

        assert chip.client.archive_summary().games
        with consent(chip.client, "erase", say_yes):
            chip.client.erase()
        assert (chip.client.archive_summary().games, chip.client.crashes()) == (0, [])
        assert chip.core.stack_bytes <= MOST_STACK_BYTES
