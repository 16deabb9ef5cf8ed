"""For chip tests that count throws. The chip stirs timing into its dice, so a seed alone gives
other dice after any change to the firmware, and one game in twenty is over in two throws."""

from rollbox.base.paths import firmware_dir
from rollbox.install import slot


def firmware_with_the_same_dice():
    mounting, found, _ = slot.loader().partition(b"from rollbox_device.start import run")
    assert found
    script = firmware_dir().parent / "rig/on_device/same_dice.py"
    return slot.installed_files() | {"main.py": mounting + script.read_bytes()}
