"""The store beside a model that keeps every game in a list, and works all else out afresh."""

import os
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rig.on_device.storage import usage
from rollbox_core import layout, long_bytes, long_files, moves, parts
from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset
from rollbox_core.replay import moves_under, replay
from rollbox_device.storage import (
    Store,
    archive_reading,
    backup,
    checkpoint,
    corrections,
    epochs,
    saved_rules,
    saving,
    space,
    state,
    sync,
)
from tests.support.games import all_about

SETUPS = [
    usage.SOLO,
    Setup(preset("drop-dead").changed({"rounds": 2}), ["Zoë", "Hal"], ["", "expert"]),
    Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True),
    Setup(preset("farkle").changed({"target": 600}, "Quick"), ["Ann", "Bob", "Zoë"]),
    Setup(preset("classic").changed({"ending": "first"}, "New"), ["Bob", "Ann"], real_dice=True),
]


@dataclass(eq=False)
class Played:
    setup: Setup
    moves: list = field(default_factory=list)
    filed: tuple | None = None  # its setup and moves when it last ended
    time: int | None = None
    evening: int = 0  # in which it went from unfinished to finished

    @property
    def kind(self):
        return self.setup.rules.game


def totals_of(games, evening):
    faces, turns, wins, tonight, finished, bests = Counter(), [], Counter(), Counter(), 0, Counter()
    for played in games:
        setup, game = played.setup, new_game(played.setup)
        for kind, value in played.moves:
            seat, before = game.seat, game.totals[:]
            game.play((kind, value))
            gain = game.totals[seat] - before[seat]
            if kind == moves.KIND_THROW:
                faces.update(value)
                ended = all(face in (2, 5) for face in value)
                if played.kind == "drop-dead" and ended and not game.computers[seat]:
                    turns.append((gain, game.players[seat]))
            elif played.kind != "drop-dead" and kind != moves.KIND_TOTAL:
                bests |= Counter({(setup.rules.name, "turn"): gain})
        finished += game.finished
        if game.finished and played.kind != "drop-dead":
            carried = [value[0] for kind, value in played.moves if kind == moves.KIND_TOTAL]
            earned = [total for seat, total in enumerate(game.totals) if seat not in carried]
            bests |= Counter({(setup.rules.name, "total"): max(earned, default=0)})
        winners = [game.players[seat] for seat in game.winners() if len(game.players) > 1]
        wins.update(winners)
        tonight.update(winners if played.evening == evening else [])
    return {
        "counts": (finished, len(turns), sum(score for score, _ in turns)),
        "faces": [faces[face] for face in range(1, 7)],
        "top ten": sorted(turns, key=lambda turn: -turn[0])[:10],
        "wins": (dict(wins), dict(tonight)),
        "bests": dict(bests),
    }


def totals_in(store):
    totals = store.totals
    bests = {(each.rules, "turn"): each.turn[0] for each in totals.bests}
    bests |= {(each.rules, "total"): each.total[0] for each in totals.bests}
    return {
        "counts": (totals.games, totals.turns, totals.points),
        "faces": totals.faces,
        "top ten": totals.top_ten,
        "wins": (totals.wins, dict(store.tonight)),
        "bests": {key: points for key, points in bests.items() if points},
    }


