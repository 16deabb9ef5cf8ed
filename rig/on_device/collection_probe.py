"""Runs the firmware, noting when each collection that it asks for begins and ends."""

import gc
import sys
from time import ticks_ms

collections = []


class Collector:
    threshold, mem_free = gc.threshold, gc.mem_free

    @staticmethod
    def collect() -> None:
        start = ticks_ms()
        gc.collect()
        collections.append((start, ticks_ms() + 1))


sys.modules["gc"] = Collector  # type: ignore[assignment]
__import__("rollbox_device.start").start.run()
