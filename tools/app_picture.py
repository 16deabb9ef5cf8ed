"""Makes the picture of the browser app, from the app itself: python -m tools.app_picture"""

import os
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from rig.games import evenings, store
from rollbox.app.server import serving
from rollbox.base.paths import virtual_dir
from rollbox.text import transcript
from rollbox_device.storage import Store
from tools.chromium import chromium

PICTURE = Path(__file__).parents[1] / "docs/pictures/app.png"
WIDTH, HEIGHT, SCALE, GAP = 1200, 790, 0.6, 10

# Each page, what shows that it is ready, and what to scroll to.
_PAGES = (
    ("play", "#words:has-text('Cleo')", "header"),
    ("table", ".risk", "header"),
    ("scorebook", ".leaderboard", "#five-thousand"),
    ("scorebook/games/last", ".turns", "header"),
)
_UNDER_WAY = """
rules classic
players Ann, Bob, Cleo, Dev
total Ann 2850
total Bob 3400
total Cleo 2100
total Dev 1250
throw 11155; keep 111; bank
throw 23466
throw 12346; keep 1; throw 4442
"""


def _furnish_home() -> None:
    """A family's games in the scorebook, the latest a dated one of 5000, and one on the device."""
    records = list(evenings(120))
    while not (records[-1].time and records[-1].finished and records[-1].setup.rules.kind.advised):
        records.pop()
    store(*records)
    written = transcript.parse(_UNDER_WAY.replace(";", "\n"))
    files = virtual_dir() / "files"
    files.mkdir(parents=True)
    flash = Store(str(files / "data"), lambda: None)
    flash.start(written.game.setup)
    flash.play(*written.moves)


def main() -> None:
    shots = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLBOX_HOME"] = home
        _furnish_home()
        with serving("sim", 0) as address, chromium() as browser:
            tab = browser.new_page(
                base_url=address,
                viewport={"width": WIDTH, "height": HEIGHT},
                device_scale_factor=SCALE,
            )
            tab.goto(address)
            for page, ready, top in _PAGES:
                tab.goto(page)
                tab.wait_for_selector(ready, state="attached")
                tab.locator(top).evaluate("(part) => part.scrollIntoView()")
                shots.append(Image.open(BytesIO(tab.screenshot())))
    across, down = (size + GAP for size in shots[0].size)
    sheet = Image.new("RGB", (2 * across - GAP, 2 * down - GAP), "#8d9188")
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number % 2 * across, number // 2 * down))
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
