"""`rollbox play --script` and `--port sim`, on the real firmware."""

import io
import sys
from random import Random

import pytest
from PIL import Image

from rollbox.base.errors import RollboxError
from rollbox.device.connect import connect
from rollbox.virtual.script import Step, read_script
from rollbox.virtual.sim import plug_in, running_as_sim, users_bench

interpreters = pytest.mark.parametrize("engine", ["cpython", "micropython"], indirect=True)


@pytest.fixture(autouse=True)
def sim_is_a_port():
    plug_in()


@pytest.fixture
def play(rollbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(script, *options):
        (tmp_path / "script.txt").write_text(script, encoding="utf-8")
        return rollbox("play", "--script", "script.txt", *options)

    return run


def screens(outcome):
    assert (outcome.code, outcome.err) == (0, "")
    return [screen.splitlines() for screen in outcome.out.strip().split("\n\n")]


@interpreters
def test_a_throw_is_shown_settled_and_outlasts_unplugging_and_the_run(play, engine):
    script = "screen\ntap roll\nscreen\nunplug\nscreen"
    before, thrown, resumed = screens(play(script, "--engine", engine, "--seed", 1))
    assert before != thrown == resumed and "Rolling..." not in thrown
    assert screens(play("screen", "--engine", engine)) == [thrown]


@interpreters
def test_a_throw_on_the_last_line_is_saved_and_sim_is_the_engine_last_used(play, engine):
    (before,) = screens(play("screen\ntap roll", "--engine", engine))
    with connect("sim") as client:
        assert client.screen() != before
        assert engine in client.hello().machine.lower()


def test_a_seed_makes_a_run_repeatable(play, tmp_path, monkeypatch):
    def run(home, *options):
        monkeypatch.setenv("ROLLBOX_HOME", str(tmp_path / home))
        return screens(play("tap roll\nscreen\nwait 2000\n" * 8, *options))

    assert run("a", "--seed", 5) == run("b", "--seed", 5) != run("c", "--seed", 6)
    monkeypatch.setenv("ROLLBOX_SIM_SEED", "5")
    assert run("d") == run("e", "--seed", 5)


def test_without_a_seed_the_bench_is_given_none(play, monkeypatch):
    seeds = []
    monkeypatch.delenv("ROLLBOX_SIM_SEED")
    monkeypatch.setattr(
        "rollbox.virtual.bench.Random", lambda seed: seeds.append(seed) or Random(1)
    )
    assert play("screen").code == 0
    assert seeds[0] is None


def test_a_shot_is_the_settled_panel_pixel_for_pixel(play):
    assert play("tap roll\nshot First One.PNG\nwait 200\nshot later.png", "--seed", 1).code == 0
    with Image.open("First One.PNG") as first, Image.open("later.png") as later:
        assert first.size == (128, 64) and first.getbbox()
        assert first.tobytes() == later.tobytes()


def test_a_script_can_come_from_standard_input(rollbox, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"screen\n")))
    assert "Drop Dead" in rollbox("play", "--script", "-").out


def test_a_script_may_be_untidy(tmp_path):
    file = tmp_path / "script.txt"
    text = "# a comment\r\n\r\n  TAP\tRoll  # another\r\nhold bank 1,000 ms\r\nwait 0"
    file.write_text(text, encoding="utf-16", newline="")
    assert read_script(file) == [Step("tap", "roll", 50), Step("hold", "bank", 1000), Step("wait")]


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("tpa roll", "did you mean 'tap'"),
        ("jiggle", "use one of tap, hold, wait, unplug, screen, shot"),
        ("tap", "like 'tap roll'"),
        ("tap roll twice", "like 'tap roll'"),
        ("tap rol", "did you mean 'roll'"),
        ("hold roll", "like 'hold roll 800'"),
        ("hold roll 0", "from 1 up"),
        ("wait -5", "from 0 up"),
        ("wait 1.5", "whole milliseconds"),
        ("wait 2s", "whole milliseconds"),
        ("wait 999999999999", "past 12 hours"),
        ("screen now", "like 'screen'"),
        ("shot", "like 'shot picture.png'"),
        ("shot script.txt", "end the name with .png"),
        ("shot nowhere/a.png", "no folder nowhere"),
        ("shot " + "x" * 999 + ".png", "choose another"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_line_is_named_with_its_fix_before_anything_runs(play, home, line, fix):
    outcome = play(f"tap roll\nscreen\n{line}\n")
    assert "script.txt, line 3: " in outcome.error and fix in outcome.error
    assert not outcome.out and not (home / "virtual").exists()


def test_an_oversized_script_is_refused(play):
    assert "the limit is 1024 KiB" in play("screen\n" * 150_000).error


def test_play_without_a_terminal_points_to_scripts(rollbox):
    assert "--script" in rollbox("play").error


def test_a_missing_micropython_is_explained(play, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *arguments, **options: None)
    assert "--engine cpython" in play("screen", "--engine", "micropython").error


def test_a_second_copy_is_refused_and_sim_reaches_the_first(play):
    with users_bench("cpython") as bench:
        bench.tap("roll")
        bench.wait(3000)
        shown = bench.screen()
        assert "already running" in play("screen").error
        with pytest.raises(RollboxError, match="busy with a script"), connect("sim"):
            pass
        with running_as_sim(bench), connect("sim") as client:
            assert client.screen() == shown


def test_sim_ignores_the_address_left_by_a_run_that_was_killed(home):
    (home / "virtual").mkdir(parents=True)
    (home / "virtual" / "url").write_text("loop://")
    with connect("sim") as client:
        assert "Virtual Pico" in client.hello().machine
    assert not (home / "virtual" / "url").exists()
