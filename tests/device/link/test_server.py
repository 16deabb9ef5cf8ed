"""The firmware's end of the cable, against hosts that misbehave."""

import os
import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

from rollbox.analysis.solver.tables import build_table
from rollbox.device.transport import DeviceError
from rollbox_core import __version__, wire
from rollbox_core.five_thousand_keys import RUN_KEYS
from rollbox_core.games import preset
from rollbox_device.link import GROUPS
from tests.support.link import finish_game

FUZZ_ROUNDS = int(os.environ.get("ROLLBOX_FUZZ_ROUNDS", "250"))
QUIET_MS = 31_000


def line_for(command, request_id=b"00000001", **arguments):
    return wire.encode(wire.REQUEST, request_id, {"command": command, **arguments})


def output_after(bench, data, ms=200):
    bench.serial.reset_input_buffer()
    bench.serial.write(data)
    bench.wait(ms)
    return bench.serial.read(bench.serial.in_waiting)


def crashes(bench):
    return bench.client.request("crashes.list")["crashes"]


def test_hello_says_who_it_is(bench):
    hello = bench.client.hello()
    assert (hello.api, hello.version, hello.testing) == (wire.API_LEVEL, __version__, False)
    assert len(bytes.fromhex(hello.id)) == 8
    assert "RP2040" in hello.machine
    assert hello.micropython.count(".") == 2


def test_any_bytes_and_lengths_come_back_whole(bench):
    for size in (0, 1, 63, 64, 65, 128, 512, wire.REQUEST_DATA):
        data = (bytes(range(256)) * 4)[:size]
        assert bench.client.request("test.echo", data=data) == {"data": data}


def test_noise_gets_no_answer_and_costs_no_later_request(bench):
    reply = output_after(bench, line_for("hello"))
    noises = {
        "its own output, echoed": reply,
        "a modem's commands": b"AT\rAT+CGMI\r\n~\x00x\xf0~",
        "half a line": line_for("hello", b"00000002")[:30],
        "an endless line": wire.REQUEST + b"A" * 8000,
        "empty lines": b"\n" * 2000,
        "every byte but Ctrl-C": bytes(range(256)).replace(b"\x03", b"") * 4,
    }
    for name, noise in noises.items():
        assert output_after(bench, noise, ms=2000) == b"", name
        assert wire.REPLY in output_after(bench, line_for("hello")), name
    assert crashes(bench) == []


def test_a_retry_is_answered_again_but_not_done_again(bench):
    line = line_for("players.add", names=["Ann"])
    first = output_after(bench, line, ms=500)
    assert output_after(bench, line) == first
    assert wire.decode(first.rstrip()) == (b"00000001", {"players": ["Ann"]})


def press_shows_at_once(bench):
    before = bench.pixels()
    bench.press("roll")
    bench.wait(40)
    return bench.pixels() != before


def test_a_flood_does_not_delay_a_press(bench):
    bench.serial.write(b"#?A" * 3000 + line_for("hello"))
    bench.wait(20)
    assert press_shows_at_once(bench)
    assert bench.serial.in_waiting == 0, "the flood was over too soon to show anything"


def test_a_host_that_stops_reading_does_not_delay_a_press(bench):
    bench.client.request("test.echo", data=b"")
    bench.host_reading = False
    bench.serial.write(line_for("test.echo", data=bytes(500)))
    bench.wait(200)  # into the half second for which a write that did not fit would stall
    assert press_shows_at_once(bench)
    bench.host_reading = True
    assert bench.client.request("test.echo", data=b"back") == {"data": b"back"}


def test_ctrl_c_reaches_the_repl_from_behind_a_flood(bench):
    assert b">>>" in output_after(bench, b"x" * 5000 + b"\x03", ms=2000)


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_ctrl_c_during_a_flash_write_is_held_back_but_not_lost(bench):
    bench.serial.write(line_for("config.set", changes={"mute": True}))
    image = bench.flash / "littlefs.bin"
    before = image.read_bytes()
    while image.read_bytes() == before:
        bench.wait(0.2)
    assert b">>>" in output_after(bench, b"\x03", ms=2000)


def test_the_normal_protocol_cannot_press_or_throw(bench):
    before = bench.screen()
    for command, arguments in {
        "test.button": {"button": "roll", "down": True},
        "test.hold": {"button": "roll", "ms": 60},
        "test.dice": {"data": b"\x06" * 5},
        "test.reset": {},
    }.items():
        with pytest.raises(DeviceError, match="not in test mode"):
            bench.client.request(command, **arguments)
    assert bench.screen() == before


@pytest.mark.parametrize("command", ["", "nope", "config", "config.nope", "server.Link", "os.x"])
@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_an_unknown_request_is_named_as_such(bench, command):
    with pytest.raises(DeviceError) as raised:
        bench.client.request(command)
    assert raised.value.code == "unknown"


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_an_abandoned_session_and_its_handlers_leave_the_heap(bench):
    def used():
        return bench.client.request("selftest.heap")["used"]

    # The names in a module stay for ever, so the first round only sets the level to return to.
    levels = []
    for _ in range(2):
        bench.client.request("test.begin")
        during = used()
        bench.wait(QUIET_MS)
        levels.append(used())
    assert during - levels[1] > 8000  # the scratch store, and the code of test mode
    assert levels[1] - levels[0] < 1000


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_a_table_on_its_way_takes_no_heap(bench):
    levels = []
    for offset in range(0, 6000, 500):
        bench.client.request("rules.table", size=6000, offset=offset, data=bytes(500))
        levels.append(bench.client.request("selftest.heap")["used"])
    assert levels[-1] - levels[0] < 1000


