"""Raw noise and test throws for `rollbox audit`.

Neither touches the game's generator: what a host sees here is never part of a throw in play.
"""

from micropython import const

from rollbox_core import wire
from rollbox_device.entropy import Dice, NoiseFault
from rollbox_device.link.context import number

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext

_BYTES_A_SLICE = const(24)

# Sampling is most of a throw's cost, so throws of six would make an audit take minutes.
_DICE_A_THROW = const(120)


def on_bits(context: "LinkContext", request: "Message") -> "Job":
    """Untested samples, packed high bit first."""
    size = number(request, "size", 1, wire.REPLY_DATA)
    packed = b""
    while len(packed) < size:
        length = min(_BYTES_A_SLICE, size - len(packed))
        samples = bytes(context.board.noise.sample(8 * length))
        digits = samples.replace(b"\x00", b"0").replace(b"\x01", b"1").decode()
        packed += int(digits, 2).to_bytes(length, "big")
        yield None
    return {"data": packed}


def on_faces(context: "LinkContext", request: "Message") -> "Job":
    """Faces from a generator started cold, or the fault for which it refuses to throw."""
    size = number(request, "size", 1, wire.REPLY_DATA)
    dice = Dice(context.board.noise)
    thrown = b""
    try:
        while len(thrown) < size:
            thrown += bytes(dice.throw(min(_DICE_A_THROW, size - len(thrown))) or ())
            yield None
    except NoiseFault as fault:
        return {"fault": str(fault)}
    return {"data": thrown}
