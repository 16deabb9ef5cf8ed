"""How to play: the present game first, then the others, the pad and the buttons."""

from rollbox_core.games import GAMES
from rollbox_device.play import presenter_of
from rollbox_device.storage.saved_rules import for_next_game
from rollbox_device.ui.pages import TextPages, lines

if False:  # types only
    from rollbox_device.ui import Context

_CONTROLS = """The bottom line says what
a tap of Roll will do. Hold
Roll to step through more
actions, and let go on the
one that you want.
Next: another keep, or down
a list. Hold it for scores,
or to go up a list.
Bank: bank, or go back.
Hold it for the menu."""

_PAD = """Add up what the player kept.
Roll: tap +{0}, hold +{2}
Next: tap +{1}, hold +{3}
Tap Bank to enter the turn,
even one that scored 0.
Keep holding Roll for more:
Bank, Undo, Scoring, Menu.
Let go on the one you want.
For an older mistake, choose
Correct an entry in the menu."""


def how_to_play(context: "Context") -> TextPages:
    store = context.store
    presenter = presenter_of(store.game.rules.kind)
    sections = presenter.help(store.game.rules)
    for kind in GAMES:
        if kind is not store.game.rules.kind:
            sections += presenter_of(kind).help(for_next_game(store, kind))
    pad = "Real dice: the pad", lines(_PAD.format(*presenter.pad_steps))
    sections.insert(0 if store.game.setup.real_dice else len(sections), pad)
    return TextPages(context, sections + [("Buttons", lines(_CONTROLS))])
