"""The amount on the pad, a game that was replaced, a new target, and a set that has changed."""

import pytest

from rig.on_device.storage import usage
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_device.storage import Store, corrections, rule_sets, saved_rules, sync

CLASSIC = preset("classic")
KEEPER = Setup(CLASSIC, ["Ann", "Bob"], real_dice=True)
GRANS = CLASSIC.changed({"opening": 500}, "Gran's")


class Scorekeeping:
    def __init__(self):
        self.ms = 0
        self.store = Store("data", lambda: None, uptime_ms=lambda: self.ms)
        self.store.start(KEEPER)

    def key_in(self, points, then_ms):
        self.store.set_pad(points)
        self.wait(then_ms)

    def wait(self, ms):
        self.ms += ms
        self.store.save_pad()


@pytest.fixture
def keeper():
    return Scorekeeping()


def test_a_run_of_presses_is_saved_in_one_write_within_two_seconds(keeper, power_on, contents):
    before = contents()
    for points in (50, 100, 150):
        keeper.key_in(points, 400)
    assert contents() == before
    keeper.key_in(200, 400)
    assert power_on().pad == 200
    before = contents()
    keeper.key_in(200, 9000)
    assert contents() == before


@pytest.mark.parametrize("move", [moves.points(750), moves.BUST, moves.leave(0), moves.END])
def test_the_end_of_the_turn_empties_the_pad_in_the_same_write(keeper, power_on, contents, move):
    keeper.key_in(700, 2000)
    keeper.key_in(750, 100)
    keeper.store.play(move)
    before = contents()
    keeper.wait(2000)
    assert (keeper.store.pad, power_on().pad, contents()) == (0, 0, before)


def test_the_amount_stays_with_its_game(keeper, power_on):
    keeper.store.play(moves.points(400))
    keeper.key_in(750, 2000)
    keeper.store.play(moves.join("Cy"))
    corrections.rename(keeper.store, 0, "Anna")
    keeper.store.start(usage.SOLO)
    store = power_on()
    assert store.pad == 0
    store.resume("5000")
    assert store.pad == 750
    store.start(KEEPER)
    assert store.pad == 0
    store.reopen()
    assert power_on().pad == 750


def test_a_replaced_game_can_be_had_back_until_the_new_one_has_a_move(keeper, power_on):
    keeper.store.play(moves.points(400))
    keeper.store.start(usage.FOUR)
    keeper.store.start(KEEPER)
    keeper.store.make_checkpoint()
    store = power_on()
    assert store.replaced
    store.reopen()
    assert (store.game.totals, store.under_way("5000"), store.can_reopen) == ([400, 0], True, False)
    assert sync.reopened(store) == [(sync.summary(store)["epoch"], 1)]
    store.play(moves.END)
    assert sync.reopened(store) == []
    games = [(game.number, game.revision, game.finished) for game in usage.scan(store)[0]]
    assert games == [(1, 0, False), (1, 1, True)]
    store.start(KEEPER)
    assert (store.can_reopen, store.replaced) == (True, False)
    store.play(moves.BUST)
    assert not store.can_reopen


def test_a_replaced_game_waits_if_the_table_turns_to_another_kind(keeper):
    store = keeper.store
    store.play(moves.points(400))
    store.start(usage.FOUR)
    usage.play_wide_game(store)
    assert sync.reopened(store) == [(sync.summary(store)["epoch"], 1)]
    store.resume("5000")
    assert store.game.totals == [400, 0]


def test_a_finished_game_goes_on_to_a_new_target_as_the_same_game(keeper, power_on):
    keeper.store.play(moves.points(5000), moves.BUST)
    usage.change_rules(keeper.store, {"target": 10_000})
    store = power_on()
    assert (store.game.over, store.game.rules.name, store.totals.wins) == (False, "our classic", {})
    store.play(moves.BUST, moves.points(10_000), moves.BUST)
    games = [(game.number, game.revision, game.totals) for game in usage.scan(store)[0]]
    assert games == [(1, 0, (5000, 0)), (1, 1, (5000, 10_000))]
    assert store.last_setup("5000").rules["target"] == 10_000


def test_a_target_that_would_have_ended_the_game_is_refused(keeper, power_on):
    store = keeper.store
    store.play(moves.points(2000), moves.BUST, moves.BUST)
    with pytest.raises(Refused, match="ended already"):
        usage.change_rules(store, {"target": 1000})
    store.make_checkpoint()
    assert store.game.setup == power_on().game.setup == KEEPER


def test_the_next_game_is_played_by_its_set_as_that_now_stands(store):
    def next_rules():
        return saved_rules.for_next_game(store, CLASSIC.kind)

    rule_sets.save(store, GRANS)
    store.start(Setup(GRANS, ["Ann"]))
    changed = GRANS.changed({"opening": 750})
    rule_sets.save(store, changed)
    assert (store.game.rules, next_rules()) == (GRANS, changed)
    renamed = GRANS.changed({}, "Nan's")
    rule_sets.save(store, renamed, replaces="gran's")
    assert [next_rules()] == list(saved_rules.load(store)) == [renamed]
    changed_too = renamed.changed({"target": 7500}, "Pop's")
    rule_sets.save(store, changed_too, replaces="Nan's")
    assert next_rules() == changed_too
    rule_sets.remove(store, "Pop's")
    assert next_rules() == CLASSIC
    assert saved_rules.same_set(store, GRANS) is None


def test_a_set_is_followed_through_new_names_however_much_it_changes(store, power_on):
    unsaved = GRANS.changed({"target": 2000}, "our Gran's")
    unlike = preset("farkle").changed({"opening": 1000}, "Nan's")
    rule_sets.save(store, GRANS)
    rule_sets.save(store, GRANS.changed({}, "Pop's"), replaces="Gran's")
    rule_sets.save(store, unlike, replaces="Pop's")
    parts = usage.back_up(store)
    rule_sets.remove(store, "Nan's")
    usage.restore(store, parts)
    store = power_on()
    assert [saved_rules.same_set(store, each) for each in (GRANS, unsaved)] == [unlike, unsaved]
    rule_sets.save(store, GRANS)  # another set, which only has the old name
    assert saved_rules.same_set(store, GRANS) == GRANS
    rule_sets.remove(store, "Gran's")
    assert saved_rules.same_set(store, GRANS) is None


@pytest.mark.parametrize("name", ["Gran's", "our rules", "our classic", "Sixteen letters!"])
def test_changes_that_are_not_saved_never_pass_for_a_set(store, name):
    saved = GRANS.changed({}, name)
    rule_sets.save(store, saved)
    for base in (saved, CLASSIC):
        edited = saved_rules.edited(
            store, saved_rules.edited(store, base, {"target": 2000}), {"target": 3000}
        )
        assert edited.name not in (name, "classic")
        assert saved_rules.as_they_stand(store, edited) == edited
        assert saved_rules.edited(store, edited, {"target": 5000}) == base
