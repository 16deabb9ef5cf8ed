"""Beginning a game, after whatever has to be asked about its rules and tonight's tally."""

from rollbox_core.game import Setup
from rollbox_device.ui.lists import Choice

if False:  # types only
    from rollbox_device.ui import Context


def start(context: "Context", like: Setup) -> None:
    """Under its set of rules as that now stands. No other set is played unasked."""
    from rollbox_device.storage import saved_rules

    same = saved_rules.same_set(context.store, like.rules)
    rules = same or saved_rules.nearest(context.store, like.rules)
    setup = Setup(rules, like.players, like.computers, like.real_dice)
    if same:
        _settle_evening(context, setup)
    else:
        from rollbox_device.ui.dialogs import Question

        text, go_on = f"Play {rules.name} instead?", lambda: _settle_evening(context, setup)
        context.open(Question(context, "That set has gone", text, go_on))


def _settle_evening(context: "Context", setup: Setup) -> None:
    """With no clock, the device cannot tell how long it was off. It asks if a win would count."""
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
