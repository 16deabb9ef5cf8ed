"""A set of house rules. Each game declares its own keys and presets: see games.py."""

from rollbox_core.errors import Refused
from rollbox_core.names import check_name

if False:  # types only
    from collections.abc import Mapping

    from rollbox_core.kind import GameKind, Key, Value

MAX_RULES_NAME = 16


class Rules:
    """A named set of rules for one game. It never changes: `changed` makes another.

    A key that is absent means its default. Equal rules have equal `values`: the game's listed
    keys, and any other that is not at its default.
    """

    def __init__(self, kind: "GameKind", name: str, values: "Mapping[str, Value]") -> None:
        self.kind = kind
        self.game = kind.name
        self.name = name
        self.values: dict[str, int | str] = {}
        for key in kind.keys:
            value = values.get(key.name, key.default)
            if value is not None and (key.number < kind.listed_keys or value != key.default):
                self.values[key.name] = value

    def __getitem__(self, key: str) -> int:
        """A number, or a switch as a bool. For a word, or a key that may be unset, use `value`."""
        value = self.values[key] if key in self.values else self.value(key)
        assert value is not None and not isinstance(value, str)
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        return f"Rules({self.name}, {self.values})"

    def value(self, key: str) -> "Value":
        return self.values[key] if key in self.values else self.kind.key(key).default

    def has_effect(self, key: "Key") -> bool:
        return not key.only_with or self.value(key.only_with[0]) == key.only_with[1]

    def changed(self, changes: "Mapping[str, Value]", name: "str | None" = None) -> "Rules":
        """These rules with some keys changed, all at once.

        Refuses an unknown key, an impossible value, and keys that contradict each other.
        """
        values: dict[str, Value] = dict(self.values)
        for changed_key, value in changes.items():
            self.kind.key(changed_key).check(value)
            values[changed_key] = value
        if name is not None:
            check_name(name, MAX_RULES_NAME)
        rules = Rules(self.kind, name or self.name, values)
        for key in self.kind.keys:
            if key.needs and rules.value(key.name) != key.default:
                other, needed = key.needs
                if rules.value(other) != needed:
                    wanted = f"{other} = {str(needed).lower()}"
                    raise Refused(f"{key.name} needs {wanted}: change one of the two")
        return rules

    def differences(self, base: "Rules") -> "list[tuple[str, Value]]":
        """The (key, value) pairs that turn `base` into these rules."""
        ours, theirs = self.values, base.values
        names = [key.name for key in self.kind.keys if ours.get(key.name) != theirs.get(key.name)]
        return [(name, self.value(name)) for name in names]

    def nearest_preset(self) -> "Rules":
        """The preset that these rules are named after, or else differ from least."""
        for _, name, values in self.kind.presets:
            if name == self.name:
                return Rules(self.kind, name, values)
        return min(presets_of(self.kind), key=lambda base: len(self.differences(base)))

    def scoring_key(self) -> str:
        """Equal for two sets exactly when their scoring keys are. It finds their advice table."""
        parts = []
        for key in self.kind.keys:
            if key.scoring and key.name in self.values:
                label = "" if key.number < self.kind.listed_keys else key.name + "="
                parts.append(label + str(self.values[key.name]))
        return ",".join(parts)


def presets_of(kind: "GameKind") -> list[Rules]:
    """A game's ready-made sets, the usual one first."""
    return [Rules(kind, name, values) for _, name, values in kind.presets]
