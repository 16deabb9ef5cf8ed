import tomllib

import pytest

from rig.games import PRESETS_OF_5000
from rollbox.text import transcript
from rollbox.text.rules_file import format_rules, load_rules
from rollbox_core.games import preset

GAME = """rules classic   # the usual
set target 10000
players José, Bob
throw 1 1 1 5 2
keep 1 1 1 5
bank
throw 2 3 4 6 6
"""
RESULT = {"finished": False, "scores": {"José": 1050, "Bob": 0}, "to_play": "José", "winners": []}
RULES = (
    'name = "Gran\'s"\nbase = "six-dice"\ntarget = 10000\nextra_alike = "double"\nstars = true\n'
)

AS_PEOPLE_SAVE = {
    "plain": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "converted to CRLF twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "blank lines and spaces": lambda text: text.replace("\n", " \t\n\n  ").encode(),
    "thousands": lambda text: text.replace("10000", "10,000").encode(),
    "capitals": lambda text: "\n".join(
        line[:4].upper() + line[4:] for line in text.replace("true", "True").split("\n")
    ).encode(),
    "decomposed accents": lambda text: text.replace("é", "e\u0301").encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_score_lists_every_keep(rollbox):
    answer = rollbox("score", "--json", 1, 1, 1, 2, 5).json
    assert answer["best"] == 1050
    assert answer["keeps"][0] == {"dice": [1], "points": 100}
    keeps = {"".join(map(str, keep["dice"])) for keep in answer["keeps"]}
    assert keeps == {"1", "11", "111", "5", "15", "115", "1115"}


def test_score_of_garbage_and_of_drop_dead(rollbox):
    assert rollbox("score", "--json", "23466").json == {"best": 0, "keeps": []}
    assert rollbox("score", "--json", "--rules", "drop-dead", "1346").json["best"] == 14


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["1", "7"], "cannot show 7"),
        (["one"], "not a die"),
        (["111111"], "5 dice"),
        (["--rules", "farkel", "1"], "did you mean 'farkle'"),
        (["--rules", "missing.toml", "1"], "cannot read missing.toml"),
    ],
)
def test_score_refuses_clearly(rollbox, arguments, reason):
    assert reason in rollbox("score", *arguments).error


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE)
def test_files_as_people_save_them(rollbox, saved, form):
    assert rollbox("replay", "--json", saved(AS_PEOPLE_SAVE[form](GAME))).json == RESULT
    expected = {"target": 10000, "extra_alike": "double", "stars": True}
    loaded = load_rules(str(saved(AS_PEOPLE_SAVE[form](RULES))))
    assert loaded == preset("six-dice").changed(expected, "Gran's")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (GAME + "throw 1 1 1 5 7", "line 8: a die cannot show 7"),
        (GAME + "thorw 1", "line 8: unknown word 'thorw': did you mean 'throw'?"),
        (GAME + "leave Bobby", "did you mean 'Bob'?"),
        (GAME + "set target 100", "line 8: 'set' is out of place"),
        (GAME + "bank 50", "stands alone"),
        (GAME.replace("target", "targte"), "line 2: unknown 5000 key 'targte': did you mean"),
        (GAME.replace("Bob", "josé"), "line 3: the name 'josé' is there twice"),
        (GAME.encode("cp1252"), "line 3: this is not UTF-8"),
        ("players Ann", "line 1: a game starts with its rules"),
        ("", "holds no game"),
        (b"PK\x03\x04\0\0", "not a text file"),
        pytest.param("#" * (transcript.MAX_FILE_BYTES + 1), "limit is 1024 KiB", id="oversized"),
    ],
)
def test_replay_refuses_clearly(rollbox, saved, content, reason):
    assert reason in rollbox("replay", saved(content)).error


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("\nopenning = 500", "line 2: unknown 5000 key 'openning': did you mean 'opening'?"),
        ("target = 10.000", "'10.000' is not a whole number"),
        ("target = 1e4  # ten thousand", "'1e4' is not"),
        ("target = [1,2]", "'[1,2]' is not"),
        ("target = 10:00:00.5", "'10:00:00.5' is not"),
        ("stars = 1.50", "'1.50'"),
        ("target = 5025", "a multiple of 50"),
        ("opening = -50", "from 0 to 100000"),
        ("dice = 7", "5 or 6"),
        ("stars = 1", "true or false"),
        ("dice = true", "'true' is not a whole number"),
        ("target = 100\nTarget = 200", "already set on line 1"),
        ('base = "clasic"', "did you mean 'classic'?"),
        ('base = "drop-dead"\nrounds = 11', "1 to 10"),
        ("no_counters = 500\ndice = 5", "line 1: no_counters needs dice = 6"),
        ('base = "farkle"\ndice = 5\nno_counters = 500', "line 3: no_counters needs dice = 6"),
        ("ending = exactly", "did you mean 'exact'?"),
        ("points_6665 = 700", "did you mean 'points_666"),
        ("[rules]", "not 'key = value'"),
        ("# nothing", "sets no rules"),
        pytest.param("#" * 20_000, "limit is 16 KiB", id="oversized"),
    ],
)
def test_a_bad_rules_file_is_refused_clearly(rollbox, saved, content, reason):
    assert reason in rollbox("score", "--rules", saved(content), 1).error


