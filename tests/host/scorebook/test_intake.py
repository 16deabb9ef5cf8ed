"""The scorebook's side of sync."""

import pytest

from rollbox.scorebook.entries import Key
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.device import Archive, finish_sync, take_records
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.log import Cursor
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.games import DAY, DEVICE, EPOCH, NEW_YEAR, record_of, store, written


def solo(score, number, **details):
    return written(f"rules drop-dead; players Ann; points {score}", number, **details)


def scores():
    with Scorebook.open() as book:
        return [game.scores["Ann"] for game in book.games()]


def test_a_game_is_stored_once_however_often_and_by_whichever_device_it_comes():
    assert store(solo(10, 1), solo(20, 2)) == Added(new=2)
    assert store(solo(10, 1), solo(20, 2), solo(30, 3)) == Added(new=1)
    assert store(solo(20, 2), device="replacement") == Added()
    assert scores() == [10, 20, 30]


def test_a_new_epoch_that_counts_from_one_again_brings_new_games():
    store(solo(10, 1))
    assert store(solo(10, 1, epoch=EPOCH + 1)) == Added(new=1)


def test_two_different_games_under_one_number_are_both_kept(rollbox):
    store(solo(10, 1))
    assert store(solo(20, 1)) == Added(new=1)
    assert store(solo(10, 1), solo(20, 1)) == Added()
    assert rollbox("show", "3fa9c1d2-1.1", "--json").json["scores"] == {"Ann": 20}


def test_each_device_and_epoch_has_its_own_cursor():
    with Scorebook.open() as book:
        for device, position in (("a", 100), ("b", 200), ("b", 150)):
            take_records(book, Archive(device, 1, NEW_YEAR), [], Cursor(position))
        cursors = [book.log.cursor(*key) for key in (("a", 1), ("b", 1), ("a", 2))]
        assert [cursor.position for cursor in cursors] == [100, 150, 0]


def test_an_interrupted_batch_stores_nothing_and_leaves_the_cursor():
    def interrupted():
        yield solo(10, 1)
        raise KeyboardInterrupt

    with Scorebook.open() as book:
        with pytest.raises(KeyboardInterrupt):
            take_records(book, Archive(DEVICE, EPOCH, NEW_YEAR), interrupted(), Cursor(99))
        assert (book.count(), book.log.cursor(DEVICE, EPOCH).position) == (0, 0)
    assert store(solo(10, 1)) == Added(new=1)


def test_a_later_revision_replaces_a_game_in_its_place_and_an_earlier_one_does_not(rollbox):
    store(solo(10, 1), solo(20, 2))
    assert store(solo(11, 1, revision=5)) == Added(revised=1)
    assert store(solo(12, 1, revision=4), solo(10, 1)) == Added()
    assert scores() == [11, 20]
    assert rollbox("stats", "--json").json["drop_dead"]["games"] == 2


@pytest.mark.parametrize("second_device", [DEVICE, "a clone"])
def test_corrections_after_two_restores_of_one_backup_are_one_game_and_the_last_stands(
    second_device,
):
    original = solo(500, 1)
    store(original)
    first = original, solo(700, 1, revision=101), solo(750, 1, revision=102)
    assert store(*first, archive=1) == Added(revised=1)
    second = original, solo(1250, 1, revision=101)
    assert store(*second, archive=2, device=second_device) == Added(revised=1)
    assert store(*first[:2], archive=3) == Added()  # a backup from between the first two
    assert scores() == [1250]


def test_one_backup_restored_three_times_ends_with_the_last_correction():
    for archive, score in enumerate([7, 12, 7], start=1):
        store(solo(5, 1), solo(score, 1, revision=101), archive=archive)
        assert scores() == [score]


def test_a_new_target_is_a_version_of_the_same_game():
    game = "rules classic; {}; players Ann; points 5000"
    store(written(game.format("")))
    assert (
        store(written(game.format("set target 10000") + "; points 5000", revision=1)).revised == 1
    )
    assert scores() == [10000]


def test_a_revision_synced_later_keeps_its_place_and_the_time_that_it_was_first_seen():
    store(solo(10, 1), solo(20, 2), synced_at=NEW_YEAR)
    store(solo(11, 1, revision=1), synced_at=NEW_YEAR + DAY)
    assert scores() == [11, 20]
    with Scorebook.open() as book:
        assert book.find("1").synced_at == NEW_YEAR


def test_missing_games_are_counted_until_they_arrive_and_a_deleted_one_is_not_missing(rollbox):
    def missing():
        with Scorebook.open() as book:
            return book.log.missing(EPOCH)

    assert missing() == 0
    store(solo(1, 3), solo(1, 6))
    assert missing() == 4
    store(solo(1, 1), solo(2, 3, revision=1))
    rollbox("delete", "6")
    store(solo(1, 6))
    assert missing() == 3


