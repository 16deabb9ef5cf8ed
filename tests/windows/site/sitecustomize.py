"""Two ways in which Wine 8 is not Windows."""

import ctypes
import mimetypes

# Linux's /etc/mime.types can be seen from here, and would overrule the registry.
mimetypes.knownfiles.clear()

_look_up = ctypes.CDLL.__getitem__


def _or_stand_in(library, name):
    """Wine lacks a function that pyserial's list of ports loads, and calls only after an error."""
    return (
        (lambda code, default: default) if name == "CM_MapCrToWin32Err" else _look_up(library, name)
    )


ctypes.CDLL.__getitem__ = _or_stand_in
