from random import Random

import pytest

from rig.on_device.storage import usage
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.layout import SEGMENT
from rollbox_core.record_writer import MAX_MOVES
from rollbox_device.storage import (
    Store,
    StoreError,
    corrections,
    crashes,
    files,
    rule_sets,
    saved_rules,
    sync,
)

ALL_OUT = moves.throw((2, 2, 5, 5, 5))


def house(number):
    return preset("classic").changed({"three_ones": 50 * number}, f"House {number}")


def test_the_first_start_is_ready_for_solo_drop_dead(store):
    assert (store.game.rules.name, store.game.setup.players) == ("drop-dead", ("Player 1",))
    assert (store.move_count, store.unsynced, store.totals.best) == (0, 0, 0)
    assert (store.refusal, store.space_low, store.crashes()) == (None, False, [])


def test_starting_and_an_empty_sync_write_nothing(store, power_on, contents):
    usage.play_game(store, usage.SOLO, Random(0))
    usage.acknowledge(store)
    before = contents()
    store = power_on()
    usage.scan(store)
    usage.acknowledge(store)
    store.change_settings({})
    assert not store.step()
    assert contents() == before


def test_start_a_throw_and_an_empty_sync_open_no_file_of_games(store, power_on, monkeypatch):
    while sync.summary(store)["end"] < 2 * SEGMENT:
        usage.play_wide_game(store)
    usage.acknowledge(store)
    store.start(usage.SOLO)
    store.make_checkpoint()
    opened = []
    monkeypatch.setattr(files, "open", lambda *how: opened.append(how[0]) or open(*how), False)  # noqa: SIM115
    for slow in ("os.statvfs", "os.listdir"):
        monkeypatch.delattr(slow)
    store = power_on()
    usage.acknowledge(store)
    store.play(ALL_OUT)
    monkeypatch.undo()
    assert "data/state" in opened
    assert not [path for path in opened if "games" in path]


def test_a_game_has_a_time_only_if_the_clock_was_set_when_it_ended(power_on):
    for now in (None, 1_800_000_000, -5, 2**40):
        store = power_on(now)
        store.start(usage.SOLO)
        store.play(ALL_OUT)
    assert [game.time for game in usage.scan(store)[0]] == [None, 1_800_000_000, None, None]


def test_the_rules_of_the_last_5000_outlast_drop_dead(store, power_on):
    assert store.last_setup("5000") is None
    rule_sets.save(store, house(3))
    store.start(Setup(house(3), ["Ann"]))
    store.start(usage.SOLO)
    store.make_checkpoint()
    assert power_on().last_setup("5000") == Setup(house(3), ["Ann"])


def test_a_game_stops_at_the_move_limit_and_can_still_be_ended(store, power_on):
    store.start(Setup(preset("classic").changed({"target": 1_000_000}), ["Ann"], real_dice=True))
    store.rewrite([moves.points(350)] + [moves.points(50)] * (MAX_MOVES - 1))
    with pytest.raises(StoreError, match="8000 moves"):
        store.play(moves.BUST)
    with pytest.raises(StoreError, match="8000 moves"):
        store.rewrite([moves.BUST] * (MAX_MOVES + 1))
    store.play(moves.END)
    corrections.rename(store, 0, "Anna")
    store.make_checkpoint()
    game = usage.scan(power_on())[0][-1]
    assert (len(game.moves), game.finished, game.players) == (MAX_MOVES + 1, True, ["Anna"])


def test_the_longest_game_needs_no_room_in_the_heap(on_micropython, power_on):
    assert on_micropython("tests/on_micropython/storage/long_game.py", heap="1M") == {
        "resumed": [200_300, 400_300],
        "undone": [200_300, 400_200],
        "corrected": [400_200, 199_950],
        "restored": ["Anna", "Bob", 400_200, 199_950],
        "archived": 2,
    }
    records, scanner = usage.scan(power_on(root="other"))
    assert [(game.players[0], len(game.moves)) for game in records] == [
        ("Ann", 7999),
        ("Anna", 7999),
    ]
    assert scanner.damage == []


def test_solo_players_beyond_the_list_of_headings_keep_their_names(store, power_on):
    names = [f"Guest no {number:03}" for number in range(60)]
    for name in names:
        store.start(Setup(preset("drop-dead"), [name]))
        store.play(ALL_OUT)
    assert len(sync.headings(store)) <= 1024
    assert [game.setup.players[0] for game in usage.scan(power_on())[0]] == names


@pytest.mark.parametrize(
    ("fault", "raised", "message"),
    [
        (OSError(5, "I/O error"), StoreError, r"flash failed \(error 5\)"),
        (OSError(28, "No space"), StoreError, "flash is full"),
        (MemoryError("no heap"), MemoryError, "no heap"),
    ],
)
def test_a_failed_write_leaves_the_game_as_it_was(store, monkeypatch, fault, raised, message):
    def fail(*_):
        raise fault

    with monkeypatch.context() as broken:
        broken.setattr(files, "append", fail)
        with pytest.raises(raised, match=message):
            store.play(ALL_OUT)
    assert (store.move_count, store.totals.turns, store.unsynced) == (0, 0, 0)
    store.play(ALL_OUT)
    assert store.totals.turns == 1