class Device(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.mkdtemp()
        self.now = None
        self.power_cut()
        self.games = [Played(self.store.game.setup)]
        self.ended = []  # in the order that they first did
        self.reopenable, self.waiting, self.evening = None, {}, 0
        self.roster, self.mute = [], False
        self.host, self.cursors = {}, {}

    def teardown(self):
        try:
            self.sync()
        finally:
            shutil.rmtree(self.folder)

    @property
    def present(self):
        return self.games[-1]

    @property
    def blank(self):
        return not self.present.moves and self.present.filed is None

    @property
    def under_way(self):
        return not self.blank and not replay(self.present.setup, self.present.moves).over

    @property
    def was_finished(self):
        filed = self.present.filed
        return filed and filed[1] == self.present.moves and replay(*filed).finished

    def file(self):
        if self.present.filed is None:
            self.present.time = self.now
            self.ended.append(self.present)
        self.present.filed = self.present.setup, self.present.moves[:]

    def changed(self, new_moves):
        if not self.was_finished:
            self.present.evening = self.evening
        self.present.moves = new_moves
        if new_moves and not self.present.setup.real_dice:  # for good, even if they are undone
            self.reopenable = None
        if replay(self.present.setup, new_moves).over:
            self.file()

    @rule()
    def power_cut(self):
        self.store = Store(self.folder + "/data", lambda: self.now)
        self.now = None

    @rule(now=st.integers(2**32 - 3600, 2**32 - 1))  # all in one evening
    def set_the_clock(self, now):
        self.now = now

    @rule()
    def begin_a_new_evening(self):
        self.store.settle_evening(False)
        self.evening += 1

    @rule(steps=st.integers(1, 3))
    def idle(self, steps):
        for _ in range(steps):
            self.store.step()

    @rule(setup=st.sampled_from(SETUPS))
    def start(self, setup):
        kind = setup.rules.game
        abandons = kind in self.waiting or (self.under_way and kind == self.present.kind)
        assert self.store.under_way(kind) == abandons
        self.store.start(setup)
        if kind != self.present.kind:
            self.have_back_if_replaced()
        if kind in self.waiting:
            self.take_up(kind)
        elif self.under_way and kind != self.present.kind:
            self.waiting[self.present.kind], self.reopenable = self.present, None
        elif self.blank:
            self.games.pop()
        elif replay(self.present.setup, self.present.moves).finished:
            self.reopenable = self.present
        else:
            self.reopenable = None
        if abandons:
            self.file()
            self.reopenable = self.present
        self.games.append(Played(setup))

    @property
    def replaced(self):
        last = self.reopenable
        return bool(self.blank and last and not replay(last.setup, last.moves).over)

    def have_back_if_replaced(self):
        if self.replaced:
            self.games.pop()

    def take_up(self, kind):
        if self.under_way:
            self.waiting[self.present.kind] = self.present
        elif self.blank:
            self.games.pop()
        self.games.remove(self.waiting[kind])
        self.games.append(self.waiting.pop(kind))
        self.reopenable = None

    @precondition(lambda self: self.waiting)
    @rule()
    def resume(self):
        (kind,) = self.waiting
        self.store.resume(kind)
        self.have_back_if_replaced()
        self.take_up(kind)

    @rule(seed=st.integers(0, 999), setups=st.permutations(SETUPS))
    def interrupt_one_game_after_another(self, seed, setups):
        for setup in setups[:3]:
            self.start(setup)
            self.play(seed, 7)

    @rule(seed=st.integers(0, 999), presses=st.sampled_from([1, 3, 60]))
    def play(self, seed, presses):
        chance = Random(seed)
        for _ in range(presses):
            if not self.store.game.over:
                chosen = usage.next_moves(self.store.game, chance)
                self.store.play(*chosen)
                self.changed(self.present.moves + chosen)

    @rule(seed=st.integers(0, 999), setup=st.sampled_from(SETUPS))
    def play_an_evening(self, seed, setup):
        for game in range(3):
            self.start(setup)
            self.play(seed + game, 60)

    @precondition(lambda self: not self.store.game.over)
    @rule()
    def leave(self):
        move = moves.leave(self.store.game.seat)
        self.store.play(move)
        self.changed([*self.present.moves, move])

    @precondition(lambda self: self.store.game.takes_newcomers)
    @rule(name=st.sampled_from(["Ann", "Cy", "Di"]), carried=st.sampled_from([0, 550]))
    def join(self, name, carried):
        game = self.store.game
        chosen = [game.joining(name)]
        if name in game.players and not game.left[game.players.index(name)]:
            return
        if carried and name not in game.players:
            chosen.append(moves.total(len(game.players), carried))
        self.store.play(*chosen)
        self.changed(self.present.moves + chosen)

    @precondition(lambda self: not self.store.game.over)
    @rule()
    def end_early(self):
        self.store.play(moves.END)
        self.changed([*self.present.moves, moves.END])

    @rule(last=st.booleans(), name=st.sampled_from(["Eve", "Flo"]))
    def rename(self, last, name):
        players, setup = self.store.game.players, self.present.setup
        seat = len(players) - 1 if last else 0
        old = players[seat]
        if name in players:
            return
        corrections.rename(self.store, seat, name)
        seated = [name if player == old else player for player in setup.players]
        self.present.setup = Setup(setup.rules, seated, setup.computers, setup.real_dice)
        renamed = {moves.join(old): moves.join(name)}
        self.changed([renamed.get(move, move) for move in self.present.moves])

    @precondition(lambda self: not self.store.game.over)
    @rule()
    def end_with_an_illegal_move(self):
        attempt = [*usage.next_moves(self.store.game, Random(0)), moves.leave(9)]
        with pytest.raises(IllegalMove):
            self.store.play(*attempt)
        with pytest.raises(IllegalMove):
            self.store.rewrite(self.present.moves + attempt)

    @precondition(lambda self: self.present.kind == "5000")
    @rule(points=st.sampled_from([600, 2000, 10_000]))
    def change_the_target(self, points):
        setup = self.present.setup
        rules = saved_rules.edited(self.store, setup.rules, {"target": points})
        changed = Setup(rules, setup.players, setup.computers, setup.real_dice)
        try:
            played = list(moves_under(changed, setup, self.present.moves))
        except Refused:
            with pytest.raises(Refused):
                usage.change_rules(self.store, {"target": points})
            return
        usage.change_rules(self.store, {"target": points})
        if changed != setup:
            if not self.was_finished:
                self.present.evening = self.evening
            self.present.setup = changed
            self.changed(played)

    @rule(count=st.integers(0, 3))
    def undo(self, count):
        kept = self.present.moves[: max(0, len(self.present.moves) - count)]
        self.store.rewrite(iter(kept))
        self.changed(kept)

    @precondition(lambda self: self.blank and self.reopenable)
    @rule()
    def reopen(self):
        self.store.reopen()
        self.games.pop()
        assert self.present is self.reopenable
        self.reopenable = None

    @rule(mute=st.booleans(), players=st.integers(0, 10))
    def change_preferences(self, mute, players):
        self.mute, self.roster = mute, usage.NAMES[:players]
        self.store.change_settings({"mute": mute})
        self.store.set_roster(self.roster)

    @rule()
    def move_to_a_new_board(self):
        saved = usage.back_up(self.store)
        shutil.rmtree(self.folder + "/data")
        self.power_cut()
        usage.restore(self.store, saved)

    @rule()
    def sync(self):
        epoch = sync.summary(self.store)["epoch"]
        records, scanner = usage.scan(self.store, self.cursors.get(epoch, 0), chunk=97)
        for record in records:
            known = self.host.setdefault((record.epoch, record.number), record)
            if record.revision > known.revision:
                self.host[record.epoch, record.number] = record
        self.cursors[epoch] = scanner.cursor
        usage.acknowledge(self.store)
        assert (scanner.gap, scanner.damage, self.store.unsynced) == (False, [], 0)
        for record, played in zip(self.host.values(), self.ended, strict=True):
            game = replay(*played.filed)
            assert (record.setup, record.moves, record.time) == (*played.filed, played.time)
            assert (record.finished, list(record.totals)) == (game.finished, game.totals)

    @invariant()
    def agrees(self):
        store = self.store
        assert store.waiting == tuple(self.waiting)
        assert vars(store.game.setup) == vars(self.present.setup)
        assert list(store.moves()) == self.present.moves
        assert store.move_count == len(self.present.moves)
        assert all_about(store.game) == all_about(replay(self.present.setup, self.present.moves))
        assert store.can_reopen == bool(self.blank and self.reopenable)
        assert store.replaced == self.replaced
        assert (store.roster, store.settings["mute"]) == (self.roster, self.mute)
        assert store.crashes() == []
        assert totals_in(store) == totals_of(self.games, self.evening)


@pytest.fixture(autouse=True)
def tiny_files_and_pieces(monkeypatch):
    """So that short lives cross many files of games, and leave their moves on flash."""
    for module in (archive_reading, backup, epochs, checkpoint, layout, parts, space, state):
        monkeypatch.setattr(module, "SEGMENT", 400)
    for module in (corrections, long_bytes, long_files, saving):
        monkeypatch.setattr(module, "PIECE", 64)
    monkeypatch.setattr(checkpoint, "_QUICK_TO_REPLAY", 0)


Device.TestCase.settings = settings(
    max_examples=int(os.environ.get("ROLLBOX_MODEL_RUNS", 25)),
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # shrinking a life takes minutes
)
TestDevice = Device.TestCase
