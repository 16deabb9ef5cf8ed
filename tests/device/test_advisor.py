import pytest

from rig.on_device.storage import usage
from rollbox.analysis.solver.tables import build_table
from rollbox_core import moves
from rollbox_core.five_thousand import KIND
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.layout import table_name
from rollbox_core.long_bytes import PIECE
from rollbox_core.rules import presets_of
from rollbox_core.tables import MODULES
from rollbox_device.play.five_thousand.advisor import advise, advisor_for, built_in
from rollbox_device.storage import Store, rule_sets

SIX_DICE_CLASSIC = preset("classic").changed({"dice": 6}, "Ours")
KEY = SIX_DICE_CLASSIC.scoring_key()


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "data"), lambda: None)


def save(store, table):
    rule_sets.save(store, SIX_DICE_CLASSIC, usage.send_table(store, table))


def test_a_preset_keeps_its_table_when_changed_on_the_device(store):
    rules = preset("farkle").changed({"target": 3000, "opening": 0, "stars": True}, "Quick")
    assert advisor_for(rules, store).garbage_percents()[5] == 2


def test_house_rules_take_their_table_from_the_store(store):
    save(store, build_table(SIX_DICE_CLASSIC))
    assert advisor_for(SIX_DICE_CLASSIC, store).garbage_percents()[5] == 3


def assert_finds_every_line(line_after, table):
    lines = [line.split() for line in table.splitlines()[1:]]
    assert [[label, *line_after(b"\n%s " % label).split()] for label, *_ in lines] == lines
    assert line_after(b"\np99+9 ") == b""


def test_every_line_of_a_saved_table_is_found(store):
    table = build_table(SIX_DICE_CLASSIC)
    save(store, table)
    assert_finds_every_line(store.table(KEY), table)


@pytest.mark.parametrize("rules", presets_of(KIND), ids=lambda rules: rules.name)
def test_every_line_of_a_presets_table_is_found(rules):
    assert_finds_every_line(built_in(MODULES[rules.scoring_key()]), build_table(rules))


def test_a_line_is_found_wherever_a_piece_ends(store):
    for padding in range(PIECE - len(KEY) - 20, PIECE):
        save(store, b"x" * padding + b"\np12+3 4 5\n")
        assert store.table(KEY)(b"\np12+3 ") == b"4 5\n"


def test_a_table_that_is_missing_newer_or_for_other_rules_gives_no_advice(store):
    assert advisor_for(SIX_DICE_CLASSIC, store) is None
    newer = build_table(SIX_DICE_CLASSIC).replace(b"advice 1", b"advice 2")
    for table in (b"\n", newer, build_table(preset("farkle"))):
        save(store, table)
        assert advisor_for(SIX_DICE_CLASSIC, store) is None


def test_a_table_with_a_wrong_bit_anywhere_gives_no_advice(store, tmp_path):
    save(store, build_table(SIX_DICE_CLASSIC))
    path = tmp_path / "data" / table_name(KEY)
    whole = path.read_bytes()
    for at in (*range(0, len(whole), 97), len(whole) - 1):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert advisor_for(SIX_DICE_CLASSIC, store) is None


def test_with_no_table_the_coach_knows_no_risks_and_still_chooses(store):
    store.start(Setup(SIX_DICE_CLASSIC, ["Ann"]))
    store.play(moves.throw((1, 2, 3, 3, 4, 6)))
    assert advise(store.game, store, [(1,)]) == (0, False, [])
