"""Which MicroPython a board gets, from where, and that its files never move unawares."""

import pytest

from rollbox.install import slot
from rollbox.install.images import MODELS
from tests.support.folder_board import ERRATUM_BLOCK, NEW, OLD, image_of

PICO, PICO_W = MODELS["pico"], MODELS["pico-w"]
SCORES = {"log": b"scores"}


@pytest.fixture
def file_for(tmp_path):
    def save(model):
        (tmp_path / "micropython.uf2").write_bytes(image_of(model))
        return tmp_path / "micropython.uf2"

    return save


@pytest.mark.parametrize("word", MODELS)
def test_a_blank_board_gets_its_pinned_image_and_the_firmware(board, rollbox, typing, word):
    model = MODELS[word]
    board.machine = model.machine
    board.enter_bootsel()
    typing("w\n", "\n", "2\n" if model.has_radio else " 1\n")
    outcome = rollbox("install")
    image = image_of(model).removeprefix(ERRATUM_BLOCK)
    assert "silver box" in outcome.err and "is now installed. Press Roll" in outcome.err
    assert (board.site.asked, board.flashed) == ([model.image], [image])
    assert board.files() == slot.installed_files()


def test_a_script_names_the_board_and_the_second_one_needs_no_download(board, rollbox):
    board.enter_bootsel()
    assert "add --board pico; if so, --board pico-w" in rollbox("install", "--yes").error
    assert "Name one of pico, pico-w" in rollbox("install", "--board", "zero").error
    assert "its chip is an RP2040" in rollbox("install", "--board", "pico2").error
    assert board.site.asked == []
    assert "loses its games" in rollbox("install", "--board", "pico-w").err
    board.enter_bootsel()
    assert rollbox("install", "--board", "Pico W", "--json").json["changed"]
    assert (board.site.asked, board.flashed) == ([PICO_W.image], [image_of(PICO_W)] * 2)


def test_a_used_board_in_bootsel_mode_can_be_left_alone(board, rollbox, typing, file_for):
    board.enter_bootsel()
    typing("3\n", "\n", "\n")
    assert "without holding BOOTSEL" in rollbox("install").err
    declined = rollbox("install", "--uf2", file_for(PICO)).err
    assert "is for a Pico. A board that has been used loses its games" in declined
    assert "for a Pico. A board that has been used" in rollbox("install", "--board", "pico").err
    assert [path.name for path in board.drive.iterdir()] == ["INFO_UF2.TXT"]


def test_a_file_needs_no_network_and_no_answer_from_a_script(board, rollbox, file_for):
    board.enter_bootsel()
    outcome = rollbox("install", "--uf2", file_for(PICO_W), "--json")
    assert outcome.json["changed"] and "loses its games" in outcome.err
    assert (board.site.asked, board.firmware()) == ([], NEW)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"files": {}}, "cannot download"),
        ({"cut_at": 700}, "cut short or altered"),
        ({"files": {PICO_W.image: image_of(PICO)}}, "cut short or altered"),
    ],
    ids=["missing", "cut", "altered"],
)
@pytest.mark.parametrize("bootsel", [True, False])
def test_a_failed_download_changes_nothing(board, rollbox, home, fault, message, bootsel):
    board.put_old_rollbox()
    board.heap, before, site = 190_000, board.files(), dict(vars(board.site))
    if bootsel:
        board.enter_bootsel()
    vars(board.site).update(fault)
    failed = rollbox("install", "--board", "pico-w", "--yes")
    assert failed.code == 1 and message in failed.err and f"save it in {home}" in failed.err
    assert (board.files(), board.flashed, list(home.glob("images/*"))) == (before, [], [])
    assert (bool(board.drive), board.restarts) == (bootsel, not bootsel)

    vars(board.site).update(site)
    assert rollbox("install", "--board", "pico-w", "--yes").code == 0


def test_a_kept_image_that_is_damaged_is_downloaded_again(board, rollbox, home):
    (home / "images").mkdir(parents=True)
    (home / "images" / PICO_W.image).write_bytes(image_of(PICO))
    board.enter_bootsel()
    assert rollbox("install", "--board", "pico-w").code == 0
    assert board.flashed == [image_of(PICO_W)]


@pytest.mark.parametrize(
    ("facts", "reason", "runs_without"),
    [
        ({"heap": 199_999}, "leaves 199 KB of memory, and Rollbox needs 200", False),
        ({"version": (1, 23, 0)}, "1.23.0, is older than the 1.24", False),
        ({"version": (2, 0, 0), "mpy": 7}, "2.0.0, cannot load", False),
        ({"version": (1, 29, 0)}, "not been tried on this board's MicroPython, 1.29.0", True),
    ],
)
@pytest.mark.parametrize("model", [PICO, PICO_W], ids=["pico", "pico-w"])
def test_micropython_is_replaced_only_on_a_yes_and_for_the_same_board(
    board, rollbox, typing, model, facts, reason, runs_without
):
    board.put_old_rollbox()
    vars(board).update(facts, machine=model.machine)
    unasked = rollbox("install").err
    assert reason in unasked and "gave no backup" in unasked and "Add --yes" in unasked

    typing("n\n", "y\n")
    assert rollbox("install").code == (0 if runs_without else 1)
    assert (board.flashed, board.firmware()) == ([], NEW if runs_without else OLD)
    assert rollbox("install", "--json").json["changed"]
    assert (board.flashed, board.firmware()) == ([image_of(model)], NEW)
    assert board.files("data") == SCORES


def test_a_micropython_that_will_do_is_left(board, rollbox):
    board.machine, board.version, board.heap = PICO.machine, (1, 28, 0), 200_000
    assert rollbox("install", "--board", "pico", "--yes").code == 0
    assert (board.site.asked, board.flashed) == ([], [])


def test_a_running_board_takes_a_file_for_its_own_model_only(board, rollbox, file_for):
    board.put_old_rollbox()
    for other in (["--uf2", file_for(PICO)], ["--board", "pico"]):
        assert "would erase its files" in rollbox("install", "--yes", *other).err
    assert (board.drive, board.firmware()) == (None, OLD)
    assert rollbox("install", "--yes", "--uf2", file_for(PICO_W)).code == 0
    assert (board.flashed, board.files("data")) == ([image_of(PICO_W)], SCORES)


def test_games_that_the_new_micropython_could_not_mount_are_not_lost_in_silence(board, rollbox):
    board.put_old_rollbox()
    board.version, board.formats = (1, 40, 0), True
    assert "the board lost its games. Restore" in rollbox("install", "--yes").err


def test_a_drive_that_does_not_appear_says_what_to_answer_next_time(board, rollbox):
    board.heap, board.mounts = 190_000, False
    failed = rollbox("install", "--yes").err
    assert "did not come back as a drive" in failed and "it is a Raspberry Pi Pico W." in failed


def test_another_makers_board_is_never_given_a_picos_image(board, rollbox):
    board.machine, board.heap = "Waveshare RP2040-Zero with RP2040", 190_000
    assert "with another MicroPython" in rollbox("install", "--yes").error
    board.version, board.heap = (1, 29, 0), 230_000
    assert "has not been tried" in rollbox("install", "--yes").err
    assert (board.flashed, board.firmware()) == ([], NEW)
