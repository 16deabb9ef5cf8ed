"""`rollbox config`, `players` and `rules` against the firmware."""

import pytest

from rollbox.analysis.solver.tables import build_table
from rollbox.device import discovery
from rollbox.device.transport import DeviceError
from rollbox.scorebook.store import named_sets
from rollbox_core.games import preset
from rollbox_core.settings import CHOICES, DEFAULTS
from tests.support.link import Wiretap

on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)
OURS = 'name = "Ours"\nthree_ones = 700\ntarget = 10,000\n'


@pytest.fixture
def cable(bench, monkeypatch):
    return Wiretap(bench).plug_in(monkeypatch)


@pytest.fixture
def no_device(monkeypatch):
    monkeypatch.setattr(discovery, "pico_ports", list)


@pytest.fixture
def rules_file(tmp_path):
    def write(text):
        path = tmp_path / "rules.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def stored_tables(bench):
    return [path.read_bytes() for path in bench.flash.glob("files/data/table-*")]


# config


def test_every_setting_can_be_changed_and_is_kept(cable, rollbox):
    assert rollbox("config", "--json").json == DEFAULTS
    changes = {key: choices[-1] for key, choices in CHOICES.items()} | {"pin_piezo": 28}
    assert rollbox("config", *(f"{key}={value}" for key, value in changes.items())).code == 0
    cable.bench.unplug()
    assert rollbox("config", "--json").json == DEFAULTS | changes


@on_cpython
def test_settings_may_be_typed_loosely(cable, rollbox):
    settings = rollbox("config", "Mute=ON", "speed=off", "pin-roll= GP16", "--json").json
    assert (settings["mute"], settings["speed"], settings["pin_roll"]) == (True, "off", 16)
    assert "GP16 is physical pin 21" in rollbox("config").out


@pytest.mark.parametrize(
    ("assignments", "message"),
    [
        (["mute"], "not KEY=VALUE"),
        (["brigthness=2"], "did you mean 'brightness'"),
        (["brightness=9"], "use one of 1, 2, 3, 4, 5"),
        (["pin_roll=left"], "give a GPIO number"),
        (["mute=on", "mute=off"], "given twice"),
    ],
)
def test_a_mistyped_setting_is_refused_with_no_device(no_device, rollbox, assignments, message):
    assert message in rollbox("config", *assignments).error


@on_cpython
def test_impossible_pins_are_refused_by_the_host_and_by_the_device(cable, rollbox):
    for key, gpio, message in (
        ("pin_roll", 25, "cannot be on GP25"),
        ("pin_roll", 13, "cannot share GP13"),
        ("pin_sda", 2, "not an I2C pair"),
    ):
        assert message in rollbox("config", "mute=on", f"{key}={gpio}").error
        assert "config.set" not in cable.commands
        with pytest.raises(DeviceError, match=message):
            cable.bench.client.request("config.set", changes={"mute": True, key: gpio})
    assert rollbox("config", "--json").json == DEFAULTS


def test_wrong_pins_can_be_undone_over_usb(cable, rollbox):
    bench = cable.bench
    picture = bench.pixels()
    assert rollbox("config", "pin_sda=0", "pin_scl=1", "pin_roll=13", "pin_next=15").code == 0
    bench.unplug()
    assert not bench.panel.on
    assert rollbox("config", "--reset", "--json").json == DEFAULTS
    bench.wait(2000)
    assert bench.pixels() == picture


# players


def test_names_are_kept_as_typed(cable, rollbox):
    names = ["José", "=1+1", '<b>"x\\', "🎲 Lucky"]
    assert rollbox("players", "add", " Jose\u0301 ", *names[1:]).out.splitlines() == names
    cable.bench.unplug()
    assert rollbox("players", "--json").json == {"players": names}
    assert rollbox("players", "remove", "JOSÉ", "=1+1").code == 0
    assert rollbox("players", "list").out.splitlines() == names[2:]


@on_cpython
def test_a_bad_name_changes_nothing(cable, rollbox):
    assert "roster is empty" in rollbox("players").err
    assert "holds none" in rollbox("players", "remove", "Ann").error
    rollbox("players", "add", "Zoë")
    for arguments, message in (
        (["add", "Ann", "ZOË"], "'Zoë' is already on the roster"),
        (["add", "Ann", "ann"], "twice"),
        (["add", "Bartholomew III"], "12 characters at most"),
        (["add", " "], "empty"),
        (["add", "Jos\udce9"], "not valid text"),
        (["add", *(f"P{n}" for n in range(30))], "the limit is 30"),
        (["remove", "Zoë", "Zoe"], "did you mean 'Zoë'"),
    ):
        assert message in rollbox("players", *arguments).error
    assert rollbox("players").out == "Zoë\n"


