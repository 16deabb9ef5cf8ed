"""A device's life, as steps that each make one change, and all that can be seen of a store."""

import os
import random

import board
import usage

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import kind_named, preset
from rollbox_core.layout import FORMAT, SEGMENT
from rollbox_core.packing import pack_setup
from rollbox_device.storage import (
    backup,
    corrections,
    crashes,
    epochs,
    files,
    rule_sets,
    saved_rules,
    sync,
)

SECTORS, FILES = 160, 3  # a small board, and how many files of games it has room for
_HOUSE = preset("six-dice").changed({"target": 2000, "three_pairs": 750}, "Ours")
_OTHER = preset("classic").changed({"three_ones": 500}, "Theirs")
_TABLE = bytes(range(250)) * 20
_KEEPER = Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True)
_ENDLESS = Setup(preset("classic").changed({"target": 1_000_000}), usage.NAMES, real_dice=True)
_SAMPLES = __file__.rsplit("/", 3)[0] + "/device/storage/samples/format-"
_released = {}  # the files of an earlier format that the present life began with


def view(store):
    """(where the archive starts, its bytes, everything else)"""
    summary, totals = sync.summary(store), store.totals
    start = summary.pop("start")
    sets = [(rules, usage.saved_table(store, rules)) for rules in saved_rules.load(store)]
    recent = usage.scan(store, max(start, summary["end"] - 200))[0]
    seen = {
        "summary": summary,
        "game": (pack_setup(store.game.setup), list(store.moves()), store.game.totals[:]),
        "turn": (store.move_count, store.game.turn.throws[:], store.game.last_move),
        "totals": (totals.games, totals.turns, totals.points, totals.faces[:]),
        "records": (totals.top_ten, totals.wins),
        "recent games": [record.encode() for record in recent],
        "preferences": (store.settings, store.roster, sets, store.last_setup("5000")),
        "evening": (
            store.tonight,
            [bests.__dict__ for bests in totals.bests],
            store.recent_tables(),
        ),
        "waiting": [waiting_game(store, name) for name in store.waiting],
        "can reopen": (store.can_reopen, store.replaced),
        "pad": (store.pad, store.dropped, store.correction),
        "crashes": store.crashes(),
    }
    return start, sync.read(store, summary["epoch"], start, 4 * SEGMENT), seen


def waiting_game(store, name):
    packed = store.log.folder.load(f"waiting-{kind_named(name).number}")
    return name, packed, store.log.state.waiting[name]


def files_in(folder):
    """The content of each, by its path from there."""
    found = {}
    for name, kind, *_ in os.ilistdir(folder):
        if kind == 0x8000:
            found[name] = files.read(f"{folder}/{name}")
        elif not name.startswith("."):
            found.update(
                {f"{name}/{path}": data for path, data in files_in(f"{folder}/{name}").items()}
            )
    return found


def check_format():
    """While the file `format` lets older firmware in, that must find the files as it left them."""
    if _released and files.read("data/format") == _released["format"]:
        found = files_in("data")
        found.pop("draft", None)
        assert found == _released, "the old format was changed"


def upgrades():
    """Lives whose first start is on the flash of each earlier format, in a game."""
    mute = "settings", lambda store: store.change_settings({"mute": not store.settings["mute"]})
    put_aside = "put aside", lambda store: store.start(usage.SOLO)
    for number in range(1, FORMAT):
        _released.clear()
        _released.update(files_in(_SAMPLES + str(number)))
        chip = board.power_on(board.formatted(SECTORS))
        epochs.make_folders(files.Folder("data"))
        for path, data in _released.items():
            files.append("data/" + path, data)
        yield chip.copy(), lambda _: (mute, put_aside, _resume("5000"))


def _resume(game):
    return "resume", lambda store: store.resume(game)


def _rename(seat, name):
    return "rename", lambda store: corrections.rename(store, seat, name)


def _key_in(store):
    store.set_pad(750, (0, 0, 1, 12))
    store._pad_due = 0
    store.save_pad()


def long_life():
    yield board.formatted(SECTORS), _steps