@pytest.mark.parametrize("name", [*PRESETS_OF_5000, "drop-dead"])
def test_printed_rules_are_toml_that_reads_back(saved, name):
    text = format_rules(preset(name))
    assert tomllib.loads(text)["name"] == name
    assert load_rules(str(saved(text))) == preset(name)


def test_the_later_keys_are_read_in_any_order_and_printed_back(saved):
    typed = "No counters = 500\npoints_222 = 0\nending = Equal turns\npiggyback = yes\ndice = 6"
    keys = {"no_counters": 500, "points_222": 0, "ending": "equal-turns", "piggyback": True}
    rules = load_rules(str(saved(typed)))
    assert rules == preset("classic").changed(keys | {"dice": 6}, "file")
    assert tomllib.loads(format_rules(rules)).items() >= keys.items()
    assert load_rules(str(saved(format_rules(rules)))) == rules


def test_a_preset_comes_before_a_file_and_a_file_before_a_named_set(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sets = {name: preset("farkle").changed({}, name) for name in ("Ours", "St. John's", "Home")}
    for name in ("Ours", "classic"):
        saved("target = 100", name)
    (tmp_path / "Home").mkdir()
    typed = ["classic", "Ours", "st. john\u2019s", "Home"]
    targets = [load_rules(name, lambda: sets)["target"] for name in typed]
    assert targets == [5000, 100, 10000, 10000]


def test_a_printed_game_reads_back():
    text = GAME + "points 450\nstar\nbust\nleave José\n"
    first = transcript.parse(
        text.replace("set target 10000", "set extra_alike flat\nset stars true")
    )
    again = transcript.parse(transcript.format_game(first.game.setup, first.moves))
    assert (again.game.setup, again.moves) == (first.game.setup, first.moves)


def test_a_million_carriage_returns_are_a_million_lines(rollbox, saved):
    assert "line 1000001: unknown word" in rollbox("replay", saved("\r" * 10**6 + "x")).error


@pytest.mark.parametrize(
    ("command", "content"),
    [
        (["replay"], GAME + "points \x1b[2J"),
        (["replay"], "rules classic\nplayers \x1b]0;a long title\x07"),
        (["odds", "--rules"], "target = \x9b31m"),
        (["odds", "--rules"], 'target = "\\u001b[2J\\u202e"'),
    ],
)
def test_no_message_echoes_an_escape_code(rollbox, saved, command, content):
    message = rollbox(*command, saved(content, "\u202ename")).error
    assert message.isprintable()
    assert "\\u{202e}name" in message


def test_replay_says_why_a_lower_total_won(rollbox, tmp_path):
    game = tmp_path / "game.txt"
    game.write_text(
        "rules classic\nset instant_win all-ones\nplayers Ann, Bob\npoints 400\noutright"
    )
    assert rollbox("replay", game).out.endswith("Won by Bob, with an instant win.\n")
