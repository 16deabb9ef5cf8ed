"""What to call a set of rules where games are listed."""

from collections import Counter
from collections.abc import Iterable

from rollbox_core.games import preset_names
from rollbox_core.rules import Rules


def rules_label(rules: Rules) -> str:
    """The set's name, with its changes if that is the name of a preset."""
    return _spelled_out(rules) if rules.name in preset_names() else rules.name


def distinct_labels(sets: Iterable[Rules]) -> list[str]:
    """Labels for sets shown side by side: one name may have meant different rules over time."""
    sets = list(sets)
    uses = Counter(rules.name for rules in sets)
    return [_spelled_out(rules) if uses[rules.name] > 1 else rules_label(rules) for rules in sets]


def _spelled_out(rules: Rules) -> str:
    base = rules.nearest_preset()
    parts = [] if base.name == rules.name else [base.name]
    parts += [f"{key} {str(value).lower()}" for key, value in rules.differences(base)]
    return f"{rules.name} ({', '.join(parts)})" if parts else rules.name
