"""Watching the game under way, for a scoreboard.

The game goes out as its packed setup followed by its packed moves. The host says how much of that
it has, and the reply waits until there is more. So nothing crosses the cable between moves, and
the work falls just after a screen has been drawn.

The reply also says what is on show and is not yet a move: the selected keep, and the amount on the
pad. The host gives those back as `shown`, and a change in them ends the wait too.
"""

from binascii import crc32

from rollbox_core.wire import REPLY_DATA
from rollbox_device.link.context import WAITING, argument, number

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext
    from rollbox_device.storage import Store

LONGEST_WAIT_MS = 20_000


def on_watch(context: "LinkContext", request: "Message") -> "Job":
    have, check = number(request, "have"), number(request, "check")
    shown, wait_ms = argument(request, "shown", list), number(request, "ms", 0, LONGEST_WAIT_MS)
    clock = context.board.clock
    began = clock.ms()
    seen = None
    while True:
        store, screens = context.store, context.ui.screens
        keep = screens[0].selected_keep
        now = store.game, store.move_count, store.pad, keep
        # A throw is saved before it lands, and must not be seen anywhere until then.
        if now != seen and not any(screen.animating for screen in screens):
            seen = now
            reply = _piece_after(store, have, check)
            reply["shown"] = [store.pad] + list(keep)
            if reply["data"] or reply["shown"] != shown:
                return reply
        if clock.since(began) >= wait_ms:
            return {}
        yield WAITING


def _piece_after(store: "Store", have: int, check: int) -> "Message":
    setup, moves = store.packed_game()
    size, offset = len(setup) + moves.size, have
    if have > size or check != moves.crc(crc32(setup[:have]), have - len(setup)):
        offset = 0  # another game, or a move was taken back
    first = max(0, offset - len(setup))
    data = (setup[offset:] + moves.read(first, REPLY_DATA))[:REPLY_DATA]
    return {
        "setup": len(setup),
        "size": size,
        "offset": offset,
        "unsynced": store.unsynced,
        "data": data,
    }
