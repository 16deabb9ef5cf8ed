"""The backup file: a zip of a small manifest and the parts of a device's state."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import read_file

FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024  # more than the flash of any Pico
MAX_PARTS = 1000

_MANIFEST = "rollbox-backup.json"
_PARTS = "parts/"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# How zipfile reports damage. RuntimeError is for a password, or a feature that it lacks.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BAD_MANIFEST = (ValueError, KeyError, TypeError)


@dataclass(frozen=True)
class Backup:
    device: str
    made: str
    """When, in ISO 8601."""
    parts: dict[str, bytes]


def pack_backup(backup: Backup) -> bytes:
    manifest = {
        "format": FORMAT,
        "device": backup.device,
        "made": backup.made,
        "parts": list(backup.parts),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=2))
        for name, data in backup.parts.items():
            archive.writestr(_PARTS + name, data)
    return packed.getvalue()


def read_backup(path: Path) -> Backup:
    packed = io.BytesIO(read_file(path, MAX_BYTES))
    try:
        with zipfile.ZipFile(packed) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_PARTS or sum(entry.file_size for entry in entries) > MAX_BYTES:
                raise RollboxError(
                    f"{path} is too large for a backup: the limit is {MAX_BYTES // 2**20} MiB "
                    f"and {MAX_PARTS} parts. Give a file that Rollbox saved as a backup."
                )
            # Other methods can unpack to far more than an entry says, before that is noticed.
            if any(entry.compress_type not in _METHODS for entry in entries):
                raise zipfile.BadZipFile("not packed as a backup is")
            return _unpack(path, archive)
    except _BAD_ZIP + _BAD_MANIFEST as error:
        raise RollboxError(
            f"{path} is damaged, or is not a Rollbox backup. "
            "Give a file that Rollbox saved as a backup."
        ) from error


def _entry(archive: zipfile.ZipFile, name: str) -> bytes:
    """With a count, zipfile unpacks no more than that, whatever the entry really holds."""
    with archive.open(name) as entry:
        return entry.read(MAX_BYTES)


def _unpack(path: Path, archive: zipfile.ZipFile) -> Backup:
    manifest = json.loads(_entry(archive, _MANIFEST))
    if manifest["format"] > FORMAT:
        raise RollboxError(f"{path} was written by a newer rollbox. Update this tool to use it.")
    parts = {name: _entry(archive, _PARTS + name) for name in dict.fromkeys(manifest["parts"])}
    if "state" not in parts:
        raise ValueError("not a device's state")
    return Backup(str(manifest["device"]), str(manifest["made"]), parts)
