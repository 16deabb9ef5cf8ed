"""Wine 8 lacks a function that pyserial's list of ports loads, and calls only after an error."""

import ctypes

_look_up = ctypes.CDLL.__getitem__


def _or_stand_in(library, name):
    return (
        (lambda code, default: default) if name == "CM_MapCrToWin32Err" else _look_up(library, name)
    )


ctypes.CDLL.__getitem__ = _or_stand_in
