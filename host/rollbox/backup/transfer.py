"""Moving a device's whole state off it and back on."""

from collections.abc import Callable
from datetime import UTC, datetime

from rollbox.backup.check import Contents
from rollbox.backup.file import Backup
from rollbox.base.errors import RollboxError
from rollbox.base.progress import Advance, note, progress
from rollbox.device.client import Client
from rollbox.device.consent import consent
from rollbox.device.transport import DeviceError
from rollbox_core import wire

_ATTEMPTS = 3


def take_backup(client: Client, advance: Advance) -> Backup:
    """The device's state at one moment. If play moves it on meanwhile, the copy starts again."""
    device = client.hello().id
    for _ in range(_ATTEMPTS):
        stamp, sizes = client.backup_parts()
        try:
            parts = _read_parts(client, stamp, sizes, advance)
        except DeviceError:
            if client.backup_parts()[0] == stamp:
                raise
        else:
            return Backup(device, datetime.now(UTC).isoformat(timespec="seconds"), parts)
    raise RollboxError("the device keeps changing during the backup. Pause play and try again.")


def restore_with_consent(
    client: Client,
    backup: Backup,
    contents: Contents,
    meanwhile: Callable[[Client], None] | None = None,
) -> None:
    """Say what the checked backup is, ask at the device, and restore it.

    `meanwhile` is called again and again until there is an answer.
    """
    note(f"The backup was made on {backup.made[:10]}.")
    if contents.damaged_bytes:
        note(f"Warning: games in {contents.damaged_bytes} damaged bytes of it are lost.")
    with (
        consent(
            client,
            "restore",
            meanwhile,
            format=contents.flash_format,
            archive=contents.archive_bytes,
        ),
        progress("Restoring") as advance,
    ):
        _send(client, backup, advance)


def _send(client: Client, backup: Backup, advance: Advance) -> None:
    """Replace the device's state, given consent. Until the last request, the old one stands."""
    total, sent = sum(map(len, backup.parts.values())), 0
    client.begin_restore(total)
    for name, data in backup.parts.items():
        for offset in range(0, len(data) or 1, wire.REQUEST_DATA):
            piece = data[offset : offset + wire.REQUEST_DATA]
            client.write_restore(name, offset, piece)
            sent += len(piece)
            advance(sent, total)
    client.commit_restore()


def _read_parts(
    client: Client, stamp: int, sizes: dict[str, int], advance: Advance
) -> dict[str, bytes]:
    total, done = sum(sizes.values()), 0
    parts = {}
    for name, size in sizes.items():
        data = b""
        for offset in range(0, size, wire.REPLY_DATA):
            count = min(wire.REPLY_DATA, size - offset)
            data += client.read_backup(stamp, name, offset, count)
            done += count
            advance(done, total)
        parts[name] = data
    return parts
