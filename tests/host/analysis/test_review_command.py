import pytest

from tests.support.games import store, written

GAME = """rules classic; set target 1000; set third_bust_penalty 100; players Ann, Bob
points 500; bust
throw 1 5 2 3 6; keep 1 5; bank; bust
throw 1 1 1 5 2; keep 1 1 1 5; throw 1; keep 1; bank
throw 1 1 1 2 3; keep 1 1 1; bank"""


def words(out):
    return [" ".join(line.split()) for line in out.splitlines()]


def test_a_review_says_what_it_measures_and_lists_the_costliest_choice_first(rollbox):
    store(written(GAME.replace("target 1000", "target 5000")))
    out = rollbox("review", "last").out
    assert "points per turn" in out
    lines = words(out)
    first = lines.index("Player Turn Held Throw Kept Better Cost") + 1
    assert lines[first].startswith("Ann 3 0 11125 1115, throw 1 1115, bank")
    assert lines[first + 1].startswith("Ann 3 1050 1 1, bank 1, throw 5")
    assert lines[first + 2].startswith("Ann 2 0 12356 15, bank 1, throw 4")


def test_the_end_of_a_game_is_judged_by_the_chance_to_win(rollbox):
    store(written(GAME))
    out = rollbox("review", "last").out
    assert "chance to overtake" in out
    title, _, ann, bob, _ = words(out)[-5:]
    assert title == "The costliest choices at the end of the game, in the chance to win."
    assert ann.startswith("Ann 3 0 11125 1115, throw 1 1115, bank")
    assert bob == "Bob 3 0 11123 111, bank 111, throw 2 6.08%"


def test_a_printed_row_adds_up(rollbox):
    store(written(GAME))
    lines = words(rollbox("review", "1").out)
    row = lines[lines.index("Player Turns Par Luck Decisions Points") + 1]
    turns, par, luck, decisions, points = map(int, row.split()[1:])
    assert (turns, par + luck + decisions, points) == (2, 1300, 1300)


def test_the_json_accounts_for_every_point(rollbox):
    store(written(GAME))
    review = rollbox("review", "1", "--json").json
    assert review["id"] == "3fa9c1d2-1"
    ann, bob = review["players"]
    assert (ann["total"], ann["points"]["result"], ann["real_dice"]["result"]) == (1800, 1300, 500)
    assert (bob["total"], bob["last_round"]["points"], bob["last_round"]["result"]) == (
        1000,
        1000,
        0,
    )
    assert bob["mistakes"] == [
        {
            "turn": 3,
            "last_round": True,
            "held": 0,
            "throw": [1, 1, 1, 2, 3],
            "chosen": {"keep": [1, 1, 1], "bank": True},
            "better": {"keep": [1, 1, 1], "bank": False},
            "cost": -bob["last_round"]["decisions"],
            "win_cost": pytest.approx(-bob["last_round"]["decisions"]),  # he is the last to play
        }
    ]


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("rules drop-dead; players Ann; throw 2 2 5 5 5", "Ann 1 16 -16 0"),
        ("rules classic; set opening 0; players Ann; points 500", "Ann 1 316 +184 500"),
        ("rules classic; players Ann; throw 2 2 3 4 6", "No choice was a mistake."),
        ("rules classic; players Ann; throw 1 2 3 4 6", "No turn was finished"),
    ],
)
def test_games_with_little_to_judge(rollbox, game, said):
    store(written(game))
    assert words(rollbox("review", "last").out)[-1].startswith(said)


def test_an_unknown_game_is_refused(rollbox):
    store(written(GAME))
    assert "99" in rollbox("review", "99").error


def test_a_game_that_did_not_add_up_on_sync_is_refused(rollbox):
    store(written(GAME, totals=[9000, 0]))
    assert "cannot be reviewed" in rollbox("review", "1").error


def test_a_written_game_is_reviewed_like_a_stored_one(rollbox, tmp_path, monkeypatch):
    store(written(GAME))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game").write_text(GAME.replace(";", "\n"))
    (tmp_path / "last").write_text("a file that must not be taken for the last game")
    stored = rollbox("review", "last", "--json").json
    assert rollbox("review", "game", "--json").json == stored | {"id": None}
    assert "cannot read gmae.txt" in rollbox("review", "gmae.txt").error


def test_carried_totals_and_a_declined_piggyback_are_shown(rollbox, tmp_path):
    game = """rules classic; set piggyback on; players Ann; join Bob; total Bob 50
    throw 1 1 1 2 3; keep 1 1 1; bank; throw 2 2 3 4 6"""
    (tmp_path / "game.txt").write_text(game.replace(";", "\n"))
    lines = words(rollbox("review", tmp_path / "game.txt").out)
    assert lines[lines.index("Player Carried or adjusted Points above Total") + 2] == "Bob 50 0 50"
    assert lines[-1].startswith("Bob 1 0 fresh turn piggyback on 1000")
