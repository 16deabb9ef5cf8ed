"""Rules files: flat TOML, read with some patience for what people type."""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of
from rollbox.text.names import name_meant, typed_name
from rollbox.text.textfile import at_line, read_text, unknown, whole_number
from rollbox_core.errors import Refused
from rollbox_core.games import GAMES, preset, preset_names
from rollbox_core.kind import Key
from rollbox_core.rules import MAX_RULES_NAME, Rules

if TYPE_CHECKING:
    from rollbox_core.kind import Value

NamedSets = Callable[[], Mapping[str, Rules]]
"""Fetches the sets that are known by name. That can be slow, so it is asked only when need be."""

MAX_FILE_BYTES = 16 * 1024
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')


def load_rules(typed: str, named: NamedSets | None = None) -> Rules:
    """The rules that `--rules` means: a preset, else a file, else a set known by that name."""
    path = Path(typed)
    if _slug(typed, "-") in preset_names():
        return rules_named(typed, named)
    if typed != "-" and (os.path.isdir(path) or not os.path.exists(path)):
        sets = named() if named else {}
        if name_meant(typed, sets) or not (path.suffix or len(path.parts) > 1):
            return rules_named(typed, lambda: sets)
    return parse_rules(read_text(path, MAX_FILE_BYTES), label_of(path), _name_of_file(path))


def rules_named(typed: str, named: NamedSets | None = None) -> Rules:
    """A set called "Six dice" is itself. Without one, that spelling means the preset six-dice."""
    if typed.lower() in preset_names():
        return preset(typed.lower())
    sets = named() if named else {}
    if found := name_meant(typed, sets):
        return sets[found]
    if _slug(typed, "-") in preset_names():
        return preset(_slug(typed, "-"))
    raise unknown("rules" if sets else "preset", typed, [*preset_names(), *sets])


def rules_labelled(text: str, usual: Rules, named: NamedSets | None = None) -> Rules:
    """The rules that a spreadsheet's cell means: a set, a game, or `classic (target 10000)`."""
    for kind in GAMES:
        if name_meant(text.replace(",", ""), (kind.name, kind.title)):
            return usual if usual.kind is kind else preset(kind.presets[0][1])
    spelled_out = re.fullmatch(r"(\S+) \((\w+ .*)\)", text)
    if not spelled_out or spelled_out[1] not in preset_names():
        return rules_named(text, named)
    base = preset(spelled_out[1])
    pairs = (change.partition(" ")[::2] for change in spelled_out[2].split(", "))
    keys = ((_key_named(base, name), value) for name, value in pairs)
    return base.changed({key.name: read_value(key, value) for key, value in keys})


class Changes:
    """Keys as a person wrote them. They apply all at once, so that their order cannot matter."""

    def __init__(self, base: Rules, label: str) -> None:
        self._base, self._label = base, label
        self._values: dict[str, Value] = {}
        self._lines: dict[str, int] = {}

    def add(self, line: int, key_text: str, value_text: str) -> None:
        key = _key_named(self._base, key_text)
        self._values[key.name], self._lines[key.name] = read_value(key, value_text), line

    def applied(self) -> Rules:
        if not self._values:
            return self._base
        # Each value has passed by itself, so what can fail is a key that needs another.
        needy = [key for key in self._base.kind.keys if key.needs and key.name in self._lines]
        line = self._lines[needy[0].name] if needy else min(self._lines.values())
        with at_line(self._label, line):
            return self._base.changed(self._values)


def format_value(value: "Value") -> str:
    return json.dumps(value, ensure_ascii=False)  # for these values, JSON and TOML agree


def format_rules(rules: Rules) -> str:
    """A rules file that spells out every key which has a value."""
    pairs: list[tuple[str, Value]] = [("name", rules.name), ("base", rules.nearest_preset().name)]
    pairs += [(key.name, rules.value(key.name)) for key in rules.kind.keys]
    return "".join(f"{key} = {format_value(value)}\n" for key, value in pairs if value is not None)


def parse_rules(text: str, label: str, default_name: str = "custom") -> Rules:
    # Line by line, so that every refusal names its line and `10,000` is not a syntax error.
    entries: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            with at_line(label, number):
                key, value = _entry(line)
                if key in entries:
                    raise RollboxError(f"{key} is already set on line {entries[key][0]}: keep one")
            entries[key] = number, value
    if not entries:
        raise RollboxError(f"{label} sets no rules: add a line such as target = 10000")
    number, base = entries.pop("base", (0, "classic"))
    with at_line(label, number):
        rules = rules_named(base)
    number, name = entries.pop("name", (1, default_name))
    with at_line(label, number):
        changes = Changes(rules.changed({}, typed_name(name, MAX_RULES_NAME)), label)
    known = [*(key.name for key in rules.kind.keys), "base", "name"]
    for key, (number, value) in entries.items():
        with at_line(label, number):
            if key not in known:
                raise unknown(f"{rules.game} key", key, known)
            changes.add(number, key, value)
    return changes.applied()


def read_value(key: Key, typed: str) -> "Value":
    text = _unquoted(typed)
    value: Value
    if key.value_type is str:
        value = _slug(text, "-")
        if value not in key.allowed:
            raise unknown(f"{key.name} value", text, map(str, key.allowed))
    elif key.value_type is bool:
        value = _SWITCH_WORDS.get(text.lower(), text)
    else:
        value = whole_number(text)
    key.check(value)
    return value


def _key_named(rules: Rules, typed: str) -> Key:
    keys = {key.name: key for key in rules.kind.keys}
    if key := keys.get(_slug(typed, "_")):
        return key
    raise unknown(f"{rules.game} key", typed.strip(), keys)


def _name_of_file(path: Path) -> str:
    stem = unicodedata.normalize("NFC", re.sub("[,#]", " ", path.stem))
    try:
        return typed_name(stem[:MAX_RULES_NAME], MAX_RULES_NAME)
    except (Refused, RollboxError):  # the file may be fine though its name is not
        return "custom"


def _entry(line: str) -> tuple[str, str]:
    key, equals, value = line.partition("=")
    if not equals:
        raise RollboxError("this is not 'key = value': write it like target = 10000")
    return _slug(_unquoted(key), "_"), _value_text(value)


def _value_text(typed: str) -> str:
    """TOML's reading of a string or an integer. Anything else stays as it was typed."""
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {typed.translate(_CURLY_QUOTES)}")["value"]
        if type(value) in (str, int):
            return str(value)
    return _unquoted(typed.partition("#")[0])


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'\u201c\u201d\u2018\u2019")


def _slug(text: str, joiner: str) -> str:
    return re.sub(r"[\s_\u2013-]+", joiner, text.strip().lower())
