"""Opening the app in a browser, with the secret on no command line: any account can list those.

The browser is given a page that only its owner can read, which sends it on to the app's address.
"""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from rollbox.base.paths import data_dir
from rollbox.base.progress import note
from rollbox.base.secret import write_private


def open_in_browser(address: str) -> None:
    page = opening_page(urlsplit(address).port)
    html = f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
    try:
        write_private(page, html + f'<a href="{address}">Open Rollbox</a>')
    except OSError as error:
        note(f"Open that address in a browser: {page} cannot be written ({error.strerror}).")
    else:
        webbrowser.open(page.as_uri())


def delete_opening_page(port: int) -> None:
    """When the browser has arrived, or the app stops."""
    with suppress(OSError):
        opening_page(port).unlink()


def opening_page(port: int | None) -> Path:
    # A snap, as Ubuntu's browsers are, reads nothing in a hidden folder or outside the home.
    folder = Path.home() if sys.platform == "linux" else data_dir()
    return folder / f"open-rollbox-{port}.html"