def test_the_device_checks_names_too(bench):
    for names in (["Ann", "ann"], ["x" * 13], ["a\nb"], [7]):
        with pytest.raises(DeviceError) as raised:
            bench.client.request("players.add", names=names)
        assert raised.value.code == "refused"
    assert bench.client.request("players.list") == {"players": []}


def test_a_port_given_before_the_verb_is_not_dropped_in_silence(rollbox, monkeypatch):
    monkeypatch.setenv("ROLLBOX_PORT", "usual")
    assert "cannot open usual" in rollbox("players", "add", "Ann").error
    misplaced = rollbox("players", "--port", "other", "add", "Ann")
    assert (misplaced.code, "Put the options after 'add'" in misplaced.err) == (2, True)


# rules


def test_presets_and_files_need_no_device(no_device, rollbox, rules_file):
    assert len(rollbox("rules", "list", "--json").json) == 6
    assert rollbox("rules", "show", "farkle", "--json").json["values"] == preset("farkle").values
    shown = rollbox("rules", "show", rules_file(OURS)).out
    assert "three_ones = 700\n" in shown
    assert rollbox("rules", "show", rules_file(shown)).out == shown
    assert "did you mean 'farkle'" in rollbox("rules", "show", "farkel").error
    assert "name of its own" in rollbox("rules", "push", "classic").error
    assert "did you mean 'target'" in rollbox("rules", "push", rules_file("targt = 50")).error


@on_cpython
def test_a_pushed_set_is_listed_shown_replaced_and_removed(cable, rollbox, rules_file):
    assert rollbox("rules", "push", rules_file(OURS)).err == "Saved 'Ours' on the device.\n"
    cable.bench.unplug()
    assert "classic with target 10000, three_ones 700" in rollbox("rules", "list").out
    rollbox("rules", "push", rules_file('name = "Ours"\nbase = "drop-dead"\nrounds = 3'))
    assert rollbox("rules", "show", "ours", "--json").json["values"] == {"rounds": 3}
    assert "cannot be removed" in rollbox("rules", "remove", "classic").error
    assert "did you mean 'Ours'" in rollbox("rules", "remove", "Our").error
    assert rollbox("rules", "remove", "OURS").code == 0
    assert cable.bench.client.rule_sets() == []


@on_cpython
def test_a_set_named_like_a_preset_is_itself(cable, rollbox, rules_file):
    def target_of(name):
        return rollbox("rules", "show", name, "--json").json["values"]["target"]

    assert target_of("Six dice") == 5000
    rollbox("rules", "push", rules_file('name = "Six dice"\ntarget = 750'))
    assert (target_of("Six dice"), target_of("six-dice")) == (750, 5000)


@on_cpython
def test_the_solvers_table_goes_with_the_set(cable, rollbox, rules_file):
    rollbox("rules", "push", rules_file(OURS))
    (stored,) = stored_tables(cable.bench)
    assert build_table(preset("classic").changed({"three_ones": 700})) in stored


@on_cpython
def test_a_pushed_set_is_then_known_by_name_without_the_device(cable, rollbox, rules_file):
    rollbox("rules", "push", rules_file("name = 'Ours'\ntarget = 750"))
    assert named_sets()["Ours"]["target"] == 750


@on_cpython
def test_a_ninth_set_is_refused(cable, rollbox, rules_file):
    outcomes = [rollbox("rules", "push", rules_file(f"name = 'Set {n}'")) for n in range(9)]
    assert "already holds 8 rule sets" in outcomes[-1].error
    assert len(cable.bench.client.rule_sets()) == 8


def test_the_device_checks_a_set_and_its_table_too(bench):
    good = preset("classic").changed({"three_ones": 700}, "Ours")
    table = build_table(good)
    impossible = good.changed({})
    impossible.values["target"] = 75
    for rules, sent, message in (
        (impossible, b"", "target cannot be 75"),
        (good, build_table(preset("classic")), "does not fit"),
        (good, table[:-1], "does not fit"),
        (good, table + b"p12+3 x\n", "does not fit"),
        (good, table.replace(b"\ng 67 ", b"\ng "), "does not fit"),
        (good, table * 20, "bytes at most"),
    ):
        with pytest.raises(DeviceError, match=message):
            bench.client.save_rule_set(rules, sent)
    assert bench.client.rule_sets() == []
