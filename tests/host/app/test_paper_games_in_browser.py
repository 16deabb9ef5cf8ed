"""Old scores and paper games in Chromium: brought in, put right, and taken back."""

import pytest

from rollbox.scorebook.store import Scorebook
from tests.support.app import sees

pytestmark = pytest.mark.browser


def games():
    with Scorebook.open() as book:
        return [(game.scores, game.note) for game in book.games()]


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name).click()


def choose(tab, text):
    tab.goto("/scorebook/files")
    tab.set_input_files("#files", {"name": "old.csv", "mimeType": "", "buffer": text.encode()})
    press(tab, "See what it adds")


def test_a_sheet_is_imported_mended_and_its_correction_taken_back(visit):
    tab = visit("/scorebook/files")
    sheet = tab.locator("pre").first.text_content()
    choose(tab, sheet)
    sees(tab, "New to the scorebook: Ann, Bob, Cy")
    press(tab, "Cancel")
    assert games() == []
    choose(tab, sheet)
    press(tab, "Import")
    first = games()
    assert first[1] == ({"Ann": 7000, "Bob": 10100}, "")

    mended = sheet.replace("10100", "6100")
    choose(tab, mended)
    sees(tab, "Was 2025-03-15 · classic · Bob 10,100, Ann 7,000")
    tab.reload()
    assert games() == first
    press(tab, "Import")
    tab.get_by_role("link", name="2025-03-15").click()
    sees(tab, "Ann won at 5000")
    press(tab, "Take back")
    assert games() == first
    choose(tab, mended)
    sees(tab, "No new games, 2 here already")


def test_a_game_is_typed_in_changed_and_changed_back(visit):
    tab = visit("/scorebook/add")
    tab.get_by_label("Player 1", exact=True).focus()
    for typed in ("Ann", "5150", "Bob", "40oo"):
        tab.keyboard.type(typed)
        tab.keyboard.press("Enter")
    press(tab, "Add the game")
    sees(tab, "'40oo' is not a whole number", "#why")
    tab.get_by_label("Score 2").fill("4000")
    press(tab, "Add the game")
    sees(tab, "Ann won at 5000")

    for name, score in (("Bob", "6000"), ("Ann", "5200")):
        tab.get_by_label(name, exact=True).fill(score)
        press(tab, "Save the scores")
    tab.get_by_label("Note", exact=True).fill("at the lake")
    press(tab, "Save the note")
    assert games() == [({"Ann": 5200, "Bob": 6000}, "at the lake")]
    press(tab, "Bob 6,000")
    assert games() == [({"Ann": 5200, "Bob": 4000}, "at the lake")]
    assert tab.get_by_label("Bob", exact=True).input_value() == "4000"
    press(tab, "at the lake")
    assert games() == [({"Ann": 5200, "Bob": 4000}, "")]

    tab.get_by_role("link", name="Add a game").click()
    for seat, score in (("Score 1", "300"), ("Score 2", "5000")):
        tab.get_by_label(seat, exact=True).fill(score)
    press(tab, "Add the game")
    assert ({"Ann": 300, "Bob": 5000}, "") in games()