def test_bad_preferences_are_refused_before_anything_changes(store, contents):
    before = contents()
    with pytest.raises(Refused, match="brightness"):
        store.change_settings({"mute": True, "brightness": 9})
    with pytest.raises(Refused, match="twice"):
        store.set_roster(["Ann", "ann"])
    assert (contents(), store.settings["mute"], store.roster) == (before, False, [])


def test_eight_rule_sets_fit_and_a_ninth_is_refused(store, power_on):
    for number in range(8):
        rule_sets.save(store, house(number), bytes([number]) * 6144)
    with pytest.raises(StoreError, match="already holds 8"):
        rule_sets.save(store, house(8), b"table")
    with pytest.raises(StoreError, match="the limit is 6144"):
        rule_sets.save(store, house(1), bytes(6145))
    rule_sets.save(store, house(2).changed({"target": 2000}, "HOUSE 2"), b"")
    store = power_on()
    assert [rules["target"] for rules in saved_rules.load(store)] == [5000] * 2 + [2000] + [
        5000
    ] * 5
    assert usage.saved_table(store, house(2)) == b"\2" * 6144
    assert usage.saved_table(store, house(8)) is None


def test_a_table_that_came_in_pieces_leaves_only_its_own_file(store, contents):
    table = bytes(range(250)) * 20
    usage.send_table(store, bytes(6000))  # never saved
    rule_sets.save(store, house(1), usage.send_table(store, table))
    assert usage.saved_table(store, house(1)) == table
    assert len([path for path in contents() if path.name.startswith("table-")]) == 1


def test_a_table_stays_for_as_long_as_a_game_needs_it(store):
    rule_sets.save(store, house(1), b"one")
    store.start(Setup(house(1), ["Ann"]))
    rule_sets.remove(store, "house 1")
    assert (list(saved_rules.load(store)), usage.saved_table(store, house(1))) == ([], b"one")
    store.start(usage.FOUR)
    rule_sets.save(store, house(2), b"two")
    assert usage.saved_table(store, house(1)) is None
    with pytest.raises(StoreError, match="no rule set 'House 1'"):
        rule_sets.remove(store, "House 1")


def test_the_crash_log_keeps_the_ends_of_the_latest_three(store, power_on):
    for text in ("a", "b", "c", "c", "x" * 900 + "ValueError"):
        crashes.log(store.folder, text)
    assert power_on().crashes() == ["b", "c", "x" * 590 + "ValueError"]


def test_synced_games_go_first_and_with_no_warning(power_on, monkeypatch):
    monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 160, 100))  # room for three files
    store, cursor, numbers = power_on(), 0, []
    for _ in range(10):
        for _ in range(15):
            usage.play_wide_game(store)
        assert not store.space_low
        records, scanner = usage.scan(store, cursor)
        numbers, cursor = numbers + [game.number for game in records], scanner.cursor
        usage.acknowledge(store)
    assert numbers == list(range(1, 151))
    assert store.totals.games == 150
    newcomer = usage.scan(store)[1]
    assert (newcomer.gap, newcomer.damage) == (True, [])
    with pytest.raises(StoreError, match="sync again"):
        sync.read(store, sync.summary(store)["epoch"], 0, 10)


def test_an_acknowledgement_covers_only_the_games_that_the_host_saw(store):
    usage.play_wide_game(store)
    seen = sync.summary(store)
    usage.play_wide_game(store)
    for epoch, end in ((seen["epoch"] ^ 1, seen["end"]), (seen["epoch"], 10**6)):
        with pytest.raises(StoreError):
            sync.acknowledge(store, epoch, end, seen["games"])
    assert store.unsynced == 2
    sync.acknowledge(store, seen["epoch"], seen["end"], seen["games"])
    assert store.unsynced == 1


def test_a_store_that_cannot_catch_up_with_its_flash_writes_no_more(store, monkeypatch):
    def fail(*_):
        raise MemoryError

    with monkeypatch.context() as starved:
        starved.setattr(files, "append", fail)
        starved.setattr(files, "read", fail)
        with pytest.raises(MemoryError):
            store.play(ALL_OUT)
    with pytest.raises(StoreError, match="switch it off and on"):
        store.start(usage.SOLO)


def test_erasing_keeps_preferences_and_the_game_under_way(store, power_on, contents):
    store.set_roster(["Ann"])
    rule_sets.save(store, house(1), b"one")
    usage.play_game(store, usage.SOLO, Random(0))
    store.make_checkpoint()
    store.start(Setup(preset("drop-dead"), ["Ann"]))
    store.start(usage.FOUR)
    store.play(moves.throw((1, 1, 3, 4, 6)))
    old = sync.summary(store)["epoch"]
    store.erase_stats()
    assert not any(b"Christabelle" in data for data in contents().values())
    store = power_on()
    assert (store.roster, list(saved_rules.load(store)), store.move_count) == (
        ["Ann"],
        [house(1)],
        1,
    )
    assert (store.totals.turns, store.totals.faces) == (0, [2, 0, 1, 1, 0, 1])
    store.start(usage.FOUR)
    (game,) = usage.scan(store)[0]
    assert (game.epoch != old, game.number) == (True, 1)


def test_boards_with_the_same_stuck_noise_still_differ_in_epoch(monkeypatch):
    monkeypatch.setattr("os.urandom", bytes)
    first, second = (Store(board, lambda: None, board) for board in ("e661", "e662"))
    epochs = {sync.summary(first)["epoch"], sync.summary(second)["epoch"]}
    first.erase_stats()
    assert len(epochs | {sync.summary(first)["epoch"]}) == 3
