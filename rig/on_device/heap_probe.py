"""Runs the firmware, collecting at the moments when most is alive, to find the peak."""

import gc

from rollbox_device.start import run

peaks = {}


def probe(module: str, owner: str, method: str) -> None:
    gc.collect()
    owner = getattr(__import__(module, None, None, (owner,)), owner)
    original = getattr(owner, method)

    def measured(*arguments: object) -> object:
        result = original(*arguments)
        gc.collect()
        peaks[method] = max(peaks.get(method, 0), gc.mem_alloc())
        return result

    setattr(owner, method, measured)


probe("rollbox_core.scoring", "Scorer", "keeps")  # the coach calls it, with its table loaded
probe("rollbox_device.storage.files", "Writing", "__exit__")  # a file has been written
probe("rollbox_device.board.usb", "Usb", "send")  # a reply is ready
probe("rollbox_device.ui", "Context", "refresh")  # a screen has opened or changed
del probe
run()
