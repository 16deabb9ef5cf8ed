from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rig.games import PRESETS_OF_5000
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.five_thousand_keys import EXTRA_ALIKE
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.packing import (
    Damaged,
    Reader,
    pack,
    pack_move,
    pack_setup,
    unpack_moves,
    unpack_setup,
)

quick = settings(derandomize=True, database=None, deadline=None)


def test_every_move_comes_back_from_three_bytes_at_most():
    every = [moves.BANK, moves.BUST, moves.STAR, *map(moves.leave, range(10))]
    every += map(moves.points, (0, 1, 450, 65_536, moves.MAX_POINTS))
    for count in range(1, 7):
        for faces in product(range(1, 7), repeat=count):
            every.append(moves.throw(faces))
            if faces == tuple(sorted(faces)):
                every.append(moves.keep(faces))
    packed = [pack_move(move) for move in every]
    assert max(map(len, packed)) == 3
    assert list(unpack_moves(b"".join(packed))) == every


@pytest.mark.parametrize("data", [b"\x80", b"\xe0\x00", b"\x0e", b"\xe2\x00\x00"])
def test_bytes_that_are_no_move_are_refused(data):
    with pytest.raises(Damaged):
        list(unpack_moves(data))


@pytest.mark.parametrize("name", [*PRESETS_OF_5000, "drop-dead"])
def test_a_preset_costs_three_bytes(name):
    assert len(pack_setup(Setup(preset(name), ["A"]))) == 3 + 1 + 3


@pytest.mark.parametrize("word", EXTRA_ALIKE)
def test_house_rules_and_seats_come_back(word):
    changes = {"extra_alike": word, "stars": True, "target": 1_000_000, "dice": 6, "opening": 0}
    setup = Setup(preset("classic").changed(changes, "Chez Zoë"), ["🎲", "Hal"], ["", "reckless"])
    again = unpack_setup(pack_setup(setup))
    assert vars(again) == vars(setup)
    assert again.rules["stars"] is True


@quick
@given(st.integers(0, 2**63), st.text(), st.binary())
def test_values_come_back(number, text, blob):
    reader = Reader(pack(number, text, blob))
    assert (reader.number(), reader.text(), reader.blob()) == (number, text, blob)
    with pytest.raises(Damaged):
        reader.number()


@quick
@given(st.integers(0, 25), st.binary(min_size=1, max_size=4))
def test_a_garbled_setup_is_refused_or_is_a_valid_one(at, junk):
    data = pack_setup(Setup(preset("farkle").changed({"target": 750}, "Ours"), ["Ann", "Bob"]))
    try:
        setup = unpack_setup(data[:at] + junk + data[at + len(junk) :])
    except Refused:
        return
    assert vars(unpack_setup(pack_setup(setup))) == vars(setup)
