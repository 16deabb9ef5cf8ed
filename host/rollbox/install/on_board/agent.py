"""Runs on the board, sent as source through mpremote: the steps of an installation.

It has to load on whatever MicroPython the user has, so that a wrong one can be named.
"""

import sys

sys.path.clear()  # A json.py that another project left must not stand in for the built-in one.

import binascii
import gc
import hashlib
import json
import os

import machine

if False:  # types only
    from typing import BinaryIO

_WATCHDOG_CONTROL = {"RP2040": 0x40058000, "RP2350": 0x400D8000}
_CLEAR_BITS, _ENABLE = 0x3000, 1 << 30
_FOLDER = 0x4000
_UNFINISHED = "rollbox.part"

_writing: "list[BinaryIO]" = []


def say(**facts: object) -> None:
    print("#rollbox", json.dumps(facts))


def stop_watchdog() -> None:
    """One that the last program started outlives Ctrl-C, and would reboot the board mid-copy."""
    for chip, address in _WATCHDOG_CONTROL.items():
        if chip in os.uname().machine:
            machine.mem32[address + _CLEAR_BITS] = _ENABLE


def survey(pointer: str, slots: "tuple[str, ...]", version_file: str) -> None:
    names = os.listdir()
    paths = [name for name in names if name.startswith("main.py")]
    for slot in slots:
        if slot in names:
            paths += [slot + "/" + name for name in os.listdir(slot)]
    active = None
    if pointer in names:
        with open(pointer, "rb") as file:
            content = file.read(16)
        active = {slot.encode(): slot for slot in slots}.get(content)
    rollbox = []
    if active and active + "/" + version_file in paths:
        with open(active + "/" + version_file, "rb") as file:
            rollbox = list(file.read(32))  # as numbers, since a damaged file need not be text
    block, _, blocks, free = os.statvfs("/")[:4]
    # The count wraps on a full disk, and it takes every folder's two blocks twice.
    free = free + 2 * _count_folders(".") if 0 <= free <= blocks else 0
    say(
        machine=os.uname().machine,
        micropython=sys.implementation.version[:3],
        mpy=getattr(sys.implementation, "_mpy", 0) & 0xFF,
        heap=gc.mem_alloc() + gc.mem_free(),
        free=block * free,
        data="data" in names,
        active=active,
        rollbox=rollbox,
        files={path: (os.stat(path)[6], _digest(path)) for path in paths},
    )


def empty(slot: str) -> None:
    if slot not in os.listdir():
        os.mkdir(slot)
    for name in os.listdir(slot):
        os.remove(slot + "/" + name)


def begin(path: str) -> None:
    _writing.append(open(path, "wb"))  # noqa: SIM115 (it stays open from one script to the next)


def write(base64: bytes) -> None:
    _writing[-1].write(binascii.a2b_base64(base64))


def finish(path: str, digest: str) -> None:
    _writing.pop().close()
    if _digest(path) != digest:
        raise ValueError(path + " read back wrong")


def replace(path: str, base64: bytes, digest: str) -> None:
    """Give a small file new content, all at once."""
    begin(_UNFINISHED)
    write(base64)
    finish(_UNFINISHED, digest)
    os.rename(_UNFINISHED, path)


def copy(source: str, path: str, digest: str) -> None:
    begin(_UNFINISHED)
    with open(source, "rb") as file:
        while piece := file.read(1024):
            _writing[-1].write(piece)
    finish(_UNFINISHED, digest)
    os.rename(_UNFINISHED, path)


def _count_folders(path: str, depth: int = 2) -> int:
    paths = [path + "/" + name for name in os.listdir(path)] if depth else []
    return sum(
        [1 + _count_folders(each, depth - 1) for each in paths if os.stat(each)[0] & _FOLDER]
    )


def _digest(path: str) -> str:
    sha256 = hashlib.sha256()
    with open(path, "rb") as file:
        while piece := file.read(1024):
            sha256.update(piece)
    return binascii.hexlify(sha256.digest()).decode()


stop_watchdog()
