"""Files are shown before they are imported, and a paper game can be typed in and put right."""

import html
from io import BytesIO

import pytest

from rollbox.scorebook.intake import files
from tests.support.games import evenings, store

PAPER = "rules classic\nplayers Ann, Bob\npoints 5000\npoints 400\n"
SHEET = "Date,Ann,Bob\n2025-03-08,10350,8200\n2025-03-15,7000,10100\n"
GAME = {"day": "2025-03-08", "time": "", "rules": "farkle", "note": ""}
GAME |= {"player": ["Ann", "Bob", "Cy", ""], "score": ["10,350", "8200", "", ""]}


def choose(app, rules="", **texts):
    sent = [(BytesIO(text.encode("utf-16")), f"{name} é.txt") for name, text in texts.items()]
    return app.post("/scorebook/files", do="take", files=sent, rules=rules)


def confirm(app, preview, expected):
    assert f"<h2>{expected}</h2>" in preview.text
    return app.post(preview.request.full_path, do="take", expected=expected)


def scores(rollbox):
    return [game["scores"] for game in rollbox("export").json]


def test_an_import_takes_all_of_its_files_or_none(idle_app, rollbox, monkeypatch):
    refusal = choose(idle_app, good=PAPER, bad=PAPER.replace("400", "410"))
    assert "'bad é.txt', line 4" in html.unescape(refusal.text)
    preview = choose(idle_app, "farkle", good=PAPER, sheet=SHEET)
    assert scores(rollbox) == []
    confirm(idle_app, preview, "3 new games")
    assert [game["rules"] for game in rollbox("export").json] == ["farkle", "farkle", "classic"]
    again = choose(idle_app, good=PAPER, sheet=SHEET).text
    assert "No new games, 3 here already" in again
    assert 'value="take"' not in again
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 20)
    assert "is too large" in choose(idle_app, good=PAPER).text
    assert "No file was chosen" in idle_app.post("/scorebook/files", do="take").text


def test_only_what_was_shown_is_imported(idle_app, rollbox):
    replaced, preview = choose(idle_app, paper=PAPER), choose(idle_app, sheet=SHEET)
    assert confirm(idle_app, replaced, "1 new game").text.count("no longer waiting") == 1
    idle_app.post("/scorebook/add", do="add", **GAME | {"rules": "classic"})
    changed = confirm(idle_app, preview, "2 new games")
    assert "scorebook has changed" in changed.text
    assert len(scores(rollbox)) == 1
    confirm(idle_app, changed, "1 new game, 1 here already")
    assert len(scores(rollbox)) == 2


@pytest.mark.parametrize(
    ("choice", "summary", "count"),
    [
        ("correct", "No new games, 1 corrected, 1 here already", 2),
        ("add", "1 new game, 1 here already", 3),
    ],
)
def test_a_doubtful_correction_is_asked_about(idle_app, rollbox, choice, summary, count):
    confirm(idle_app, choose(idle_app, sheet=SHEET), "2 new games")
    asked = choose(idle_app, sheet=SHEET.replace("7000,10100", "50,5000"))
    assert f'name="choice" value="{choice}"' in asked.text
    confirm(idle_app, idle_app.get(f"{asked.request.path}?choice={choice}"), summary)
    assert len(scores(rollbox)) == count


def test_a_copy_that_brings_only_a_new_name_can_be_imported(
    idle_app, rollbox, monkeypatch, tmp_path
):
    confirm(idle_app, choose(idle_app, sheet=SHEET), "2 new games")
    rollbox("export", "--format", "copy", "-o", tmp_path / "ours")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("ROLLBOX_HOME", str(tmp_path / "elsewhere"))
        rollbox("import", tmp_path / "ours")
        rollbox("rename", "Bob", "Robert")
        rollbox("export", "--format", "copy", "-o", tmp_path / "theirs")
    sent = BytesIO((tmp_path / "theirs").read_bytes()), "theirs"
    preview = idle_app.post("/scorebook/files", do="take", files=sent)
    assert 'value="take"' in preview.text
    confirm(idle_app, preview, "No new games, 2 here already")
    assert scores(rollbox)[0] == {"Ann": 10350, "Robert": 8200}


@pytest.mark.parametrize(
    ("wrong", "box", "message"),
    [
        ({"day": "2999-01-01"}, "day 0", "in the future"),
        ({"score": ["5", "lots", "", ""]}, "score 1", "not a whole number"),
        ({"score": ["5", "4", "", "3"]}, "player 3", "name is empty"),
        ({"player": ["Ann", "ann"]}, "player 1", "there twice"),
        ({"score": [""] * 4}, "score 0", "final score"),
        ({"note": "x" * 201}, "note 0", "200 characters"),
    ],
)
def test_a_wrong_box_is_marked_and_no_game_is_added(idle_app, rollbox, wrong, box, message):
    page = idle_app.post("/scorebook/add", do="add", **GAME | wrong).text
    assert message in page.partition(f'data-box="{box}">')[2].partition("</p>")[0]
    assert scores(rollbox) == []


def test_a_game_sent_twice_is_added_once_unless_its_time_differs(idle_app, rollbox):
    add = lambda **more: idle_app.post("/scorebook/add", do="add", **GAME | more).text  # noqa: E731
    assert "won at 5000" in add(time="19:00")
    assert "in the scorebook already" in add(time="19:00")
    add(time="20:00", player=["ANN", "bob"])
    assert scores(rollbox) == [{"Ann": 10350, "Bob": 8200}] * 2


def test_a_game_that_is_added_corrects_none_from_a_file(idle_app, rollbox, tmp_path):
    (tmp_path / "s.csv").write_text(f"Date,Ann,Cy\n{GAME['day']},10350,8200")
    rollbox("import", tmp_path / "s.csv")
    idle_app.post("/scorebook/add", do="add", **GAME)
    assert scores(rollbox) == [{"Ann": 10350, "Cy": 8200}, {"Ann": 10350, "Bob": 8200}]


def test_a_devices_game_takes_a_note_but_no_other_scores(idle_app, rollbox):
    store(*evenings(1))
    (before,) = scores(rollbox)
    page = idle_app.post("/scorebook/games/last", do="note", note="<b>wet</b>").text
    assert "&lt;b&gt;wet" in page
    assert "Save the scores" not in page
    typed = {"player": list(before), "score": [1] * len(before)}
    assert "correct it there" in idle_app.post("/scorebook/games/last", do="scores", **typed).text
    assert scores(rollbox) == [before]


def test_a_message_spells_a_name_as_it_was_typed(idle_app):
    idle_app.post("/scorebook/add", do="add", **GAME | {"player": ["ann", "Bob"]})
    page = idle_app.post("/scorebook/players", do="rename", old="ann", new="A`n`n")
    assert "ann is now shown as A`n`n" in page.text
