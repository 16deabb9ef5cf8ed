"""Settings. Choosing one steps it to its next value, which takes effect at once."""

from rollbox_core.settings import CHOICES
from rollbox_device.ui.lists import List

if False:  # types only
    from rollbox_device.ui.lists import Entry

_LABELS = (
    ("Coach", "coach"),
    ("Mute", "mute"),
    ("Brightness", "brightness"),
    ("Animation", "speed"),
    ("Flip the screen", "flip"),
)


class Settings(List):
    title = "Settings"

    def entries(self) -> "list[Entry]":
        entries: list[Entry] = [("Done", "", self.close)]
        return entries + [self._entry(label, key) for label, key in _LABELS]

    def _entry(self, label: str, key: str) -> "Entry":
        value, choices = self.context.store.settings[key], CHOICES[key]
        following = choices[(choices.index(value) + 1) % len(choices)]
        shown = ("on" if value else "off") if type(value) is bool else str(value)
        return label, shown, lambda: self._change(key, following)

    def _change(self, key: str, value: object) -> None:
        self.context.store.change_settings({key: value})
        self.context.apply_settings()
