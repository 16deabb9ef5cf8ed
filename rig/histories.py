"""Flash contents to start from, made by playing games through the real Store on the host."""

import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from rig.chip import IMAGE
from rig.on_device.storage import usage
from rollbox.virtual.chip import parts
from rollbox.virtual.guest.nor import SECTOR
from rollbox_core import moves
from rollbox_core.five_thousand_keys import MAX_TARGET
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset
from rollbox_core.long_files import SUBFOLDERS
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.rules import Rules
from rollbox_device.storage import Store, rule_sets, sync
from rollbox_device.storage.rule_sets import MAX_SETS

Files = dict[str, bytes]

_NEARLY_DUE = 293  # bytes of journal, with no room for another press
# Its advice table, of 5.4 KB, is larger than that of any published set.
HOUSE_RULES = preset("farkle").changed(
    {
        "extra_alike": "double",
        "full_house": 1500,
        "high_straight": 1500,
        "low_straight": 750,
        "minimum_bank": 1000,
        "no_counters": 500,
        "piggyback": True,
        "points_6666": 700,
        "three_ones": 1000,
    },
    "The whole family",
)


@cache
def solo_games(count: int) -> Files:
    """This many games of Drop Dead, and the next one ready."""
    return _files_after(lambda store: _play_solo(store, count))


@cache
def ten_players_on_full_flash() -> Files:
    """An archive that has begun to drop games, and classic 5000 as its last round begins."""

    def play(store: Store) -> None:
        while not sync.summary(store)["start"]:
            usage.play_wide_game(store)
        _play_to_last_round(store, preset("classic"))

    return _files_after(play)


@cache
def ten_players_before_a_checkpoint() -> Files:
    """Classic 5000 in its fifth round or so, with as long a journal as a quiet moment leaves."""

    def play(store: Store) -> None:
        chance = Random(0)
        store.start(Setup(preset("classic"), usage.NAMES))
        while store.move_count < 200 or store.log.journal_size < _NEARLY_DUE:
            store.play(*usage.next_moves(store.game, chance))
            usage.idle(store)

    return _files_after(play)


@cache
def busiest_table(house_rules: bool = False) -> Files:
    """All that takes heap at once: a full roster and records, ten players, the largest preset.

    With `house_rules`, the game is of the last of eight saved sets, which has no advice table yet.
    """

    def play(store: Store) -> None:
        chance = Random(0)
        store.set_roster([*usage.NAMES, *(f"Long name {number}" for number in range(20))])
        for first in range(0, len(store.roster), 2):
            for _ in range(4):
                setup = Setup(preset("drop-dead"), store.roster[first : first + 2])
                usage.play_game(store, setup, chance)
        _play_solo(store, 200)
        store.change_settings({"coach": True})
        rules = preset("farkle")
        if house_rules:
            for number in range(1, MAX_SETS):
                rule_sets.save(
                    store, rules.changed({"target": 1000 * number}, f"Long name {number}")
                )
            rules = HOUSE_RULES
            rule_sets.save(store, rules)
        _play_to_last_round(store, rules)
        store.play(moves.throw((1, 1, 1, 5, 5, 5)))  # a throw with many keeps

    return _files_after(play)


@cache
def near_the_move_limit(real_dice: bool) -> Files:
    """Ten players of 5000, just after a bank that can be undone."""

    def play(store: Store) -> None:
        chance = Random(0)
        setup = Setup(preset("classic").changed({"target": MAX_TARGET}), usage.NAMES, (), real_dice)
        game, made = new_game(setup), list[moves.Move]()
        while len(made) < MAX_MOVES - 50 or not (real_dice or made[-1] == moves.BANK):
            for move in [moves.points(350)] if real_dice else usage.next_moves(game, chance):
                game.play(move)
                made.append(move)
        store.start(setup)
        store.rewrite(made)
        usage.idle(store)

    return _files_after(play)


def without_position(files: Files) -> Files:
    """As after an update or a restore, when the game has to be replayed."""
    return {path: content for path, content in files.items() if path != "data/position"}


def _play_solo(store: Store, count: int) -> None:
    chance = Random(count)
    for _ in range(count):
        usage.play_game(store, usage.SOLO, chance)
    store.start(usage.SOLO)
    store.make_checkpoint()  # so that two histories differ in their archives alone


def _play_to_last_round(store: Store, rules: Rules) -> None:
    chance = Random(0)
    store.start(Setup(rules, usage.NAMES))
    while max(store.game.totals) < store.game.rules["target"]:
        store.play(*usage.next_moves(store.game, chance))
        usage.idle(store)


def _files_after(play: Callable[[Store], None]) -> Files:
    sectors = parts.image(IMAGE).model.files_size // SECTOR
    empty_pico = (SECTOR, SECTOR, sectors, sectors)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            patch("os.statvfs", lambda _: empty_pico, create=True),
            patch("os.urandom", Random(0).randbytes),
        ):
            play(Store(str(folder / "data"), lambda: 1_800_000_000))
        paths = [path for path in folder.rglob("*") if path.is_file()]
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return {f"data/{name}/": b"" for name in SUBFOLDERS} | files