def test_a_table_with_a_piece_missing_is_refused_and_a_new_start_mends_that(bench):
    rules = preset("classic").changed({"three_ones": 700}, "Ours")
    send = partial(bench.client.request, "rules.table", size=1500, data=bytes(500))
    send(offset=0)
    with pytest.raises(DeviceError, match="part of the advice table is missing"):
        send(offset=1000)
    with pytest.raises(DeviceError, match="part of the advice table is missing"):
        bench.client.request("rules.save", game="5000", name="Ours", values={}, table=1500)
    bench.client.save_rule_set(rules, build_table(rules))
    assert (bench.client.rule_sets(), bench.client.sets_lacking_tables()) == ([rules], [])


def test_the_manual_lists_every_request():
    root = Path(__file__).parents[3]
    manual = (root / "docs" / "internals" / "protocol.md").read_text(encoding="utf-8")
    served = set()
    for group, module in [
        *zip(GROUPS, GROUPS, strict=True),
        ("selftest", "trials"),
        ("rules", "uploads"),
    ]:
        source = (root / "firmware" / "rollbox_device" / "link" / f"{module}.py").read_text("utf-8")
        verbs = re.findall(r"^def on_(\w+)", source, re.MULTILINE)
        served |= {f"{group}.{verb}" for verb in verbs}
    assert set(re.findall(r"^\| `(\w+\.\w+)`", manual, re.MULTILINE)) == served


ARGUMENTS = {
    "archive.clock": {"time": 1_700_000_000},
    "archive.read": {"epoch": None, "position": 0, "count": 100},
    "archive.acknowledge": {"epoch": None, "end": 0, "games": 0},
    "backup.parts": {"first": 0},
    "backup.read": {"stamp": 0, "part": "games-0", "offset": 0, "count": 100},
    "config.set": {"changes": {"mute": True}},
    "players.add": {"names": ["Ann"]},
    "players.remove": {"names": ["Ann"]},
    "replace.ask": {"action": "erase"},
    "replace.erase": {},
    "replace.begin": {"size": 10},
    "replace.write": {"part": "format", "offset": 0, "data": b"1\n"},
    "replace.commit": {},
    "rules.table": {"size": 8, "offset": 0, "data": b"advice 1"},
    "rules.save": {"game": "drop-dead", "name": "Ours", "values": {"rounds": 2}, "table": 0},
    "rules.remove": {"name": "Ours"},
    "rules.list": {"index": 0},
    "rules.lacking": {"index": 0},
    "rules.advise": {"game": "5000", "name": "Ours", "values": {"full_house": 50}, "table": 0},
    "archive.sittings": {"offset": 0},
    "archive.ages": {"offset": 0},
    "test.echo": {"data": b""},
}
ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 3000, 2**31, 2**32 - 1, 2**70, 0.5, 1e300),
    *("", "x" * 300, "../main.py", "games-", "games-99999999999", "Zoë 🎲", "\0", "5000"),
    *([], [[]], [None], [7, "a"], {}, {"rounds": []}, {"mute": 1}, {"pin_sda": {}}, {"": ""}),
]


def test_eight_sets_that_change_every_rule_can_be_listed(bench):
    changes = {key.name: 100_000 for key in RUN_KEYS} | {"full_house": 1500, "piggyback": True}
    saved = [preset("farkle").changed(changes, f"House no {number}") for number in range(8)]
    for rules in saved:
        bench.client.save_rule_set(rules, b"")
    assert bench.client.rule_sets() == saved
    assert bench.client.sets_lacking_tables() == saved[:1]
    with pytest.raises(DeviceError, match="too much for one reply"):
        bench.client.request("rules.list")


@pytest.mark.parametrize("command", ["rules.list", "rules.lacking"])
def test_with_no_index_every_set_is_listed(bench, command):
    for number in range(1, 4):
        rules = preset("classic").changed({"three_ones": 100 * number}, f"House {number}")
        bench.client.save_rule_set(rules, b"")
    listed = bench.client.request(command)["sets"]
    assert [each["name"] for each in listed] == ["House 1", "House 2", "House 3"]


def test_fuzzed_requests_are_answered_or_refused_and_lose_no_game(bench):
    finish_game(bench)
    summary = bench.client.request("archive.summary")
    chance, answered = Random(7), 0
    for _ in range(FUZZ_ROUNDS):
        command = chance.choice(list(ARGUMENTS))
        arguments = dict(ARGUMENTS[command])
        if "epoch" in arguments:
            arguments["epoch"] = summary["epoch"]
        for name in list(arguments):
            if chance.random() < 0.1:
                del arguments[name]
            elif chance.random() < 0.4:
                odd = chance.randbytes(20) if name == "data" else chance.choice(ODD_VALUES)
                arguments[name] = odd
        damaged = bytearray(line_for(command, **arguments))
        damaged[chance.randrange(40) : chance.randrange(40, 60)] = b"#?\n\xff"[
            chance.randrange(4) :
        ]
        bench.serial.write(damaged)
        try:
            bench.client.request(command, **arguments)
            answered += 1
        except DeviceError as error:
            assert error.code == "refused", (command, arguments, str(error))
    assert FUZZ_ROUNDS / 10 < answered < FUZZ_ROUNDS * 0.9
    assert crashes(bench) == []
    bench.unplug()
    assert bench.client.request("archive.summary") == summary