def _steps(store):
    """Yields (name, function of a store). It looks at `store` to choose the next step.

    A step with no name only gets the store somewhere, and is not interrupted.
    """

    def start(setup):
        return "start", lambda store: store.start(setup)

    def play(presses=1000, idle=True):
        for _ in range(presses):
            if store.game.over:
                return
            chosen = usage.next_moves(store.game, random)
            yield "play", lambda store, chosen=chosen: store.play(*chosen)
            while idle and store.has_chores():
                yield "compaction", lambda store: store.step()

    def solo_games(count, idle=True):
        for _ in range(count):
            yield start(usage.SOLO)
            yield from play(idle=idle)

    def rewrite(changed):
        return "rewrite", lambda store: store.rewrite(changed)

    def fill_up_to(position):
        while sync.summary(store)["end"] < position - 600:
            yield None, usage.play_wide_game
        while sync.summary(store)["end"] < position - 40:
            yield None, lambda store: usage.play_game(store, usage.SOLO, random)

    synced = ("sync", usage.acknowledge)

    yield from play()
    yield "settings", lambda store: store.change_settings({"mute": True, "brightness": 5})
    yield "settings", lambda store: store.set_roster(usage.NAMES)
    yield from solo_games(12)
    yield synced
    yield "rules", lambda store: rule_sets.save(store, _HOUSE, usage.send_table(store, _TABLE))
    yield "rules", lambda store: rule_sets.save(store, _OTHER, bytes(range(100)) * 9)
    yield start(Setup(_HOUSE, usage.NAMES[:3], ["", "expert", ""]))
    yield from play(40)
    yield synced
    yield "rules", lambda store: rule_sets.save(store, _OTHER.changed({}, "Yours"), b"", "Theirs")
    yield "rules", lambda store: rule_sets.remove(store, "Yours")
    yield "crash", lambda store: crashes.log(store.folder, "Traceback\n" * 40)
    yield from play()
    yield start(usage.FOUR)
    yield from play(150, idle=False)
    yield "play", lambda store: store.play(moves.leave(1))

    # The table changes, and the game waits for another, which then waits in its turn.
    yield "join", lambda store: store.play(moves.join("Guest"), moves.total(4, 1500))
    yield "join", lambda store: store.play(moves.rejoin(1))
    yield _rename(0, "Alex")
    yield _rename(4, "Grandma")
    yield "put aside", lambda store: store.start(Setup(preset("drop-dead"), usage.NAMES))
    yield from play(5)
    yield _resume("5000")
    yield rewrite(list(store.moves())[:-1])
    yield from play(5)
    yield "new evening", lambda store: store.settle_evening(False)
    yield "backup", backup.begin
    saved = usage.back_up(store)

    # Keep the score, and get it wrong. The first of these abandons the waiting game.
    yield "put aside", lambda store: store.start(_KEEPER)
    yield from play(1)
    yield "pad", _key_in
    yield start(_KEEPER)
    yield "reopen", lambda store: store.reopen()
    yield rewrite([])
    yield from play()
    yield synced
    yield start(usage.SOLO)
    yield "reopen", lambda store: store.reopen()
    yield rewrite([moves.points(3), moves.points(40)])
    yield rewrite([moves.points(3)])
    yield from play()
    yield start(Setup(preset("drop-dead"), ["Newcomer"], real_dice=True))
    yield rewrite([moves.points(9)])

    # A game too long to be held in memory: corrected near its start, put aside, and ended.
    yield start(_ENDLESS)
    yield None, lambda store: store.play(*[moves.points(350 + 50 * n) for n in range(450)])
    yield "play", lambda store: store.play(moves.BUST)
    yield rewrite(list(store.moves())[1:])
    yield "new target", lambda store: usage.change_rules(store, {"target": 900_000})
    yield "put aside", lambda store: store.start(usage.SOLO)
    yield _resume("5000")
    yield "play", lambda store: store.play(moves.END)
    yield "backup", backup.begin
    yield _rename(0, "Anna")

    # Into a second file; then past the last, dropping synced games; and then unsynced ones.
    for filled in (1, 3, 4):
        yield from fill_up_to(filled * SEGMENT)
        if filled == 1:
            yield "settings", lambda store: store.set_roster(usage.WIDE.players)
        yield from solo_games(14, idle=filled != 4)
        if filled == 1:
            yield synced
    assert sync.summary(store)["start"] == 2 * SEGMENT

    yield "restore", lambda store: usage.restore(store, saved)
    yield from play(20)
    yield "erase", lambda store: store.erase_stats()
    yield from play(20)
    yield _resume("drop-dead")
    yield from solo_games(10)
