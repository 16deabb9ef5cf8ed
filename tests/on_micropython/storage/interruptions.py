"""Interrupt every step of a device's life, and check that it then happened wholly or not at all.

Arguments: the life, "long" or "upgrade"; "cut" or "ctrl-c"; N, to try a seeded one in N of
the points; and any fault to plant, with the one kind of step in which to look for it.
Prints, as JSON, how many points were tried in each kind of step. The first failure ends it.
"""

import json
import os
import random
import sys

import board
import life

from rollbox_core.layout import SEGMENT
from rollbox_device.storage import checkpoint, epochs, files, saving, waiting

LIFE, MODE, ONE_IN = sys.argv[1], sys.argv[2], int(sys.argv[3])
FAULT, ONLY_IN = sys.argv[4:] or (None, None)
_EVERY_NTH_READ = 5
tried = {}


class SteadyOs:
    """So that a step that is done again picks the same epoch."""

    urandom, listdir, mkdir = bytes, os.listdir, os.mkdir


class Sampler:
    """Has its own generator, so that the life is the same whatever is sampled."""

    def __init__(self):
        self._state = 1
        self._seen = {}

    def below(self, limit):
        self._state = self._state * 48271 % 0x7FFFFFFF
        return self._state % limit

    def wants(self, name):
        if ONLY_IN not in (None, name):
            return False
        # Rare kinds of step are sampled more densely, so that a small sample leaves none out.
        self._seen[name] = self._seen.get(name, 0) + 1
        return self.below(min(ONE_IN, self._seen[name])) == 0

    def noise(self, count):
        pattern = bytes(self.below(256) for _ in range(61))
        return (pattern * (count // 61 + 1))[:count]


sampler = Sampler()


def count(name):
    tried[name] = tried.get(name, 0) + 1


def collect_cuts(chip, wanted):
    """From now on, note what the flash would hold if the power failed at or inside a change."""
    images = []

    def before_change(tear):
        if wanted():
            images.append(chip.copy())
        if wanted():
            whole = chip.copy()
            tear(sampler.noise)
            images.append(chip.copy())
            chip.image.sectors = whole

    chip.before_change = before_change
    return images


def matches(found, expected):
    """The games that there is no room for may have been dropped already, or not yet."""
    start, data, seen = found
    must_keep = (seen["summary"]["end"] - 1) // SEGMENT + 1 - life.FILES
    return (
        seen == expected[2]
        and expected[0] <= start <= max(expected[0], must_keep * SEGMENT)
        and data == expected[1][start - expected[0] :]
    )


def check(store, step, before, after):
    """The store is as before the step or as after it, and can be taken on from there."""
    found = life.view(store)
    if not matches(found, after):
        assert matches(found, before), f"neither before nor after: {found[2]}"
        step(store)
    store.make_checkpoint()  # forces everything that recovery left for later
    found = life.view(board.open_store())
    assert matches(found, after), f"went wrong afterwards: {found[2]}"


def after_cut(image, name, step, before, after):
    chip = board.power_on(image)
    life.check_format()
    # Cut again: anywhere in start-up's repairs, and here and there in what follows.
    again = collect_cuts(chip, lambda: sampler.below(min(ONE_IN, 8)) == 0)
    store = board.open_store()
    later = collect_cuts(chip, lambda: sampler.below(4) == 0)
    check(store, step, before, after)
    count(name)
    for image in again + ([later[sampler.below(len(later))]] if later else []):
        board.power_on(image)
        check(board.open_store(), step, before, after)
        count("recovery")


class CtrlC:
    """Presses Ctrl-C at the nth chance.

    The Pico's flash driver gives one after each read, program and erase, in the middle of littlefs;
    there it waits while the firmware holds it back. Around each write to a file it is raised even
    so, and stands for any exception.
    """

    def __init__(self, nth):
        self.left = nth
        self.file = None
        self._reads = 0
        self._held = self._waiting = False

    def kbd_intr(self, character):
        self._held = character != 3
        if self._waiting and not self._held:
            raise KeyboardInterrupt

    def in_driver(self, operation):
        self._reads += operation == "read"
        if operation == "write" or self._reads % _EVERY_NTH_READ == 0:
            self._chance(self._held)

    def _chance(self, held=False):
        self.left -= 1
        if self.left == 0:
            self._waiting = held
            if not held:
                raise KeyboardInterrupt

    def open(self, path, mode):
        if mode == "rb":
            return open(path, mode)
        self.file = open(path, mode)  # noqa: SIM115
        self._chance()
        return self

    def write(self, data):
        self._chance()
        self.file.write(data)
        self._chance()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()


def run_with_ctrl_c(image, step, nth):
    """Returns the chip, and how many chances there were."""
    chip, key = board.power_on(image), CtrlC(nth)
    store = board.open_store() if step else None
    chip.after_call, files.open, saving.open = key.in_driver, key.open, key.open
    files.kbd_intr = key.kbd_intr if FAULT != "no-hold" else lambda _: None
    try:
        (step or (lambda _: board.open_store()))(store)
    except KeyboardInterrupt:
        pass
    chip.after_call, files.open, saving.open, files.kbd_intr = None, open, open, lambda _: None
    chip.left_open, key.file = key.file, None
    return chip, nth - key.left


def try_ctrl_c(image, name, step, before, after, tries):
    first = None if name == "first start" else step
    chances = run_with_ctrl_c(image, first, -1)[1]
    for nth in range(chances) if ONE_IN == 1 else [sampler.below(chances) for _ in range(tries)]:
        chip, _ = run_with_ctrl_c(image, first, 1 + nth)
        board.soft_reset(chip)
        life.check_format()
        check(board.open_store(), step, before, after)
        count(name)


def plant(fault):
    """Each breaks one of the things that the design relies on."""
    seal = saving.seal
    if fault == "spill-twice":
        flush, size = checkpoint.flush, files.Folder.size

        def trusting(log):
            files.Folder.size = lambda *_: log.state.archive.written % SEGMENT
            flush(log)
            files.Folder.size = size

        checkpoint.flush = trusting
    elif fault == "journal-goes-first":

        def hasty(folder, name, *pieces):
            if name == "state":
                saving.remove_tree(folder.path("journal"))
                epochs.make_folders(folder)
            seal(folder, name, *pieces)

        saving.seal = hasty
    elif fault == "write-in-place":

        def in_place(folder, name, pieces):
            with saving.open(folder.path(name), "wb") as file:
                for piece in pieces:
                    file.write(piece)

        saving.replace = in_place
    elif fault == "waiting-goes-first":
        take_up = waiting._take_up

        def tidy(log, name):
            whole = take_up(log, name)
            saving.remove_tree(log.folder.path(waiting.waiting_file(name)))
            return whole

        waiting._take_up = tidy
    elif fault == "format-goes-last":
        replace = saving.replace

        def late(folder, name, pieces):
            if name != "format":
                replace(folder, name, pieces)
            if name == "state":
                replace(folder, "format", [b"3\n"])

        saving.replace = late


def live(image, steps):
    """Do each step undisturbed, and then look into the ways that it could have been stopped."""
    chip = board.Chip(image)
    littlefs = board.littlefs_on(chip)
    board.switch_to(littlefs)
    store = None

    def attempt(name, step):
        nonlocal store
        image, pages, key, new = chip.copy(), chip.pages, CtrlC(-1), store is None
        cuts = collect_cuts(chip, lambda: MODE == "cut" and sampler.wants(name))
        chip.after_call = key.in_driver if MODE == "ctrl-c" else None
        store = store or board.open_store()
        step(store)
        chip.before_change = chip.after_call = None
        if chip.pages == pages:
            return
        tries = sum([sampler.wants(name) for _ in range(-1 - key.left)])
        if not (cuts or tries):
            return
        before = after = life.view(store)
        if not new:
            board.power_on(image)
            before = life.view(board.open_store())
        try:
            for cut in cuts:
                after_cut(cut, name, step, before, after)
            if tries:
                try_ctrl_c(image, name, step, before, after, tries)
        except AssertionError as error:
            print(f"FAILED in {name}: {error}")
            sys.exit(1)
        board.switch_to(littlefs)

    attempt("first start", lambda _: None)
    for name, step in steps(store):
        attempt(name, step) if name else step(store)


def main():
    random.seed(1)
    epochs.os, files.open, saving.open = SteadyOs, open, open
    plant(FAULT)
    lives = {"long": life.long_life, "upgrade": life.upgrades}
    for image, steps in lives[LIFE]():
        live(image, steps)
    print(json.dumps(tried))


main()
