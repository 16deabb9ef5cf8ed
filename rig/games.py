"""Seeded, realistic games, and a short way to put them in the scorebook."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.device import Archive, finish_sync, take_records
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.log import Cursor
from rollbox_core import moves
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.five_thousand_keys import PRESETS
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset
from rollbox_core.moves import Move
from rollbox_core.packing import pack_move
from rollbox_core.record import Record
from rollbox_core.replay import replay

PRESETS_OF_5000 = tuple(name for _, name, _ in PRESETS)
DEVICE = "e6614c311b0a2f27"
EPOCH = 0x3FA9C1D2
NEW_YEAR = 1_672_531_200  # 2023-01-01 00:00 UTC
DAY = 86_400
# Each player's habit in 5000: the points at which they bank.
HABITS = {"Ann": 300, "Bob": 700, "Cleo": 400, "Dev": 1000, "Esme": 150, "Finn": 550}


def played_out(setup: Setup, rng: random.Random) -> list[Move]:
    """The moves of a whole game, with fair dice and players who stick to a habit."""
    game, played = new_game(setup), []

    def play(move: Move) -> None:
        game.play(move)
        played.append(move)
        assert len(played) < 100_000, "the game never ends"

    while not game.over:
        play(moves.throw(rng.choices(range(1, 7), k=game.turn.dice)))
        if isinstance(game, FiveThousand) and game.offer:
            play(moves.keep(game.scorer.keeps(game.offer)[0][1]))
            habit = HABITS.get(setup.players[game.seat], 350)
            enough = max(game.needed_to_lead() or habit, game.least_bank())
            if game.turn.points >= enough and not game.must_throw_on():
                play(moves.BANK)
    return played


def record_of(
    setup: Setup,
    played: Sequence[Move],
    number: int = 1,
    *,
    epoch: int = EPOCH,
    revision: int = 0,
    time: int | None = None,
    **claims: Any,
) -> Record:
    """What a device would archive. `claims` (finished, totals) make it a record that lies."""
    if len(claims) < 2:
        game = replay(setup, played)
        claims = {"finished": game.finished, "totals": game.totals} | claims
    packed = b"".join(map(pack_move, played))
    return Record(epoch, number, revision, time, setup, packed, **claims)


def evenings(count: int, seed: int = 1, epoch: int = EPOCH) -> Iterator[Record]:
    """A family's records, in order: both games, some computers, some abandoned or undated."""
    rng, day = random.Random(seed), NEW_YEAR
    for number in range(1, count + 1):
        day += DAY * rng.choice([0, 0, 0, 0, 1, 2, 5])
        setup = _family_setup(rng)
        played = played_out(setup, rng)
        if rng.random() < 0.03:
            played = played[: max(1, len(played) // 2)]
        time = day + 18 * 3600 + number if rng.random() < 0.8 else None
        yield record_of(setup, played, number, epoch=epoch, time=time)


def store(
    *records: Record,
    device: str = DEVICE,
    synced_at: int = NEW_YEAR + 400 * DAY,
    archive: int | None = None,
    **known: Any,
) -> Added:
    """Add records as one sync would. `archive` is the device's epoch, if not the last record's.

    `known` has the sittings and ages that the device knows.
    """
    read = Archive(device, records[-1].epoch if archive is None else archive, synced_at, **known)
    with Scorebook.open() as book:
        return take_records(book, read, records, Cursor(1)) + finish_sync(book, read, ())


def store_many(records: Sequence[Record], games: int) -> None:
    """Add `records` over and over, under a new epoch each time, until there are so many games."""
    copies = (
        Record(r.epoch + copy, r.number, 0, r.time, r.setup, r.packed_moves, r.finished, r.totals)
        for copy in range(games // len(records))
        for r in records
    )
    with Scorebook.open() as book:
        take_records(book, Archive(DEVICE, EPOCH, NEW_YEAR + 1000 * DAY), copies, Cursor(1))
        assert book.count() == games


def _family_setup(rng: random.Random) -> Setup:
    if rng.random() < 0.55:
        return Setup(preset("drop-dead"), rng.sample(list(HABITS), rng.choice([1, 1, 1, 2, 4])))
    rules = preset(rng.choice(["classic"] * 5 + ["farkle"]))
    players = rng.sample(list(HABITS), rng.randint(2, 4))
    if rng.random() < 0.15:
        return Setup(rules, [*players, "Robo"], [""] * len(players) + ["cautious"])
    return Setup(rules, players)
