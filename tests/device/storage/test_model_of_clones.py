"""Boards restored from each other's backups, corrected and synced in any order, and one computer.

The model knows each version of a game by the versions that it was made from. The sync is the real
one, and the scorebook too: only the cable is left out.
"""

import os
from dataclasses import dataclass, replace
from itertools import count
from random import Random

import pytest

from rig.on_device.storage import usage
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.boards import CablelessBoard

PAIR = Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True)
LIVES = int(os.environ.get("ROLLBOX_MODEL_RUNS", 6))


@dataclass(frozen=True)
class Version:
    """Ann's score is the game's own, and Bob's is the version's."""

    ann: int
    bob: int
    made_from: frozenset = frozenset()


@dataclass(frozen=True)
class Memory:
    """What a board holds, and so a backup of it."""

    archive: tuple = ()
    correctable: Version | None = None


class Board(CablelessBoard):
    def __init__(self, name, house):
        super().__init__(name, house)
        self.memory, self.own_corrections = Memory(), set()

    def file(self, version):
        self.memory = Memory((*self.memory.archive, version), version)


class House:
    def __init__(self, chance, book):
        self.chance, self.book, self.now = chance, book, 1_800_000_000
        self.scores, self.backups, self.read, self.latest_game = count(1), [], set(), None
        self.boards = [Board(name, self) for name in ("first", "second", "third")]

    def play(self, board):
        version = self.latest_game = Version(next(self.scores), next(self.scores))
        board.store.start(PAIR)
        board.store.play(moves.points(version.ann), moves.points(version.bob))
        board.file(version)
        self.played_on = board, board.store

    def correct(self, board):
        if old := board.memory.correctable:
            new = replace(old, bob=next(self.scores), made_from=old.made_from | {old.bob})
            if board.store.can_reopen:
                board.store.reopen()
            board.store.rewrite([moves.points(new.ann), moves.points(new.bob)])
            board.file(new)
            board.own_corrections.add(new)

    def set_up_the_next_game(self, board):
        board.store.start(PAIR)

    def power_cut(self, board):
        board.power_cut()

    def back_up(self, board):
        self.backups.append((usage.back_up(board.store), board.memory))

    def restore(self, board):
        if self.backups:
            parts, board.memory = self.chance.choice(self.backups[-3:])
            usage.restore(board.store, parts)
            board.own_corrections = set()

    def erase(self, board):
        board.store.erase_stats()
        board.memory = Memory()

    def sync(self, board):
        news = [version for version in board.memory.archive if version not in self.read]
        games_before = {version.ann for version in self.read}
        self.read.update(news)
        report = sync(board, self.book, lambda done, total: None)
        games = [game.play.totals for game in self.book.games()]
        shown = dict(games)

        assert sorted(ann for ann, _ in games) == sorted({version.ann for version in self.read})
        assert report.added.new == len(shown.keys() - games_before)
        assert not {bob for version in self.read for bob in version.made_from} & {*shown.values()}
        # Of corrections that know nothing of each other, the one that a board has just made stands.
        for version in {version.ann: version for version in news}.values():
            if version in board.own_corrections:
                assert shown[version.ann] == version.bob
        latest = self.latest_game
        if latest in news and self.played_on == (board, board.store):
            assert self.book.find("last").play.totals[0] == latest.ann
        self.played_on = None  # what another board brings now may be undated, and pass for later


@pytest.mark.parametrize("seed", range(LIVES))
def test_each_game_is_there_once_in_a_version_that_nothing_has_replaced(seed, monkeypatch):
    chance = Random(seed)
    steps = {House.play: 2, House.correct: 5, House.back_up: 2, House.restore: 4, House.sync: 4}
    steps |= {House.set_up_the_next_game: 1, House.power_cut: 1, House.erase: 0.3}
    with Scorebook.open() as book:
        house = House(chance, book)
        monkeypatch.setattr("time.time", lambda: house.now)
        for board in house.boards:
            board.power_cut()
        house.play(house.boards[0])
        for step in chance.choices(list(steps), list(steps.values()), k=80):
            house.now += chance.choice([5, 600, 86_400])
            board = chance.choice(house.boards)
            print(step.__name__, board.name)
            step(house, board)
        for board in house.boards:
            house.sync(board)
