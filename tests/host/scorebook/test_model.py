"""Two computers and two boards, against a plain list of the games that were played.

Games come by sync and on paper, are put right in every way, and travel as copies and as JSON,
through restores, time zones and wrong clocks. The model knows each fact about a game as the changes
that were made to it, and which others each was made in sight of. A computer must show a change that
it knows of, and that nothing it knows of has replaced. Two that know the same must agree.
"""

import os
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path
from random import Random

import pytest

from rig.on_device.storage import usage
from rollbox.scorebook import export, mending, naming
from rollbox.scorebook.figures.standings import work_out
from rollbox.scorebook.intake.files import Options, Source, take_files
from rollbox.scorebook.intake.mended import Unsure
from rollbox.scorebook.selection import DELETED_OR_NOT, EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.boards import CablelessBoard
from tests.support.games import DAY

LIVES = int(os.environ.get("ROLLBOX_MODEL_RUNS", 4))
STEPS = 70
YEAR = 365 * DAY
ZONES = ("UTC0", "LAX+8", "TYO-9", "AKL-13")
GUEST = "Player 3"
TABLES = (["Ann", "Bob", GUEST], ["Ann", "Bobby", "Cy"])


@dataclass(frozen=True, eq=False)
class Change:
    """Of one fact, such as (7, "note"). A game is known by Ann's score, which never changes."""

    fact: tuple
    value: object
    knew: frozenset = frozenset()


@dataclass
class Game:
    names: list
    ended: int | None = None  # on a board
    day: str | None = None  # on paper
    id: str | None = None


@dataclass(eq=False)
class Computer:
    folder: Path
    games: set = field(default_factory=set)
    known: set = field(default_factory=set)
    withdrawn: set = field(default_factory=set)
    paper: dict = field(default_factory=dict)  # Bob's scores in the file, when it last read that

    def standing(self, *fact):
        return [each for each in self.known - self.withdrawn if each.fact == fact]

    def may_show(self, *fact, otherwise=None):
        changes = self.standing(*fact)
        latest = [one for one in changes if not any(one in other.knew for other in changes)]
        return [each.value for each in latest] or [otherwise]

    def change(self, *fact, value):
        self.known.add(Change(fact, value, frozenset(self.known)))


class Board(CablelessBoard):
    archive = ()  # Bob's score in each record, as a Change
    last = None  # the version that can be corrected
    reopened = False


