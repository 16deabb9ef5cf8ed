"""The manual's commands run, its links lead somewhere, and its pictures are the firmware's."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from PIL import Image, ImageSequence

from rollbox import cli
from rollbox.text import transcript
from rollbox.text.rules_file import load_rules
from tests.support.games import evenings, store
from tools import doc_pictures

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("hardware/*.md"), *ROOT.glob("docs/**/*.md")])
# These need a board or a person, so they are only parsed. They have tests of their own.
ONLY_PARSED = re.compile(r"rollbox (install|selftest --guided|play$)")
STILL_MS = 600


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = [
        line.split(" #")[0].strip() for block in blocks(page, "sh") for line in block.split("\n")
    ]
    return [line for line in lines if re.search(r"^printf |^rollbox ", line)]


def parse_only(arguments):
    command = typer.main.get_command(cli.app).commands[arguments[0]]
    command.make_context(arguments[0], arguments[1:])


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are written for sh")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.stem)
def test_the_commands_run(page, tmp_path, monkeypatch):
    store(*evenings(12))
    monkeypatch.setenv("ROLLBOX_PORT", "sim")
    define = f'rollbox() {{ {shlex.quote(sys.executable)} -m rollbox "$@"; }}; '
    for line in commands(page):
        line = line.replace(".venv/bin/", "")
        if ONLY_PARSED.match(line):
            parse_only(shlex.split(line)[1:])
        else:
            subprocess.run(["sh", "-c", define + line], cwd=tmp_path, check=True, timeout=120)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_that_are_only_mentioned_exist_with_their_flags(page):
    text = page.read_text("utf-8")
    mentions = re.findall(r"`((?:rollbox|make) [^`]+)`", text)
    mentions += re.findall(
        r"(?m)^(?:\$ )?((?:rollbox|make) [^#\n]+)", "".join(blocks(page, "console"))
    )
    targets = re.search(r"\.PHONY:(.*)", (ROOT / "Makefile").read_text("utf-8"))[1].split()
    for program, *words in map(str.split, mentions):
        if program == "make":
            assert words[0] in targets
        elif words[0] != "COMMAND":
            command = typer.main.get_command(cli.app)
            for word in words[:2]:
                command = getattr(command, "commands", {}).get(word, command)
            assert command.name in words or words[0].startswith("--"), words
            flags = {flag for option in command.params for flag in option.opts} | {"--help"}
            assert {word for word in words if word.startswith("--")} <= flags, words


def test_every_command_is_in_the_reference():
    text = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert [
        name for name in typer.main.get_command(cli.app).commands if f"`{name}`" not in text
    ] == []


def test_the_paper_games_import(tmp_path, rollbox):
    (tmp_path / "paper.txt").write_text(blocks(ROOT / "docs/data.md", "text")[0], "utf-8")
    assert rollbox("import", tmp_path / "paper.txt").out == "2 new games.\n"
    assert [game["winners"] for game in rollbox("export").json] == [["Ann"], ["Ann"]]


def test_the_spreadsheets_import(tmp_path, rollbox):
    for number, text in enumerate(blocks(ROOT / "docs/data.md", "csv")):
        (tmp_path / f"{number}.csv").write_text(text, "utf-8")
    assert rollbox("import", tmp_path / "0.csv", tmp_path / "1.csv").out == "3 new games.\n"


def test_the_sample_files_are_right(tmp_path):
    page = ROOT / "docs/rules.md"
    (tmp_path / "sample.toml").write_text(blocks(page, "toml")[0], "utf-8")
    assert load_rules(str(tmp_path / "sample.toml"))["three_pairs"] == 750
    assert transcript.parse(blocks(page, "text")[0]).game.totals == [1050, 0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    link = r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)'
    for target, anchor in re.findall(link, page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", doc_pictures.STRIPS)
def test_the_pictures_have_not_drifted(name):
    committed = Image.open(doc_pictures.FOLDER / f"{name}.png")
    assert committed.tobytes() == doc_pictures.strip(name).tobytes()


def test_the_animation_has_not_drifted():
    """By its still frames: the tumble's depend on the loop's timing to the millisecond."""
    frames = ImageSequence.Iterator(Image.open(doc_pictures.ANIMATION))
    committed = [f.convert("RGB").tobytes() for f in frames if f.info["duration"] >= STILL_MS]
    fresh = [frame.tobytes() for frame, ms in doc_pictures.animation() if ms >= STILL_MS]
    assert committed
    assert committed == fresh
