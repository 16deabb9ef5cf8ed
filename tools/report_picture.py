"""Photographs the report of a made-up family, with Chromium: python -m tools.report_picture"""

import io
import os
import shutil
import tempfile
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from rig.games import DAY, NEW_YEAR, evenings, store
from rollbox.report.page import render
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from tools.doc_pictures import FOLDER

_HEIGHT, _GAP = 1040, 16


def report() -> str:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLLBOX_HOME"] = folder
        store(*evenings(200), synced_at=NEW_YEAR + 230 * DAY)
        with Scorebook.open(snapshot=True) as book:
            return render(book, EVERYTHING, {})


def view(
    browser: Browser, html: str, width: int, theme: Literal["light", "dark"], top: str
) -> Image.Image:
    """What a window shows when it is scrolled to the element `top`."""
    tab = browser.new_page(viewport={"width": width, "height": _HEIGHT}, color_scheme=theme)
    tab.set_content(html)
    tab.locator(top).evaluate("(element) => element.scrollIntoView()")
    return Image.open(io.BytesIO(tab.screenshot()))


def main() -> None:
    html = report()
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program)
        desk = view(browser, html, 1120, "light", "header")
        phone = view(browser, html, 375, "dark", "#races")
    picture = Image.new("RGB", (desk.width + _GAP + phone.width, _HEIGHT), "white")
    picture.paste(desk)
    picture.paste(phone, (desk.width + _GAP, 0))
    picture.save(FOLDER / "report.png", optimize=True)


if __name__ == "__main__":
    main()