class House:
    def __init__(self, chance, folder, monkeypatch):
        self.chance, self.folder, self.monkeypatch = chance, folder, monkeypatch
        self.now, self.clock_error, self.numbers = 1_800_000_000, 0, count(1)
        monkeypatch.setattr("time.time", lambda: self.now + self.clock_error)
        self.computers = [Computer(folder / name) for name in "ab"]
        self.boards = [Board(str(folder / name), self) for name in ("first", "second")]
        self.games, self.paper, self.backups, self.exports = {}, {}, [], []
        self.copies = {}  # the latest of each computer
        self.reopened = set()  # at some time
        for board in self.boards:
            board.power_cut()

    @contextmanager
    def at(self, computer):
        self.monkeypatch.setenv("ROLLBOX_HOME", str(computer.folder))
        with Scorebook.open() as book:
            yield book

    # On a board

    def play(self, computer, board):
        ann, names = next(self.numbers), self.chance.choice(TABLES)
        self.finish(computer, board)
        self.games[ann] = Game(names, ended=self.now)
        board.store.start(Setup(preset("drop-dead"), names, real_dice=True))
        self.file(board, Change((ann, "Bob"), 5), lambda turns: board.store.play(*turns))

    def correct(self, computer, board):
        if old := board.last:
            score = self.chance.choice([n for n in (7, 12, 30) if n != old.value])
            self.file(board, Change(old.fact, score, old.knew | {old}), board.store.rewrite)

    def reopen(self, computer, board):
        if board.last:
            board.store.rewrite([moves.points(board.last.fact[0])])
            board.reopened = True
            self.reopened.add(board.last.fact[0])

    def finish(self, computer, board):
        if board.reopened:
            self.correct(computer, board)

    def file(self, board, version, play):
        play([moves.points(points) for points in (version.fact[0], version.value, 1)])
        board.archive, board.last, board.reopened = (*board.archive, version), version, False

    def power_cut(self, computer, board):
        board.power_cut()

    def back_up(self, computer, board):
        self.backups.append((usage.back_up(board.store), board.archive, board.last, board.reopened))

    def restore(self, computer, board):
        if self.backups:
            parts, board.archive, board.last, board.reopened = self.chance.choice(self.backups[-2:])
            usage.restore(board.store, parts)

    # Ways in and out

    def sync(self, computer, board):
        anns = {version.fact[0] for version in board.archive}
        with self.at(computer) as book:
            assert sync(board, book, lambda done, total: None).added.new == len(
                anns - computer.games
            )
        computer.games |= anns
        computer.known.update(board.archive)

    def write_a_game(self, computer, board):
        ann, day = next(self.numbers), self.chance.choice([None, "2020-04-16"])
        self.games[ann] = Game(["Ann", "Bob", "Cy"], day=day)
        self.paper[ann] = Change((ann, "Bob"), 5)
        self.import_paper(self.computers[0], board)

    def mend_the_paper(self, computer, board):
        if self.paper:
            old = self.chance.choice(list(self.paper.values()))
            self.paper[old.fact[0]] = Change(old.fact, 1000 + next(self.numbers), old.knew | {old})
            self.import_paper(self.computers[0], board)

    def import_paper(self, computer, board):
        text = "".join(
            f"rules drop-dead\n{f'date {day}' if (day := self.games[ann].day) else ''}\n"
            f"players Ann, Bob, Cy\nresult Ann {ann}\n"
            f"result Bob {bob.value}\nresult Cy {ann + 500}\n"
            for ann, bob in self.paper.items()
        )
        if text:
            (self.folder / "games.txt").write_text(text)
            try:
                added = self.take(computer, self.folder / "games.txt")
            except Unsure:  # a short file has too little to go by
                here = computer.games & self.paper.keys()
                assert any(self.paper[ann] not in computer.known for ann in here)
                added = self.take(computer, self.folder / "games.txt", "correct")
            assert added.new == len(self.paper.keys() - computer.games)
            computer.games.update(self.paper)
            computer.known.update(self.paper.values())

    def take_a_copy(self, computer, board):
        (other,) = set(self.computers) - {computer}
        self.copies[other] = self.export(other, "copy")
        news = other.games - computer.games - self.deleted(other)
        assert self.take(computer, self.copies[other]).new == len(news)
        computer.games |= other.games
        computer.known |= other.known
        computer.withdrawn |= other.withdrawn

    def export_json(self, computer, board):
        """It gives a new computer the same figures, and is old news when it comes back."""
        self.exports.append((computer, path := self.export(computer, "json")))
        new = Computer(self.folder / f"new-{next(self.numbers)}")
        self.take(new, path)
        assert self.figures(new) == self.figures(computer)
        if older := self.copies.get(computer):
            self.take(new, older)
            there, here = self.dates_and_notes(new), self.dates_and_notes(computer)
            assert all(there[ann] == here[ann] for ann in there.keys() & here.keys())

    def import_old_json(self, computer, board):
        if self.exports:
            computer, path = self.chance.choice(self.exports)
            before = self.everything(computer)
            self.take(computer, path)
            assert self.everything(computer) == before

    def export(self, computer, form):
        path = self.folder / f"{next(self.numbers)}.{form}"
        with self.at(computer) as book, path.open("wb") as file:
            export.write(book, EVERYTHING, form, file)
        return path

    def take(self, computer, path, choice=None):
        with self.at(computer) as book, book.changing():
            return take_files(book, [Source.at(path)], Options(choice=choice))

    # Putting right

    def edit_a_game(self, computer, board):
        with self.at(computer) as book:
            games = list(book.games(DELETED_OR_NOT))
            if not games:
                return
            game, number = self.chance.choice(games), next(self.numbers)
            ann, what = game.seats[0].total, self.chance.randrange(6)
            if what == 0 or game.deleted:
                (mending.undelete if game.deleted else mending.delete)(book, [game.id])
                computer.change(ann, "deleted", value=not game.deleted)
            elif what == 1:
                day = str(date.fromordinal(737_000 + number))
                mending.date_games(book, game.id, day)
                computer.change(ann, "day", value=day)
            elif what == 2:
                mending.set_note(book, game.id, f"note {number}")
                computer.change(ann, "note", value=f"note {number}")
            elif what == 3 and game.on_paper:
                mending.correct_scores(book, game.id, game.scores | {game.names[2]: number})
                computer.change(ann, "Cy", value=number)
            elif what == 3:
                naming.give_seat(book, game.id, game.names[2], f"Aunt {number}")
                computer.change(ann, "seat", value=f"Aunt {number}")
            else:
                self.take_one_back(computer, book, game)

    def take_one_back(self, computer, book, game):
        ann = game.seats[0].total
        words = {"day": "Dated {}", "note": "Noted “note {}”", "Cy": "Corrected to Cy {}"}
        made = {
            form.format(str(each.value).removeprefix("note ")): each
            for fact, form in words.items()
            for each in computer.standing(ann, fact)
        }
        if listed := [each for each in mending.changes(book, game) if each.what in made]:
            assert len(listed) == len(made)
            chosen = self.chance.choice(listed)
            mending.take_back(book, game.id, chosen.id)
            computer.withdrawn.add(made[chosen.what])

    def edit_a_name(self, computer, board):
        seated = {name for ann in computer.games for name in self.games[ann].names}
        fact = self.chance.choice(["Ann", "Bobby"])
        with self.at(computer) as book:
            if computer.standing(fact) and self.chance.random() < 0.5:
                naming.rename(book, fact, fact)
                computer.withdrawn.update(computer.standing(fact))
            elif fact == "Ann" and fact in seated:
                name = f"Ann {next(self.numbers)}"
                naming.rename(book, book.people().present("Ann"), name)
                computer.change(fact, value=name)
            elif fact == "Bobby" and {"Bob", "Bobby"} <= seated and not computer.standing(fact):
                naming.rename(book, "Bobby", "Bob", merge=True)
                computer.change(fact, value="Bob")

    # What goes wrong

    def change_zone(self, computer, board):
        self.monkeypatch.setenv("TZ", self.chance.choice(ZONES))
        time.tzset()

    def wrong_clock(self, computer, board):
        """For a sync and something else, between two syncs with the right time."""
        self.sync(computer, board)
        self.play(computer, board)
        self.now, self.clock_error = self.now + 3600, self.chance.choice([-YEAR, YEAR])
        self.sync(computer, board)
        self.chance.choice([self.edit_a_game, self.edit_a_name, self.play])(computer, board)
        self.chance.choice([self.power_cut, self.correct])(computer, board)
        self.now, self.clock_error = self.now + 3600, 0
        self.sync(computer, board)
        with self.at(computer) as book:
            (last,) = (g for g in book.games(DELETED_OR_NOT) if g.seats[0].total == max(self.games))
        assert last.dating.day or self.spans(last, self.games[max(self.games)].ended)

    # What must hold

    def check(self, computer):
        with self.at(computer) as book:
            shown = list(book.games(DELETED_OR_NOT))
        assert sorted(game.seats[0].total for game in shown) == sorted(computer.games)
        for stored in shown:
            ann, bob, third = (seat.total for seat in stored.seats)
            game = self.games[ann]
            assert bob in computer.may_show(ann, "Bob")
            assert third in computer.may_show(ann, "Cy", otherwise=1 if game.ended else ann + 500)
            assert stored.deleted in computer.may_show(ann, "deleted", otherwise=False)
            assert stored.note in computer.may_show(ann, "note", otherwise="")
            assert (stored.dating.day or None) in computer.may_show(ann, "day", otherwise=game.day)
            first, second, last = game.names
            assert stored.names[0] in computer.may_show(first, otherwise=first)
            assert stored.names[1] in computer.may_show(second, otherwise=second)
            assert stored.names[2] in computer.may_show(ann, "seat", otherwise=last)
            assert bool(stored.winners) or ann in self.reopened
            if game.ended:
                assert stored.dating.day or self.spans(stored, game.ended)
                game.id = game.id or stored.id
                assert stored.id == game.id

    def spans(self, stored, moment):
        return stored.dating.earliest <= moment <= stored.dating.latest

    def deleted(self, computer):
        with self.at(computer) as book:
            return {game.seats[0].total for game in book.games(DELETED_OR_NOT) if game.deleted}

    def dates_and_notes(self, computer):
        with self.at(computer) as book:
            games = {game.seats[0].total: game for game in book.games()}
        return {ann: (game.dating.day, game.note) for ann, game in games.items()}

    def figures(self, computer):
        with self.at(computer) as book:
            return work_out(book, EVERYTHING).as_json()

    def everything(self, computer):
        with self.at(computer) as book:
            games = [
                game.in_full() | {"deleted": game.deleted} for game in book.games(DELETED_OR_NOT)
            ]
            return games, naming.renames(book), work_out(book, EVERYTHING).as_json()


