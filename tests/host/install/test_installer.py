"""The installer's decisions about the firmware. tests/chip has the rest."""

import pytest

from rollbox.base.errors import RollboxError
from rollbox.install import firmware, installer, slot
from rollbox_core import __version__
from tests.support.folder_board import NEW, OLD
from tests.support.ports import attach


def test_a_first_installation_then_nothing_to_do(board, rollbox):
    assert rollbox("install", "--port", "A", "--json").json["changed"] is True
    assert board.files() == slot.installed_files()
    again = rollbox("install", "--port", "A")
    assert (again.code, again.out) == (0, "") and again.err.startswith("Nothing to do")
    assert board.files() == slot.installed_files()
    assert board.restarts == 2


def test_a_damaged_slot_is_repaired(board):
    board.put(slot.installed_files() | {"slot_a/code.bin": NEW["code.bin"][:-1] + b"!"})
    assert installer.install("A", None).changed
    assert board.firmware() == NEW


@pytest.mark.parametrize("before", [OLD, b"blink()"], ids=["update", "stranger"])
def test_stopped_after_any_step_it_leaves_the_old_or_the_new(board, before):
    board.put_old_rollbox()
    if before != OLD:
        board.put({"main.py": before})
    for steps in range(30):
        board.scripts_left = steps
        try:
            installer.install("A", lambda question: "yes")
            break
        except RollboxError as error:
            assert "then install again" in str(error)
            assert board.firmware() in (before, NEW)
    assert steps > 8
    assert board.firmware() == NEW
    assert {} in (board.files("slot_a"), board.files("slot_b"))
    assert board.files("data") == {"log": b"scores"}
    backups = [content for name, content in board.files().items() if "backup" in name]
    assert backups == ([] if before == OLD else [before])


def test_firmware_that_does_not_start_is_rolled_back(board):
    board.put_old_rollbox()
    board.starts = lambda firmware: firmware == OLD
    with pytest.raises(RollboxError, match="the old one is running again"):
        installer.install("A", None)
    assert board.firmware() == OLD


@pytest.mark.parametrize(("typed", "replaced"), [("y\n", True), ("\n", False), ("", False)])
def test_a_strangers_main_is_replaced_only_on_a_yes(board, rollbox, typing, typed, replaced):
    board.put({"main.py": b"blink()", "main.py.backup": b"older"})
    typing(typed)
    outcome = rollbox("install", "--port", "A")
    assert "Keep it as main.py.backup2 and replace it?" in outcome.err
    assert outcome.code == (0 if replaced else 1)
    assert board.firmware() == (NEW if replaced else b"blink()")
    assert board.files().get("main.py.backup2") == (b"blink()" if replaced else None)
    assert board.files()["main.py.backup"] == b"older"
    assert board.restarts == 1


def test_with_nobody_to_ask_it_takes_yes(board, rollbox):
    board.put({"main.py": b"blink()"})
    assert "Add --yes" in rollbox("install", "--port", "A").error
    assert board.files() == {"main.py": b"blink()"}
    assert rollbox("install", "--port", "A", "--yes", "--json").json["backup"] == "main.py.backup"


@pytest.mark.parametrize(
    ("facts", "complaint"),
    [
        ({"machine": "Generic ESP32 module with ESP32"}, "module with ESP32) cannot"),
        ({"free_blocks": 10}, "too full: 4 KiB more are needed"),
        ({"free_blocks": 2**32 - 1}, "too full: 44 KiB more are needed"),
    ],
)
def test_an_unsuitable_board_is_left_as_it_was(board, rollbox, facts, complaint):
    vars(board).update(facts)
    assert complaint in rollbox("install", "--port", "A").error
    assert (board.files(), board.restarts) == ({}, 1)


@pytest.mark.parametrize(
    ("machine", "warned"),
    [
        ("Raspberry Pi Pico with RP2040", False),
        ("Raspberry Pi Pico W with RP2040", False),
        ("Raspberry Pi Pico2 with RP2350", False),
        ("Raspberry Pi Pico 2 W with RP2350", False),
        ("Waveshare RP2040-Zero with RP2040", True),
    ],
)
def test_other_boards_with_the_same_chips_get_a_warning(board, rollbox, machine, warned):
    board.machine = machine
    outcome = rollbox("install", "--port", "A")
    assert (outcome.code, "not a supported board" in outcome.err) == (0, warned)


@pytest.mark.parametrize(
    ("on_board", "warned"),
    [
        (b"1.100.0", True),
        (b"20.0.0", True),
        (__version__.encode(), False),
        (b"1.0.10", False),
        (b"\xff\x1b[2J", False),
        (None, False),
    ],
)
def test_a_downgrade_gets_a_warning(board, rollbox, on_board, warned):
    board.put_old_rollbox()
    board.put({"slot_b/version": b"30.0.0"} | ({"slot_a/version": on_board} if on_board else {}))
    outcome = rollbox("install", "--port", "A")
    assert (outcome.code, board.firmware()) == (0, NEW)
    assert ("downgrade" in outcome.err) == warned
    assert not warned or f"from Rollbox {on_board.decode()} to {__version__}" in outcome.err


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_firmware_that_first_replays_the_longest_game_is_waited_for(
    make_bench, tmp_path, monkeypatch
):
    slow = "import time\ntime.sleep_ms(12_000)\nfrom rollbox_device.start import run\nrun()"
    (tmp_path / "slow.py").write_text(slow)
    bench = make_bench(main=tmp_path / "slow.py")
    bench.power_on()
    attach(monkeypatch, A=bench.serial)
    assert firmware._start("A").version == __version__
