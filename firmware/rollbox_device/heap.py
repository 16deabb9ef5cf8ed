"""Gives memory back. MicroPython keeps loaded code in the heap, and a Pico W cannot hold it all."""

import gc
import sys

from micropython import const

_KEPT_WHOLE = const(18_000)  # bytes at the top of the heap
_BLOCK = const(16)
_MOST_PLUGS = const(600)


def collect() -> int:
    """Collect now, and again well before the free space is used up. Returns how much is free.

    Nothing on the heap ever moves, so a few small survivors can cut it into pieces too small to
    open a file. Allocation starts from the bottom: collecting early keeps the top in one piece.
    """
    gc.collect()
    free: int = gc.mem_free()
    gc.threshold(max(free // 4, free - _KEPT_WHOLE))
    return free


def collect_for_speed() -> None:
    """Collect now and, as far as there is room to spare, fill the small holes with garbage.

    A call of any long function allocates, and searches the heap from its first hole to do so.
    """
    for plug in range(min(_MOST_PLUGS, (collect() - 2 * _KEPT_WHOLE) // (2 * _BLOCK))):
        _ = (plug,)


class LoadedCode:
    """Forgets the modules that nothing is using. Those that were loaded before it was made, or
    later for good, stay.

    A user is whatever needs code for a while: an open screen, or a group of USB commands. It is
    credited with the modules that were imported just before it appeared, and users that appear
    together share that credit.

    Forgetting only drops a module from `sys.modules`, and so is safe wherever an import stands:
    code that is still referred to goes on working, and the next import reads a fresh copy.
    """

    def __init__(self) -> None:
        self._resident = set(sys.modules)
        self._claims: list[tuple[object, list[str]]] = []

    def load_for_good(self, name: str) -> None:
        """Import a module, which then stays with all that it imports. Call `keep_for` first."""
        before = set(sys.modules)
        __import__(name)
        self._resident |= set(sys.modules) - before

    def keep_for(self, users: list[object]) -> None:
        loaded = [n for n in sys.modules if n not in self._resident and n.startswith("rollbox_")]
        claimed = [name for _, names in self._claims for name in names]
        fresh = [n for n in loaded if n not in claimed]
        self._claims = [claim for claim in self._claims if claim[0] in users]
        for user in users:
            if user not in [known for known, _ in self._claims]:
                self._claims.append((user, fresh))
        kept = [name for _, names in self._claims for name in names]
        spare = [name for name in loaded if name not in kept]
        for name in sorted(spare, reverse=True):  # a module before its package, which refers to it
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if package in sys.modules:
                sys.modules[package].__dict__.pop(module, None)
