"""Choosing a set of rules, changing any of its keys, and saving it under a name."""

from rollbox_core.errors import Refused
from rollbox_core.games import preset_names
from rollbox_core.rules import MAX_RULES_NAME, presets_of
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice, List

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.kind import Key, Value
    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry

_EDITED = "our "  # before the name of a set that has been changed, and not saved


class HouseRules(List):
    """Calls `done` with the rules when it closes."""

    title = "Rules"

    def __init__(self, context: "Context", rules: "Rules", done: "Callable[[Rules], None]") -> None:
        super().__init__(context)
        self.rules = self._chosen = rules
        self._done = done
        self._saved = list(context.store.rule_sets())

    def entries(self) -> "list[Entry]":
        keys = self.rules.kind.keys
        entries: list[Entry] = [
            ("Done", "", self.close),
            ("Set", self.rules.name, self._choose_set),
        ]
        # How the game is won is changed more often than what the dice are worth.
        for scoring in (False, True):
            wanted = [key for key in keys if key.scoring == scoring and key.default is not None]
            entries += self.entries_for(wanted, self)
        if any(key.default is None for key in keys):
            entries.append(("Special values", "", self._open_special_values))
        entries.append(("Save as", "", self._type_name))
        if self._saved:
            entries.append(("Forget a set", "", self._choose_to_forget))
        return entries

    def close(self) -> None:
        self._done(self.rules)
        super().close()

    def entries_for(self, keys: "list[Key]", screen: List) -> "list[Entry]":
        def edit() -> None:  # shared: a closure for each key would cost 1.5 KB
            self._edit(next(key for key in keys if key.label == screen.selected))

        return [(key.label, _in_words(self.rules.value(key.name)), edit) for key in keys]

    def _edit(self, key: "Key") -> None:
        present = self.rules.value(key.name)
        if key.value_type is bool:
            self._change(key, not present)
            return
        values: list[Value] = list(key.usual)
        if key.default is None:
            values.insert(0, None)
        if present not in values:
            values.insert(0, present)
        rows = [(_in_words(value), "now" if value == present else "") for value in values]
        if len(key.usual) < len(key.allowed):
            rows.append(("Another number", ""))

        def choose(index: int) -> None:
            if index < len(values):
                self._change(key, values[index])
            else:
                from rollbox_device.menus.keyboard import ask_number

                ask_number(self.context, key.label + "?", lambda value: self._change(key, value))

        self.context.open(Choice(self.context, key.label, rows, choose, values.index(present)))

    def _change(self, key: "Key", value: "Value") -> None:
        name = self._chosen.name
        if not name.startswith(_EDITED):
            name = (_EDITED + name)[:MAX_RULES_NAME].strip()
        rules = self.rules.changed({key.name: value}, name)
        same = [known for known in [self._chosen] + self._sets() if known.values == rules.values]
        self.rules = same[0] if same else rules

    def _sets(self) -> "list[Rules]":
        kind = self.rules.kind
        return [rules for rules in self._saved if rules.kind is kind] + presets_of(kind)

    def _open_special_values(self) -> None:
        self.context.open(_SpecialValues(self.context, self))

    def _choose_set(self) -> None:
        context, sets = self.context, self._sets()

        def use(rules: "Rules") -> None:
            self.rules = self._chosen = rules

        def choose(index: int) -> None:
            if self.rules in sets:
                use(sets[index])
            else:
                text = f"The changes in {self.rules.name} are not saved."
                context.open(Question(context, "Drop them?", text, lambda: use(sets[index])))

        rows = [(rules.name, "now" if rules == self.rules else "") for rules in sets]
        index = sets.index(self.rules) if self.rules in sets else 0
        context.open(Choice(context, "Set", rows, choose, index))

    def _type_name(self) -> None:
        from rollbox_device.menus.keyboard import LETTERS, Keyboard

        context = self.context
        context.open(Keyboard(context, "Call it?", self._check_name, LETTERS, MAX_RULES_NAME))

    def _check_name(self, text: str) -> None:
        from rollbox_core.typed_names import clean_name

        name = clean_name(text, MAX_RULES_NAME)
        if name.lower() in preset_names():
            raise Refused(f"{name} is a ready-made set: type another name")
        for saved in self._saved:
            if saved.name.lower() == name.lower():
                title, text = f"Replace {saved.name}?", "A set of that name is saved already."
                self.context.open(Question(self.context, title, text, self._saver(saved.name)))
                return
        self._saver(name)()

    def _saver(self, name: str) -> "Callable[[], None]":
        def save() -> None:
            rules, store = self.rules.changed({}, name), self.context.store
            store.save_rule_set(rules)
            self.rules = self._chosen = rules
            self._saved, self.index = list(store.rule_sets()), 0

        return save

    def _choose_to_forget(self) -> None:
        context, names = self.context, [rules.name for rules in self._saved]

        def forget(name: str) -> None:
            context.store.remove_rule_set(name)
            self._saved, self.index = list(context.store.rule_sets()), 0

        def ask(index: int) -> None:
            title, text = f"Forget {names[index]}?", "Games played by these rules are kept."
            context.open(Question(context, title, text, lambda: forget(names[index])))

        context.open(Choice(context, "Forget which?", [(name, "") for name in names], ask))


class _SpecialValues(List):
    """The keys that are not set unless a table wants them. There are many, and few ever do."""

    title = "Special values"

    def __init__(self, context: "Context", editor: HouseRules) -> None:
        super().__init__(context)
        self._editor = editor

    def entries(self) -> "list[Entry]":
        editor = self._editor
        entries: list[Entry] = [("Done", "", self.close)]
        unset = [key for key in editor.rules.kind.keys if key.default is None]
        return entries + editor.entries_for(unset, self)


def _in_words(value: "Value") -> str:
    if type(value) is bool:
        return "on" if value else "off"
    return "not set" if value is None else str(value)
