"""The device's settings: their keys, defaults and allowed values."""

from rollbox_core.errors import Refused
from rollbox_core.wiring import DEFAULT_PINS, check_pins, pins_of

if False:  # types only
    from typing import Any, TypeAlias

    Settings: TypeAlias = dict[str, Any]

# Each key's values, in the order that the device's menu steps through them from the default.
CHOICES: "dict[str, tuple[int | str, ...]]" = {
    "mute": (False, True),
    "brightness": (3, 4, 5, 1, 2),
    "flip": (False, True),
    "speed": ("normal", "fast", "off", "slow"),
    "coach": (False, True),
    "panel": ("auto", "ssd1306", "sh1106"),
}
DEFAULTS: "Settings" = {key: values[0] for key, values in CHOICES.items()}
DEFAULTS.update({"pin_" + role: gpio for role, gpio in DEFAULT_PINS.items()})


def changed(settings: "Settings", changes: "Settings") -> "Settings":
    """A copy with the changes made. Refuses an unknown key or an impossible value."""
    for key, value in changes.items():
        if key not in DEFAULTS:
            raise Refused(f"there is no setting '{key}': use {', '.join(sorted(DEFAULTS))}")
        if key in CHOICES and (type(value) is not type(DEFAULTS[key]) or value not in CHOICES[key]):
            choices = ", ".join(sorted(str(choice).lower() for choice in CHOICES[key]))
            raise Refused(f"{key} cannot be {repr(value)[:24]}: use one of {choices}")
    result = dict(settings)
    result.update(changes)
    check_pins(pins_of(result))
    return result


def validated(stored: "Settings") -> "Settings":
    """Settings read from flash, with the default in place of whatever cannot be used."""
    result = dict(DEFAULTS)
    # Pins are judged together: two of them may have been swapped.
    groups = [[key] for key in CHOICES] + [["pin_" + role for role in DEFAULT_PINS]]
    for keys in groups:
        changes = {key: stored[key] for key in keys if key in stored and stored[key] != result[key]}
        try:
            result = changed(result, changes) if changes else result
        except Refused:
            pass
    return result
