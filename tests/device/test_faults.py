"""Faults are planted by a main.py that runs a line before it starts the real firmware."""

from tests.support.player import Player
from tests.support.scenes import check_picture

PLANT = """
from rollbox_device.play.drop_dead.screen import DropDeadScreen
from rollbox_device.start import run
from rollbox_device.storage import Store
from rollbox_device.ui.canvas import Canvas

def broken(self, *arguments):
    raise ValueError("planted")

{line}
run()
"""


def start_broken(make_bench, tmp_path, line):
    main = tmp_path / "broken_main.py"
    main.write_text(PLANT.format(line=line))
    bench = make_bench(main=main)
    bench.power_on()
    return Player(bench)


def crashes(player):
    return player.bench.client.request("crashes.list")["crashes"]


def test_a_crash_is_logged_and_the_game_resumes(make_bench, tmp_path):
    player = start_broken(make_bench, tmp_path, "DropDeadScreen.landed = broken")
    player.throw()
    player.sees("Dice: ")
    (crash,) = crashes(player)
    assert "ValueError: planted" in crash


def test_every_restart_is_logged_even_the_same_one_with_the_store_out_of_action(
    make_bench, tmp_path
):
    line = (
        "def short(self, *arguments):\n"
        "    self.context.store.log.folder.refusal = 'short of memory'\n"
        "    raise MemoryError\n"
        "DropDeadScreen.landed = short"
    )
    player = start_broken(make_bench, tmp_path, line)
    for _ in range(2):
        player.bench.wait(6000)
        player.throw()
    assert [crash.splitlines()[-1] for crash in crashes(player)] == ["Restart 1", "Restart 2"]


def test_damage_to_the_journal_is_told_on_the_screen(make_bench, tmp_path):
    spoil = (
        "from rollbox_core import moves\n"
        "Store('data', lambda: None).play(moves.throw((1, 3, 4, 6, 6)))\n"
        "with open('data/journal/1', 'r+b') as file: file.seek(2); file.write(b'\\xff')"
    )
    player = start_broken(make_bench, tmp_path, spoil)
    player.sees("Damaged memory", "mended")
    check_picture(player.bench.image(), "damage-mended", tmp_path)
    player.tap()
    player.sees("Dice: 1 3 4 6 6")


def test_a_screen_that_always_crashes_is_no_boot_loop_and_no_dead_end(make_bench, tmp_path):
    player = start_broken(make_bench, tmp_path, "Canvas.die = broken")
    for _ in range(5):
        player.sees("Something went wrong")
        player.tap()
        player.bench.wait(300)
    check_picture(player.bench.image(), "trouble", tmp_path)
    assert "planted" in crashes(player)[0]
    assert player.bench.resets == 0
    player.hold_for("New game")
    player.choose("Game", "Start")
    player.sees("Needs 350 to open")


def test_low_space_shows_a_warning_and_play_goes_on(make_bench, tmp_path):
    player = start_broken(make_bench, tmp_path, "Store.space_low = True")
    for _ in range(20):
        player.bench.wait(100)
        if all(player.bench.pixels()[0]):  # the badge blinks
            break
    player.bench.wait(30)
    assert all(player.bench.pixels()[0])
    check_picture(player.bench.image(), "memory-low", tmp_path)
    player.throw()
    player.sees("Memory low: sync soon", "Dice: ")


def test_data_from_a_newer_release_is_explained_and_nothing_is_thrown(make_bench, tmp_path):
    newer = "import os\nos.mkdir('data')\nwith open('data/format', 'w') as file: file.write('9')"
    player = start_broken(make_bench, tmp_path, newer)
    check_picture(player.bench.image(), "cannot-save", tmp_path)
    player.tap()
    player.throw()
    player.sees("newer firmware")
    player.tap()
    player.sees("Ready")
