"""What a sync does besides copying: it finds out times and sittings, and brings advice."""

import time
from datetime import datetime

import pytest

from rollbox.device.client import Client
from rollbox.device.transport import DeviceError
from rollbox_core import wire
from rollbox_core.games import preset
from tests.support.games import store, written
from tests.support.link import Wiretap, finish_game, solo_games, stocked_bench

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)

GRANS = preset("classic").changed({"three_pairs": 750, "dice": 6}, "Gran's")


@pytest.fixture
def device(bench, monkeypatch):
    Wiretap(bench).plug_in(monkeypatch)
    return bench


def switch_off_and_on(bench):
    bench.power_off()
    bench.power_on()


def played_at(game):
    return datetime.fromisoformat(game["played_at"]).timestamp()


def test_games_of_this_power_up_get_their_true_time_and_the_rest_their_sitting(device, rollbox):
    for games in (2, 1):
        for _ in range(games):
            finish_game(device)
        switch_off_and_on(device)
    ended = []
    for _ in range(2):
        finish_game(device)
        ended.append(device.now)
        device.wait(20_000)
    rollbox("sync")
    now, device_now = time.time(), device.now

    games = rollbox("export").json
    assert [game["sitting"][-2:] for game in games] == ["-1", "-1", "-3", "-4", "-4"]
    assert [game["played_at"] for game in games[:3]] == [None] * 3
    for game, end in zip(games[3:], ended, strict=True):
        # A game is filed as its last dice start to tumble, and the sync takes real time.
        assert played_at(game) == pytest.approx(now - (device_now - end) / 1000, abs=8)
    lines = [line.split() for line in rollbox("history").out.splitlines()[3:]]
    assert [(words[1], words[4]) for words in lines] == [("before", n) for n in "122"]


def test_a_game_played_after_a_sync_keeps_its_date_through_a_power_cut(device, rollbox):
    start = time.time()
    rollbox("sync")
    finish_game(device)
    switch_off_and_on(device)
    rollbox("sync")
    (game,) = rollbox("export").json
    assert start - 1 <= played_at(game) <= time.time()


def test_times_that_take_several_replies_are_read_whole(make_bench, tmp_path, monkeypatch, rollbox):
    pieces = "import rollbox_core.wire as w; w.REPLY_DATA = 5"
    bench = stocked_bench(make_bench, tmp_path, solo_games(1), prepare=pieces)
    monkeypatch.setattr(wire, "REPLY_DATA", 5)
    finish_game(bench)
    epoch = bench.client.archive_summary().epoch
    assert bench.client.sittings() == [(epoch, 1), (epoch, 2)]


def test_a_game_that_only_this_release_can_read_is_acknowledged(
    make_bench, tmp_path, monkeypatch, rollbox
):
    joined = "from rollbox_core import moves as m; store.play(m.join('Cy'), m.points(4), m.END)"
    bench = stocked_bench(make_bench, tmp_path, [], finish=joined)
    Wiretap(bench).plug_in(monkeypatch)
    assert rollbox("sync", "--json").json["new_games"] == 1
    assert bench.client.archive_summary().unsynced == 0


def test_sync_says_who_won_and_which_record_fell(make_bench, tmp_path, monkeypatch, rollbox):
    store(written("rules classic; players Ann, Bob; points 5000; points 400"))
    game = (
        "from rollbox_core import game, games, moves as m;"
        "store.start(game.Setup(games.preset('classic'), ['Bob', 'Ann'], (), True));"
        "store.play(m.points(2500), m.BUST, m.points(2800), m.points(500))"
    )
    Wiretap(stocked_bench(make_bench, tmp_path, [], finish=game)).plug_in(monkeypatch)
    assert rollbox("sync").out.splitlines()[:3] == [
        "1 new game.",
        "5000: Bob 5300 (won), Ann 500 [real dice]",
        "New record in 5000, classic! Highest total: Bob, 5,300 points (was Ann, 5,000).",
    ]


def test_a_set_made_on_the_device_gets_its_advice_once_and_is_known_by_name(device, rollbox):
    device.client.save_rule_set(GRANS, b"")
    assert rollbox("sync").out == "No new games.\nThe coach now knows Gran's.\n"
    assert device.client.sets_lacking_tables() == []
    assert rollbox("sync", "--json").json["advised"] == []
    assert rollbox("score", "223344", "--rules", "gran\u2019s", "--json").json["best"] == 750


def test_advice_that_does_not_fit_costs_no_game(device, rollbox, monkeypatch):
    def full(*_):
        raise DeviceError("refused", "the flash is full")

    device.client.save_rule_set(GRANS, b"")
    finish_game(device)
    monkeypatch.setattr(Client, "save_table", full)
    outcome = rollbox("sync", "--json")
    assert (outcome.json["new_games"], outcome.json["advised"]) == (1, [])
    assert "still lacks advice for Gran's: the flash is full" in outcome.err


def test_a_pushed_set_works_by_its_name_with_no_device(bench, monkeypatch, tmp_path, rollbox):
    (tmp_path / "g.toml").write_text('name = "Gran\'s"\ndice = 6\nthree_pairs = 750\n')
    with monkeypatch.context() as plugged:
        Wiretap(bench).plug_in(plugged)
        assert rollbox("rules", "push", tmp_path / "g.toml").code == 0
        assert "Gran's" in rollbox("rules", "remove", "gran\u2019s").err
        assert rollbox("rules", "push", "gran\u2019s").code == 0
    by_file = rollbox("odds", "--rules", tmp_path / "g.toml", "--json").json
    assert rollbox("odds", "--rules", "Gran's", "--json").json == by_file
    assert rollbox("rules", "show", "Gran's", "--json").json["values"] == GRANS.values
    assert rollbox("history", "--rules", "Gran's", "--json").json == []

    game = tmp_path / "game.txt"
    game.write_text("rules Gran's\nplayers Ann\nthrow 223344\nkeep 223344\nbank\nend\n")
    assert rollbox("replay", game, "--json").json["scores"] == {"Ann": 750}
    assert rollbox("review", game, "--json").json["players"][0]["name"] == "Ann"
    rollbox("import", game)
    assert [g["rules"] for g in rollbox("export", "--rules", "Gran's").json] == ["Gran's"]
    assert rollbox("export", "--rules", "classic").json == []