@pytest.mark.parametrize(
    ("played", "finished", "total", "reason"),
    [
        ([moves.throw([2, 2, 5, 5, 5])], True, 7, "the device showed [7], but the moves make [0]"),
        ([moves.throw([1, 1, 1, 1, 1])], True, 0, "called it finished"),
        ([moves.throw([2, 2, 5, 5, 5])], False, 0, "called it abandoned"),
        ([moves.throw([1] * 5), moves.throw([1] * 4)], True, 9, "move 2 breaks the rules"),
        ([moves.leave(7)], False, 0, "move 1 breaks the rules (nobody sits in seat 8)"),
    ],
)
def test_a_game_that_does_not_add_up_is_kept_and_flagged(rollbox, played, finished, total, reason):
    setup = Setup(preset("drop-dead"), ["Ann"])
    added = store(record_of(setup, played, finished=finished, totals=[total]))
    ((game_id, problem),) = added.flagged
    assert (added.new, game_id) == (1, "3fa9c1d2-1")
    assert reason in problem

    figures = rollbox("stats", "--json").json
    assert (figures["flagged"], figures["drop_dead"]["turns"]) == (1, 0)
    with Scorebook.open() as book:
        assert sum(book.dice_counts().faces) == 0
    assert "[does not add up]" in rollbox("history").out
    assert reason in rollbox("show", game_id).err
    (exported,) = rollbox("export").json
    assert (exported["problem"], exported["winners"]) == (problem, [])


def test_games_sort_by_date_across_devices_and_by_number_within_one():
    def on(day):
        return NEW_YEAR + day * DAY

    undated_first = solo(1, 1), solo(2, 2, time=on(2)), solo(4, 3, time=on(4)), solo(6, 4)
    store(*undated_first, synced_at=on(6))
    between = solo(3, 1, epoch=7, time=on(3)), solo(5, 2, epoch=7, time=on(5))
    store(*between, synced_at=on(7), device="other")
    # This device's clock ran ahead, and was then set back.
    ahead = solo(7, 1, epoch=8, time=on(99)), solo(8, 2, epoch=8), solo(9, 3, epoch=8, time=on(8))
    store(*ahead, synced_at=on(9))
    assert scores() == [1, 2, 3, 4, 5, 6, 7, 8, 9]


def test_dice_counts_take_pairs_within_throws_and_leave_out_real_dice():
    game = written("rules drop-dead; players Ann; throw 1 6 2 2 5; throw 2 5")
    real = Setup(game.setup.rules, ["Ann"], real_dice=True)
    store(game, record_of(real, game.moves, 2))
    store(written("rules drop-dead; players Ann; throw 5 5 5 5 5", epoch=7), device="other")
    with Scorebook.open() as book:
        counts = book.dice_counts()
    assert counts.faces == (1, 3, 0, 0, 7, 1)
    pairs = {(n // 6 + 1, n % 6 + 1): times for n, times in enumerate(counts.pairs) if times}
    assert pairs == {(1, 6): 1, (2, 2): 1, (2, 5): 1, (5, 5): 2}


def test_a_reopened_game_is_neither_ended_early_nor_abandoned(rollbox):
    store(written("rules classic; players Ann, Bob; points 600; points 700; end"))
    assert "[ended early]" in rollbox("history").out
    with Scorebook.open() as book:
        finish_sync(book, Archive(DEVICE, EPOCH, NEW_YEAR + 400 * DAY), [book.find("last").key])
    assert "[ended early]" not in rollbox("history").out
    assert "1 unfinished" in rollbox("stats").out


def test_a_reopened_game_is_not_won_until_it_ends_again(rollbox, computer, tmp_path):
    def sync(*reopened):
        with Scorebook.open() as book:
            return finish_sync(book, Archive(DEVICE, EPOCH, NEW_YEAR + 400 * DAY), reopened)

    def wins():
        return {row["name"]: row["wins"] for row in rollbox("stats", "--json").json["overall"]}

    game = "rules classic; players Ann, Bob; points 5000; points {}"
    store(written(game.format(400)))
    assert (sync(Key(EPOCH, 1)), sync(Key(EPOCH, 1)), wins()) == (Added(revised=1), Added(), {})
    assert "[reopened]" in rollbox("history").out
    rollbox("export", "-o", tmp_path / "reopened.json")
    assert (sync(), wins()) == (Added(revised=1), {"Ann": 1, "Bob": 0})  # a backup was restored

    computer("another")
    assert (rollbox("import", tmp_path / "reopened.json").code, wins()) == (0, {})
    store(written(game.format(400)), written(game.format(5050), revision=1))
    assert wins() == {"Bob": 1, "Ann": 0}
