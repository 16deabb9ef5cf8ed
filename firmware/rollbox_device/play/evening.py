"""Tonight's tally. With no clock, the device cannot tell how long it was off, and has to ask."""

from rollbox_device.ui.lists import Choice

if False:  # types only
    from rollbox_core.game import Setup
    from rollbox_device.ui import Context


def start(context: "Context", setup: "Setup") -> None:
    """Start a game. If its win would count and the evening is in doubt, ask about that first."""
    store = context.store

    def answer(new_evening: int) -> None:
        store.settle_evening(not new_evening)
        begin()

    def begin() -> None:
        context.show_game(lambda: store.start(setup))

    if len(setup.players) > 1 and store.evening_in_doubt:
        rows = [("Yes, keep the tally", ""), ("No, a new evening", "")]
        context.open(Choice(context, "The same evening?", rows, answer))
    else:
        begin()
