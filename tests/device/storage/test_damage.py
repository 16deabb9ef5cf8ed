from random import Random
from unittest.mock import patch

import pytest

from rig.on_device.storage import usage
from rollbox_core import moves
from rollbox_core.games import preset
from rollbox_core.layout import SEGMENT
from rollbox_device.storage import (
    StoreError,
    backup,
    corrections,
    crashes,
    files,
    rule_sets,
    saved_rules,
    sync,
)
from rollbox_device.storage.restore import Restore


def flip(path, *offsets):
    data = bytearray(path.read_bytes())
    for offset in offsets:
        data[offset] ^= 0x10
    path.write_bytes(data)


def numbers(store):
    return [game.number for game in usage.scan(store)[0]]


@pytest.fixture
def used(store):
    """Twenty games in the archive's files, and preferences."""
    chance = Random(0)
    store.set_roster(["Ann"])
    rule_sets.save(store, preset("farkle"), b"table")
    for _ in range(20):
        usage.play_game(store, usage.SOLO, chance)
    store.make_checkpoint()
    return store


@pytest.mark.parametrize("name", ["state", "headings", "preferences", "rules", "format"])
def test_one_bad_byte_in_a_small_file_costs_nothing(used, power_on, flash, name):
    def seen(store):
        return sync.summary(store), sync.headings(store), store.totals.points, store.roster

    path = flash / "data" / name
    whole = path.read_bytes()
    for offset in range(0, len(whole), 1 + len(whole) // 100):
        flip(path, offset)
        store = power_on()
        assert (seen(store), list(saved_rules.load(store))) == (seen(used), [preset("farkle")])
        path.write_bytes(whole)


def test_a_bad_byte_in_the_archive_costs_one_game_and_no_totals(used, power_on, flash):
    flip(flash / "data/games/0", 100)
    store = power_on()
    records, scanner = usage.scan(store)
    assert (len(records), len(scanner.damage), store.totals.turns) == (19, 1, 20)


@pytest.mark.parametrize("left", [0, 100])
def test_games_after_a_file_that_lost_its_end_are_kept(used, power_on, flash, left):
    path = flash / "data/games/0"
    path.write_bytes(path.read_bytes()[:left])
    store = power_on()
    before = numbers(store)
    usage.play_game(store, usage.SOLO, Random(1))
    store.make_checkpoint()
    assert numbers(power_on()) == [*before, 21]
    assert len(before) < 20 and usage.scan(store)[1].damage


def test_a_missing_file_costs_only_its_games(store, flash):
    while sync.summary(store)["end"] < 2.5 * SEGMENT:
        usage.play_wide_game(store)
    everything = numbers(store)
    (flash / "data/games/1").unlink()
    records, scanner = usage.scan(store)
    ((position, length),) = scanner.damage
    size = len(records[0].encode())
    assert SEGMENT - size < position <= SEGMENT and length < SEGMENT + 2 * size
    assert len(everything) - len(records) == length // size


def test_one_bad_byte_anywhere_in_the_journal_costs_nothing(used, power_on, flash, contents):
    def seen(store):
        games = [record.encode() for record in usage.scan(store)[0]]
        return sync.summary(store), games, store.totals.pack(), store.game.setup, store.pad

    for face in (2, 5):
        used.start(usage.SOLO)
        used.play(moves.throw((face,) * 5))
    usage.acknowledge(used)
    used.start(usage.Setup(usage.FOUR.rules, usage.WIDE.players[:3], real_dice=True))
    used.play(moves.points(500))
    (journal,) = (flash / "data/journal").iterdir()
    whole, expected, chance = contents(), seen(used), Random(0)
    assert len(whole[journal]) > 200  # with an entry whose length takes two bytes
    for offset in range(len(whole[journal])):
        for wrong_bits in (0x80, chance.randrange(1, 256)):
            damaged = bytearray(whole[journal])
            damaged[offset] ^= wrong_bits
            for path, data in (whole | {journal: damaged}).items():
                path.write_bytes(data)
            store = power_on()
            assert (seen(store), "nothing was lost" in store.take_damage()) == (expected, True)
    assert (seen(power_on()), power_on().take_damage()) == (expected, "")


def test_worse_damage_to_the_journal_is_reported_and_its_game_numbers_are_not_used_again(
    used, power_on, flash
):
    used.start(usage.SOLO)
    used.play(moves.throw((1, 1, 1, 1, 1)))
    used.play(moves.throw((2, 2, 2, 2, 2)))
    synced = {(game.epoch, game.number) for game in usage.scan(used)[0]}
    (journal,) = (flash / "data/journal").iterdir()
    flip(journal, -3, -5)
    store = power_on()
    assert list(store.moves()) == [moves.throw((1, 1, 1, 1, 1))]
    assert store.crashes() == ["Damaged flash: some of the latest moves were lost"]
    assert [store.take_damage(), store.take_damage()] == ["some of the latest moves were lost", ""]
    store.play(moves.throw((5, 5, 5, 5, 5)))
    last = usage.scan(power_on())[0][-1]
    assert (last.epoch, last.number) not in synced


def three_games_in_the_journal(store, flash, sync_after=None):
    """Returns the journal, and where each game begins in it."""
    starts = []
    for number, face in enumerate((1, 3, 4), 1):
        starts.append(store.log.journal_size)
        store.start(usage.Setup(usage.SOLO.rules, ["Ann" if number == 1 else "Bob"]))
        store.play(moves.throw((face,) * 5))
        store.play(moves.throw((2,) * 5))
        if number == sync_after:
            usage.acknowledge(store)
    (journal,) = (flash / "data/journal").iterdir()
    return journal, starts


def finished_since(count, store):
    games = usage.scan(store)[0][count:]
    return [(*game.players, *game.totals) for game in games if game.finished]


@pytest.mark.parametrize(
    ("sync_after", "kept"), [(None, [("Bob", 15), ("Bob", 20)]), (2, [("Bob", 20)])]
)
def test_worse_damage_costs_only_its_game_and_no_host_gets_one_twice(
    used, power_on, flash, sync_after, kept
):
    journal, starts = three_games_in_the_journal(used, flash, sync_after)
    flip(journal, starts[1] - 2, starts[1] - 5)
    assert finished_since(20, power_on()) == finished_since(20, power_on()) == kept


def test_a_game_whose_players_were_lost_is_not_given_to_others(used, power_on, flash):
    journal, starts = three_games_in_the_journal(used, flash)
    flip(journal, starts[1] + 2, starts[1] + 5)
    assert finished_since(20, power_on()) == [("Ann", 5)]


def test_games_already_spilled_outlive_a_damaged_journal(used, power_on, flash):
    size = (flash / "data/games/0").stat().st_size
    chance = Random(1)
    while (flash / "data/games/0").stat().st_size == size:
        if used.game.over:
            used.start(usage.SOLO)
        used.play(*usage.next_moves(used.game, chance))
        used.step()
    (journal,) = (flash / "data/journal").iterdir()
    expected = numbers(used)
    flip(journal, 1, 2)
    store = power_on()
    usage.play_game(store, usage.SOLO, chance)
    store.make_checkpoint()
    assert numbers(power_on()) == [*expected, 1]


def test_losing_both_copies_of_the_state_costs_the_totals_but_not_the_archive(
    used, power_on, flash
):
    flip(flash / "data/state", 0, -1)
    store = power_on()
    assert "the totals" in store.take_damage()
    assert (store.totals.turns, store.roster, store.unsynced > 0) == (0, ["Ann"], True)
    assert sync.summary(store)["epoch"] != sync.summary(used)["epoch"]
    usage.play_game(store, usage.SOLO, Random(1))
    assert numbers(store) == [*range(1, 21), 1]


def test_lost_headings_never_put_a_game_under_another_name(used, power_on, flash):
    flip(flash / "data/headings", 0, -1)
    store = power_on()
    usage.play_game(store, usage.Setup(preset("drop-dead"), ["Bob"]), Random(1))
    records, scanner = usage.scan(store)
    assert [game.number for game in records] == [21]
    assert scanner.damage


def test_a_damaged_table_is_not_served_and_does_not_spoil_a_backup(used, flash):
    (table,) = (flash / "data").glob("table-*")
    flip(table, -6)
    assert usage.saved_table(used, preset("farkle")) is None
    assert table.name not in usage.back_up(used)


def test_a_table_that_cannot_be_read_is_no_table(used, flash):
    (table,) = (flash / "data").glob("table-*")
    table.unlink()
    table.mkdir()
    assert used.table(preset("farkle").scoring_key()) is None


@pytest.mark.parametrize(("bad_bytes", "kept"), [((0,), 1), ((0, -1), 0)])
def test_a_waiting_game_outlives_one_bad_copy_and_its_table_both(store, flash, bad_bytes, kept):
    store.start(usage.FOUR)
    store.play(moves.throw((1, 1, 3, 4, 6)))
    usage.play_game(store, usage.SOLO, Random(0))
    thrown = sum(store.totals.faces)
    flip(flash / "data/waiting-1", *bad_bytes)
    store.resume("5000")
    assert (store.game.setup, store.move_count) == (usage.FOUR, kept)
    assert sum(store.totals.faces) == thrown - 5 + 5 * kept
    assert store.crashes() == ([] if kept else ["Damaged flash: the waiting game is lost"])


def test_a_newer_format_is_refused_and_left_untouched(used, power_on, flash, contents):
    (flash / "data/format").write_bytes(b"4\n")
    before = contents()
    store = power_on()
    assert "newer firmware" in store.refusal
    assert (store.roster, list(saved_rules.load(store)), store.totals.turns) == ([], [], 0)
    for attempt in (
        lambda: store.play(moves.throw((1, 1, 1, 1, 1))),
        lambda: store.start(usage.FOUR),
        lambda: store.rewrite([]),
        lambda: corrections.rename(store, 0, "Ann"),
        lambda: store.change_settings({"mute": True}),
        lambda: store.set_roster([]),
        lambda: rule_sets.save(store, preset("classic"), b"table"),
        lambda: rule_sets.remove(store, "farkle"),
        lambda: Restore(store, 100),
        store.erase_stats,
        lambda: sync.summary(store),
        lambda: backup.begin(store),
    ):
        with pytest.raises(StoreError, match="newer firmware"):
            attempt()
    crashes.log(store.folder, "anything")
    assert not store.step()
    assert contents() == before


def test_a_flash_that_will_not_read_is_not_taken_for_an_empty_one(used, power_on, contents):
    def unreadable(path, mode):
        if path.endswith("state"):
            raise OSError(5, "I/O error")
        return open(path, mode)

    before = contents()
    with patch.object(files, "open", unreadable, create=True):
        assert "flash failed" in power_on().refusal
    assert contents() == before
