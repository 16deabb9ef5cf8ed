import unicodedata

import pytest

from rollbox_core.errors import Refused
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.typed_names import clean_name, name_key


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Ann\u200b", "Ann"),
        ("\u202eAnn", "Ann"),
        ("A\u200dnn", "Ann"),
        (" Mary\u00a0 Jo\u3000", "Mary Jo"),
        ("Twelve chars\ufeff", "Twelve chars"),
        ("Zoë", "Zoë"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_typed_name_is_cleaned(typed, clean):
    assert clean_name(typed) == clean_name(clean) == clean


@pytest.mark.parametrize("typed", ["\u200b", "\u3164\u00a0", "A\x1bB", "A\tB", "x" * 200, 7])
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(Refused):
        clean_name(typed)


def test_no_kind_of_space_makes_a_different_name():
    letters = map(chr, range(0x10000))
    spaces = [letter for letter in letters if unicodedata.category(letter) == "Zs"]
    assert {name_key(f"Mary{space}Jo{space}") for space in spaces} == {"mary jo"}


def test_a_stored_game_keeps_names_that_would_now_be_cleaned():
    assert Setup(preset("classic"), ["Ann", "Ann\u200b"]).players == ("Ann", "Ann\u200b")
