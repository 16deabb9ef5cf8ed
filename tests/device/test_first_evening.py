"""A family follows docs/first-evening.md, choosing only what the page prints in bold."""

import re
from pathlib import Path

from tests.support.player import Player

PAGE = (Path(__file__).parents[2] / "docs/first-evening.md").read_text("utf-8")
IN_BOLD = set(re.findall(r"\*\*(.+?)\*\*", PAGE))


class Reader(Player):
    def follow(self, *labels):
        assert set(labels) <= IN_BOLD
        self.choose(*labels)

    def open_menu(self):
        self.bench.wait(600)
        self.bench.hold("bank", 600)


def test_from_switching_on_to_the_winner(bench):
    family = Reader(bench)
    family.sees("Drop Dead")
    family.throw()
    family.open_menu()
    family.follow("New game", "Game", "Players")
    for name in ("Ann", "Dad"):
        family.follow("Add a name")
        family.type_name(name)
    family.follow("Done", "Dice", "Start")

    family.sees("Ann")
    bench.wait(600)
    for button, ms in (("roll", 80), ("next", 80), ("roll", 500), ("next", 500), ("bank", 80)):
        bench.hold(button, ms)
    assert family.totals() == {"Ann": 1650, "Dad": 0}

    bench.power_off()
    bench.power_on()
    family.open_menu()
    family.scroll_to("Adjust a total")
    family.follow("End the game now")
    family.choose("Yes")
    family.wait_for("Ann wins!")
