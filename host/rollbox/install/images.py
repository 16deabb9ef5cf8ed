"""The boards that Rollbox supports, and the official MicroPython image that is pinned for each."""

import hashlib
import os
import re
import ssl
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

import truststore

from rollbox.base.errors import RollboxError
from rollbox.base.files import read_start, write_file
from rollbox.base.progress import note, progress
from rollbox.install.uf2 import MOST_BYTES
from rollbox_core import __version__

DOWNLOADS = "https://micropython.org/resources/firmware"
_SILENCE_SECONDS = 30
_PIECE_BYTES = 1 << 16


@dataclass(frozen=True)
class Model:
    name: str
    machine: str
    """What MicroPython for this board calls it."""
    files_start: int
    files_size: int
    """The part of the flash that holds files. It differs with the radio, whose code takes room."""
    image: str
    sha256: str

    @property
    def chip(self) -> str:
        return self.machine.rpartition(" ")[2]

    @property
    def has_radio(self) -> bool:
        return self.name.endswith(" W")

    @property
    def micropython(self) -> tuple[int, ...]:
        return tuple(map(int, self.image.rpartition("-v")[2].split(".")[:3]))


# By the word for --board. The emulated chip runs these same images, but for the plain Pico 2's.
MODELS = {
    "pico": Model(
        "Pico",
        "Raspberry Pi Pico with RP2040",
        0x0A0000,
        1408 * 1024,
        "RPI_PICO-20250415-v1.25.0.uf2",
        "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
    ),
    "pico-w": Model(
        "Pico W",
        "Raspberry Pi Pico W with RP2040",
        0x12C000,
        848 * 1024,
        "RPI_PICO_W-20260406-v1.28.0.uf2",
        "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
    ),
    "pico2": Model(
        "Pico 2",
        "Raspberry Pi Pico2 with RP2350",
        0x100000,
        3072 * 1024,
        "RPI_PICO2-20260406-v1.28.0.uf2",
        "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
    ),
    "pico2-w": Model(
        "Pico 2 W",
        "Raspberry Pi Pico 2 W with RP2350",
        0x180000,
        2560 * 1024,
        "RPI_PICO2_W-20260406-v1.28.0.uf2",
        "686f0d0bd427ca68d149016808f95765df7921c5845d22ff8ebaec287300fce4",
    ),
}


def model_named(typed: str) -> Model:
    """From "pico2-w", "Pico 2 W" and the like."""
    for word, model in MODELS.items():
        if re.sub(r"[\s_-]", "", typed.lower()) == word.replace("-", ""):
            return model
    raise RollboxError(f"there is no board '{typed}'. Name one of {', '.join(MODELS)}.")


def is_whole(path: Path, sha256: str) -> bool:
    return path.exists() and _digest(read_start(path, MOST_BYTES)) == sha256


def fetch(path: Path, sha256: str) -> Path:
    """See that `path` holds the official image of its name, downloading it if need be."""
    if is_whole(path, sha256):
        return path
    url = f"{os.environ.get('ROLLBOX_DOWNLOADS') or DOWNLOADS}/{path.name}"
    path.parent.mkdir(parents=True, exist_ok=True)
    remedy = (
        "Nothing has changed. Check the internet connection and try again, "
        f"or get that file some other way and save it in {path.parent}."
    )
    note(f"Downloading MicroPython, {path.name}")
    try:
        content = _download(url)
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise RollboxError(f"cannot download {url} ({reason}). {remedy}") from error
    if _digest(content) != sha256:
        raise RollboxError(f"the download of {url} was cut short or altered. {remedy}")
    write_file(path, content)
    return path


def _download(url: str) -> bytes:
    request = urllib.request.Request(url, headers={"User-Agent": f"rollbox/{__version__}"})
    # The system's certificates: Python for macOS comes with none of its own.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    content = b""
    with (
        urllib.request.urlopen(request, timeout=_SILENCE_SECONDS, context=context) as response,
        progress("Downloading") as advance,
    ):
        size = int(response.headers.get("Content-Length", MOST_BYTES))
        while len(content) < MOST_BYTES and (piece := response.read(_PIECE_BYTES)):
            content += piece
            advance(len(content), size)
    return content


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
