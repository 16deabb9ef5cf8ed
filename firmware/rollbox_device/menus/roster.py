"""The names that the device remembers."""

from rollbox_core.names import MAX_ROSTER
from rollbox_core.typed_names import clean_name, name_key
from rollbox_device.menus.keyboard import Keyboard
from rollbox_device.ui.canvas import drawable
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.ui import Context

    UseName = Callable[[str], object]


def type_name(context: "Context", use: "UseName") -> None:
    """A name that is known already means that person. A new one is remembered, if there is room."""

    def accept(text: str) -> None:
        name, roster = clean_name(text), context.store.roster
        known = [other for other in roster if name_key(other) == name_key(name)]
        use(known[0] if known else name)
        if known:
            return
        if len(roster) >= MAX_ROSTER:
            text = f"the list holds {MAX_ROSTER} names, so {name} plays without being on it"
            context.notify("The list is full", text)
            return
        context.store.set_roster(roster + [name])
        if name in map(drawable, roster):
            context.notify("Names look alike", f"another is drawn as {name}, and gets a number")

    context.open(Keyboard(context, "Name?", accept))


def choose_name(context: "Context", title: str, taken: list[str], use: "UseName") -> None:
    """Pick someone who is not among `taken`, or type a name."""
    roster = context.store.roster
    free = [pair for pair in zip(roster, context.shown_names(roster)) if pair[0] not in taken]

    def choose(index: int) -> None:
        if index < len(free):
            use(free[index][0])
        else:
            type_name(context, use)

    if free:
        rows = [(shown, "") for _, shown in free] + [("Type a name", "")]
        context.open(Choice(context, title, rows, choose))
    else:
        type_name(context, use)


def forget_name(context: "Context", then: "UseName") -> None:
    roster = context.store.roster
    shown = context.shown_names(roster)

    def forget(name: str) -> None:
        context.store.set_roster([other for other in context.store.roster if other != name])
        then(name)

    def ask(index: int) -> None:
        title, text = f"Forget {shown[index]}?", "Their games and records are kept."
        context.open(Question(context, title, text, lambda: forget(roster[index])))

    context.open(Choice(context, "Forget whom?", [(name, "") for name in shown], ask))
