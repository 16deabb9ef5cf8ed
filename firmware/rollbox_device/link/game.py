"""Watching the game under way, for a scoreboard.

The game goes out as its packed setup followed by its packed moves. The host says how much of that
it has, and the reply waits until there is more. So nothing crosses the cable between moves, and
the work falls just after a screen has been drawn.
"""

from binascii import crc32

from rollbox_core.wire import REPLY_DATA
from rollbox_device.link.context import WAITING, number

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext
    from rollbox_device.storage import Store

LONGEST_WAIT_MS = 20_000


def on_watch(context: "LinkContext", request: "Message") -> "Job":
    have, check = number(request, "have"), number(request, "check")
    wait_ms = number(request, "ms", 0, LONGEST_WAIT_MS)
    clock = context.board.clock
    began = clock.ms()
    game, moves = None, 0
    while True:
        store, in_air = context.store, any(screen.animating for screen in context.ui.screens)
        # A throw is saved before it lands, and must not be seen anywhere until then.
        if (store.game is not game or store.move_count != moves) and not in_air:
            game, moves = store.game, store.move_count
            reply = _what_is_missing(store, have, check)
            if reply:
                return reply
        if clock.since(began) >= wait_ms:
            return {}
        yield WAITING


def _what_is_missing(store: "Store", have: int, check: int) -> "Message | None":
    setup, moves = store.packed_game()
    size, offset = len(setup) + moves.size, have
    if have > size or check != moves.crc(crc32(setup[:have]), have - len(setup)):
        offset = 0  # another game, or a move was taken back
    if offset == size:
        return None
    first = max(0, offset - len(setup))
    data = (setup[offset:] + moves.read(first, REPLY_DATA))[:REPLY_DATA]
    return {
        "setup": len(setup),
        "size": size,
        "offset": offset,
        "unsynced": store.unsynced,
        "data": data,
    }