WEIGHTS = {
    **dict.fromkeys([House.sync, House.edit_a_game], 6),
    **dict.fromkeys([House.play, House.correct, House.take_a_copy, House.edit_a_name], 3),
    **dict.fromkeys([House.restore, House.back_up, House.power_cut, House.change_zone], 2),
    **dict.fromkeys([House.write_a_game, House.mend_the_paper, House.import_paper], 1.5),
    **dict.fromkeys([House.reopen, House.export_json, House.import_old_json, House.wrong_clock], 1),
}


@pytest.mark.parametrize("seed", range(LIVES))
def test_each_game_is_there_once_as_it_was_last_put_right(seed, tmp_path, monkeypatch, zone):
    chance = Random(seed)
    house = House(chance, tmp_path, monkeypatch)
    for step in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        house.now += chance.choice([1000, 7200, 3 * DAY])
        computer, board = chance.choice(house.computers), chance.choice(house.boards)
        print(step.__name__, computer.folder.name, Path(board.name).name)
        step(house, computer, board)
        house.check(computer)

    a, b = house.computers
    for board in house.boards:
        house.finish(a, board)
        house.sync(a, board)
    for computer in (b, a, b):
        house.take_a_copy(computer, None)
        house.check(computer)
    agreed = house.everything(a)
    assert house.everything(b) == agreed
    with house.at(a) as book:
        book.rebuild()
    assert house.everything(a) == agreed
