"""A press lasts as long on the virtual device as it did on the page, however late the news is."""

import pytest

from rollbox.app import presses
from rollbox.app.presses import Presses, Report

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)

ROLL, NONE = frozenset({"roll"}), frozenset()


@pytest.fixture
def page(bench):
    fingers = Presses(bench)

    def tell(down, after_ms, then_ms=0):
        fingers.report(Report(down, after_ms))
        for _ in range(1 + then_ms // 50):
            fingers.pass_time(50)
        return " ".join(bench.screen())

    return tell


def test_a_tap_whose_release_comes_late_is_a_tap(page):
    assert "Let go" not in page(ROLL, 5000, then_ms=2000)
    assert "Rolling" in page(NONE, 90, then_ms=100)


def test_a_hold_goes_on_as_the_page_vouches_for_it(page):
    page(ROLL, 5000, then_ms=2000)
    assert "Let go: Menu" in page(None, 500, then_ms=2000)
    assert "Selected" in page(NONE, 600, then_ms=100)


def test_a_hold_whose_press_comes_late_is_a_hold(page):
    page(ROLL, 5000)
    assert "Selected" in page(NONE, 600, then_ms=100)


def test_a_page_that_falls_silent_has_let_go(page, monkeypatch):
    page(ROLL, 5000, then_ms=200)
    monkeypatch.setattr(presses, "SILENCE_SECONDS", -1)
    assert "Rolling" in page(None, 200, then_ms=200)
