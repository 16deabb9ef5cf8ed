"""Whatever a host left open ends when it has gone, although another keeps asking."""

import pytest

from rollbox.device.client import Client
from rollbox.device.transport import DeviceError
from rollbox_core.layout import FORMAT
from tests.support.link import say_yes


@pytest.fixture
def gone(bench):
    """The host that will go. `bench.client` is the one that stays."""
    return Client(bench.serial)


def poll(bench, client):
    for _ in range(8):
        client.hello()
        client.archive_summary()
        client.rule_sets()
        bench.wait(4000)


def shows(bench, words):
    return any(words in line for line in bench.screen())


def begin_a_restore(bench, client):
    client.ask_consent("restore", format=FORMAT)
    say_yes(bench)
    client.begin_restore(100)
    client.write_restore("format", 0, b"3\n")
    assert shows(bench, "One moment")


def test_a_question_lasts_while_its_answer_is_awaited_and_no_longer(bench, gone):
    gone.ask_consent("erase")
    for _ in range(3):
        bench.wait(20_000)
        assert gone.consent_given() is None
    poll(bench, bench.client)
    assert shows(bench, "Ready")


def test_a_restore_gives_way_to_the_game(bench, gone):
    begin_a_restore(bench, gone)
    poll(bench, bench.client)
    assert shows(bench, "Ready")
    with pytest.raises(DeviceError, match="nobody has agreed"):
        gone.commit_restore()


def test_a_restore_that_is_tried_again_at_once_asks_again(bench, gone):
    begin_a_restore(bench, gone)
    bench.client.ask_consent("restore", format=FORMAT)
    bench.wait(1000)
    assert shows(bench, "Restore a backup?")
    bench.tap()
    assert shows(bench, "Ready")


def test_half_a_table_is_dropped(bench, gone):
    gone.request("rules.table", size=6, offset=0, data=b"adv")
    poll(bench, bench.client)
    with pytest.raises(DeviceError, match="missing"):
        gone.request("rules.table", size=6, offset=3, data=b"ice")


def test_test_mode_lasts_while_its_own_host_asks_anything(bench, gone):
    gone.request("test.begin", within=10)
    poll(bench, gone)
    assert gone.hello().testing
    poll(bench, bench.client)
    assert not gone.hello().testing
