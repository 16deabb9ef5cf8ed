"""Choosing a value for one house rule, and a new target for the game in play."""

from rollbox_core.errors import Refused
from rollbox_device.ui.lists import Choice

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.kind import Key, Value
    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context


def in_words(value: "Value") -> str:
    if type(value) is bool:
        return "on" if value else "off"
    return "not set" if value is None else str(value)


def choose_value(
    context: "Context", rules: "Rules", key: "Key", accept: "Callable[[Value], object]"
) -> Choice:
    """A list of the key's usual values. `accept` is given one that the rules allow."""
    present = rules.value(key.name)
    values: list[Value] = list(key.usual)
    if key.default is None:
        values.insert(0, None)
    if present not in values:
        values.insert(0, present)
    rows = [(in_words(value), "now" if value == present else "") for value in values]
    if len(key.usual) < len(key.allowed):
        rows.append(("Another number", ""))

    def take(value: "Value") -> None:
        check_value(rules, key, value)
        accept(value)

    def choose(index: int) -> None:
        if index < len(values):
            take(values[index])
        else:
            from rollbox_device.menus.keyboard import ask_number

            ask_number(context, key.label + "?", take)

    return Choice(context, key.label, rows, choose, values.index(present))


def check_value(rules: "Rules", key: "Key", value: "Value") -> None:
    """Refuses in the words of the screen, where the core uses those of a rules file."""
    try:
        rules.changed({key.name: value})
    except Refused as refusal:
        text = str(refusal).replace("= false", "off").replace("= ", "")
        labels = {each.name: each.label for each in rules.kind.keys}
        raise Refused(" ".join([labels.get(word, word) for word in text.split()]))


def change_target(context: "Context") -> None:
    rules = context.store.game.rules

    def change(target: "Value") -> None:
        from rollbox_device.storage import corrections, saved_rules

        context.working()
        store = context.store
        corrections.change_rules(store, saved_rules.edited(store, rules, {"target": target}))
        context.show_game()

    choice = choose_value(context, rules, rules.kind.key("target"), change)
    choice.title = "Play this game to"
    doubled = 2 * rules["target"]
    if doubled in rules.kind.key("target").usual:
        choice.move_to(str(doubled))
    context.open(choice)
