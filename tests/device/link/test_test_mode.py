import pytest

from rollbox.backup.transfer import take_backup
from rollbox.base.errors import RollboxError
from rollbox.device.testmode import TestMode, test_mode
from rollbox.device.transport import DeviceError
from tests.support.link import Wiretap, finish_game, say_yes

QUIET_MS = 31_000


def throw(device):
    device.tap("roll")
    device.wait(2000)
    return device.screen()


def users_files(bench):
    bench.wait(1000)  # for housekeeping that was due anyway
    return {path: path.read_bytes() for path in bench.flash.glob("files/**/*") if path.is_file()}


def test_scripted_dice_are_thrown_in_order_and_then_the_real_ones(bench):
    with test_mode(bench.client) as device:
        assert device.screen()[0] == "TEST"
        assert device.load_dice(6, 6, 6, 6, 6, 1, 3, 4, 6, 6) == 10
        assert any("30" in line for line in throw(device))
        second = throw(device)
        assert any("50" in line for line in second)
        assert device.load_dice() == 0
        assert throw(device) != second
    assert "TEST" not in bench.screen()


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_the_users_files_are_byte_identical_afterwards(bench):
    finish_game(bench)
    before = users_files(bench)
    with test_mode(bench.client) as device:
        device.load_dice(2, 2, 2, 5, 5)
        throw(device)
        bench.client.request("config.set", changes={"mute": True})
        bench.client.request("players.add", names=["Ann"])
        assert bench.client.request("archive.summary")["games"] == 1
        assert users_files(bench) != before
    assert users_files(bench) == before


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_the_game_comes_back_if_scratch_storage_cannot_be_opened(bench):
    screen = bench.screen()
    (bench.flash / "files" / "scratch.ready").mkdir()
    (bench.flash / "files" / "scratch.ready" / "format").write_bytes(b"9\n")
    with pytest.raises(DeviceError, match="newer firmware"):
        bench.client.request("test.begin")
    assert not bench.client.hello().testing
    assert bench.screen() == screen


@pytest.mark.parametrize("ending", ["quiet", "reset", "power cut"])
def test_it_ends_by_itself_and_a_button_left_down_throws_nothing(bench, ending):
    screen = bench.screen()
    before = take_backup(bench.client, lambda *_: None).parts
    bench.client.request("test.begin")
    device = TestMode(bench.client)
    device.load_dice(*[6] * 10)
    throw(device)
    device.press("roll")
    {"quiet": lambda: bench.wait(QUIET_MS), "reset": device.reset, "power cut": bench.unplug}[
        ending
    ]()
    bench.wait(2000)
    assert not bench.client.hello().testing
    assert bench.screen() == screen
    assert take_backup(bench.client, lambda *_: None).parts == before


def test_scratch_storage_outlives_a_reset_only_when_asked(bench):
    def roster():
        return bench.client.request("players.list")["players"]

    for keep, expected in ((True, ["Ann"]), (False, [])):
        with test_mode(bench.client) as device:
            bench.client.request("players.add", names=["Ann"])
            device.reset()
        with test_mode(bench.client, keep=keep):
            assert roster() == expected
    assert bench.resets == 2


def test_it_works_on_the_users_wiring(make_bench):
    bench = make_bench()
    bench.pins.update(sda=2, scl=3)
    bench.power_on()
    bench.client.request("config.set", changes={"pin_sda": 2, "pin_scl": 3, "speed": "slow"})
    with test_mode(bench.client):
        settings = bench.client.request("config.get")["settings"]
    assert (settings["pin_sda"], settings["speed"]) == (2, "normal")


def test_an_injected_press_cannot_agree_to_a_real_erase(bench):
    finish_game(bench)
    bench.client.request("replace.ask", action="erase")
    with test_mode(bench.client) as device:
        bench.client.request("replace.ask", action="erase")
        say_yes(device)
        assert bench.client.request("replace.answer")["answer"] is True
    with pytest.raises(DeviceError, match="nobody has agreed"):
        bench.client.request("replace.erase")
    assert bench.client.request("archive.summary")["games"] == 1


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_bad_scripts_are_refused(bench):
    with test_mode(bench.client) as device:
        for mistake, message in (
            (lambda: device.load_dice(1, 7), "faces 1 to 6"),
            (lambda: device.load_dice(*[1] * 1001), "at most 1000"),
            (lambda: device.tap("jump"), "the buttons are"),
            (lambda: device.wait(60_000), "from 0 to 20000"),
            (lambda: device.wait_for("Jackpot", ms=200), "never showed 'Jackpot'"),
        ):
            with pytest.raises(RollboxError, match=message):
                mistake()
        assert device.load_dice() == 0


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_scripted_games_left_by_a_killed_test_are_never_synced(bench, rollbox, monkeypatch):
    bench.client.request("test.begin")
    device = TestMode(bench.client)
    device.load_dice(2, 2, 2, 5, 5)
    throw(device)
    assert bench.client.request("archive.summary")["games"] == 1
    Wiretap(bench).plug_in(monkeypatch)
    assert rollbox("sync", "--json").json["new_games"] == 0


def test_a_test_card_gives_way_to_the_next_and_to_a_question(bench):
    with test_mode(bench.client) as session:
        screen = session.screen()
        for line in ("One", "Two"):
            bench.client.request("selftest.card", lines=[line])
        bench.client.ask_consent("erase")
        session.tap("roll")
        assert session.screen() == screen
