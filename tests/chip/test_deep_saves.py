"""The saves that nest deepest: those of a game whose moves are on flash, from behind questions."""

import pytest

from rollbox.install.slot import installed_files
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_device.storage import Store
from tests.chip.test_screens import MOST_STACK_BYTES
from tests.support.player import Player

pytestmark = pytest.mark.chip


def a_long_game(folder):
    store = Store(str(folder / "data"), lambda: None)
    rules = preset("classic").changed({"target": 1_000_000, "opening": 0})
    store.start(Setup(rules, ["Ann", "Player 2"], real_dice=True))
    store.rewrite([moves.points(50)] * 200)
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_they_fit_the_stack(start_chip, tmp_path):
    bench = start_chip(installed_files() | a_long_game(tmp_path))
    player = Player(bench)

    def leads_to(words):
        player.wait_for(words)
        print(words, bench.engine.stack_bytes)
        assert bench.client.crashes() == []
        assert bench.engine.stack_bytes <= MOST_STACK_BYTES  # which a power cut starts afresh

    player.menu("Correct an entry", "200. Player 2", "Take it out", "Save")
    leads_to("Player 2  4950")
    player.menu("Correct an entry", "199. Ann", "Change it")
    player.key_in(500)
    bench.wait(2000)
    bench.unplug()
    leads_to("+500")
    player.tap("bank")
    leads_to("Ann  5450")
    bench.unplug()
    player.menu("Change the target", "Another number")
    player.type_name("900000")
    leads_to("895050 to go")
    player.menu("Players", "Player 2", "Give a name")
    player.type_name("Cy")
    leads_to("Cy")
    bench.unplug()
    player.menu("Play Drop Dead", "1 player")
    leads_to("Ready")
    player.menu("New game", "Game", "Start", "Yes", "Yes")
    leads_to("900000 to go")
    assert bench.client.archive_summary().games == 1
