"""A board as an earlier release left it. Never make these samples again."""

from pathlib import Path
from zipfile import ZipFile

_TESTS = Path(__file__).parents[1]
_FLASH_FORMAT = {"1.0.0": 1, "1.1.0": 2}


def released_firmware(version="1.0.0"):
    """The files that this version installed on a new board."""
    with ZipFile(_TESTS / "samples" / f"firmware-{version}.zip") as sample:
        return {name: sample.read(name) for name in sample.namelist()}


def released_data(version="1.0.0"):
    """Finished games, house rules and a game under way. In 1.0.0's, Bob has just thrown."""
    data = _TESTS / "device" / "storage" / "samples" / f"format-{_FLASH_FORMAT[version]}"
    paths = sorted(path for path in data.rglob("*") if path.is_file())
    return {f"data/{path.relative_to(data).as_posix()}": path.read_bytes() for path in paths}
