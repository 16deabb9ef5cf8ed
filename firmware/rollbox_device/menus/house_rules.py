"""Choosing a set of rules, changing any of its keys, and saving it under a name."""

from rollbox_core.errors import Refused
from rollbox_core.games import preset_names
from rollbox_core.rules import MAX_RULES_NAME, presets_of
from rollbox_device.menus.values import check_value, choose_value, in_words
from rollbox_device.play import presenter_of
from rollbox_device.storage import saved_rules
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice, List

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.kind import Key, Value
    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry

_SCORING, _SPECIAL = "Dice and scoring", "Special values"
_EXPLANATIONS = {
    "Done": "These are for the next game",
    _SCORING: "How many dice, what they pay",
    _SPECIAL: "For three or more of a face",
    "Save as": "Keep these under a name",
}


class HouseRules(List):
    """Calls `done` with the rules when it closes."""

    title = "Rules"

    def __init__(self, context: "Context", rules: "Rules", done: "Callable[[Rules], None]") -> None:
        super().__init__(context)
        self.rules, self._done = rules, done
        self._note_sets()
        self._hints = presenter_of(rules.kind).hints()

    def host_changed_store(self) -> None:
        self._read_sets()

    def _read_sets(self) -> None:
        self.rules = saved_rules.as_they_stand(self.context.store, self.rules)
        self._note_sets()

    def _note_sets(self) -> None:
        """The sets themselves stay on flash: the screens above this one need their 2 KB."""
        saved = list(saved_rules.load(self.context.store))
        self._saved = [rules.name for rules in saved]
        self._has_own = self.rules.kind in [rules.kind for rules in saved]

    def entries(self) -> "list[Entry]":
        kind = self.rules.kind
        entries: list[Entry] = [("Done", "", self.close)]
        if self._has_own or presets_of(kind) != [self.rules]:
            entries.append(("Set", self.rules.name, self._choose_set))
        # How the game is won is changed more often than what the dice are worth.
        first = [key for key in kind.keys if not key.scoring] or list(kind.keys)
        entries += self.entries_for(first, self)
        if self.explanations:
            self.explanations["Set"] = self._about(self.rules)
        if len(first) < len(kind.keys):
            entries.append((_SCORING, "", lambda: self.context.open(_Scoring(self, _SCORING))))
        entries.append(("Save as", "", self._type_name))
        if self._saved:
            entries.append(("Forget a set", "", self._choose_to_forget))
        return entries

    def close(self) -> None:
        self._done(self.rules)
        super().close()

    def entries_for(self, keys: "list[Key]", screen: List) -> "list[Entry]":
        """Of the keys that have an effect. It gives the screen their explanations too."""
        rules = self.rules
        keys = [key for key in keys if rules.has_effect(key)]

        def edit() -> None:  # shared: a closure for each key would cost 1.5 KB
            self._edit(next(key for key in keys if key.label == screen.selected))

        if any(map(self._hint, keys)):
            screen.explanations = {key.label: self._hint(key) for key in keys}
            screen.explanations.update(_EXPLANATIONS)
        return [(key.label, in_words(rules.value(key.name)), edit) for key in keys]

    def _hint(self, key: "Key") -> str:
        hints = self._hints
        return hints.get(key.name) or hints.get(f"{key.name}={self.rules.value(key.name)}", "")

    def _about(self, rules: "Rules") -> str:
        base = rules.nearest_preset()
        if rules == base:
            return self._hints.get(rules.name, "")
        count = len(rules.differences(base))
        return f"{base.name}, {count} change" + ("" if count == 1 else "s")

    def _edit(self, key: "Key") -> None:
        def change(value: "Value") -> None:
            self.rules = saved_rules.edited(self.context.store, self.rules, {key.name: value})

        if key.value_type is bool:
            switched = not self.rules[key.name]
            check_value(self.rules, key, switched)
            change(switched)
            return
        choice = choose_value(self.context, self.rules, key, change)
        if key.value_type is str:
            words = map(str, key.allowed)
            choice.explanations = {w: self._hints.get(f"{key.name}={w}", "") for w in words}
        self.context.open(choice)

    def _choose_set(self) -> None:
        context = self.context
        sets = saved_rules.on_offer(context.store, self.rules.kind)

        def use(rules: "Rules") -> None:
            # A host may have changed it since the list was made.
            self.rules = saved_rules.as_they_stand(context.store, rules)

        def choose(index: int) -> None:
            if self.rules in sets:
                use(sets[index])
            else:
                text = f"The changes in {self.rules.name} are not saved."
                context.open(Question(context, "Drop them?", text, lambda: use(sets[index])))

        rows = [(rules.name, "now" if rules == self.rules else "") for rules in sets]
        index = sets.index(self.rules) if self.rules in sets else 0
        choice = Choice(context, "Set of rules", rows, choose, index)
        choice.explanations = {rules.name: self._about(rules) for rules in sets}
        context.open(choice)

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
            if saved.lower() == name.lower():
                title, text = f"Replace {saved}?", "A set of that name is saved already."
                self.context.open(Question(self.context, title, text, self._saver(saved)))
                return
        self._saver(name)()

    def _saver(self, name: str) -> "Callable[[], None]":
        def save() -> None:
            from rollbox_device.storage import rule_sets

            rules = self.rules.changed({}, name)
            rule_sets.save(self.context.store, rules)
            self.rules, self.index = rules, 0
            self._note_sets()

        return save

    def _choose_to_forget(self) -> None:
        context, names = self.context, self._saved

        def forget(name: str) -> None:
            from rollbox_device.storage import rule_sets

            rule_sets.remove(context.store, name)
            self._read_sets()
            self.index = 0

        def ask(index: int) -> None:
            title, text = f"Forget {names[index]}?", "Games played by these rules are kept."
            context.open(Question(context, title, text, lambda: forget(names[index])))

        context.open(Choice(context, "Forget which?", [(name, "") for name in names], ask))


class _Scoring(List):
    """The keys for scoring. Those that are not set unless a table wants them are many, and few
    tables ever do, so they have a list of their own."""

    def __init__(self, editor: HouseRules, title: str) -> None:
        super().__init__(editor.context)
        self._editor, self.title = editor, title

    def entries(self) -> "list[Entry]":
        editor, special = self._editor, self.title == _SPECIAL
        keys = [key for key in editor.rules.kind.keys if key.scoring]
        here = [key for key in keys if (key.default is None) == special]
        entries: list[Entry] = [("Done", "", self.close)]
        entries += editor.entries_for(here, self)
        if not special and len(here) < len(keys):
            entries.append((_SPECIAL, "", lambda: self.context.open(_Scoring(editor, _SPECIAL))))
        return entries
