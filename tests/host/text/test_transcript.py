from datetime import date, datetime

import pytest

from rollbox.base.errors import RollboxError
from rollbox.text.names import look_alikes, typed_name
from rollbox.text.textfile import decode_text
from rollbox.text.transcript import format_game, parse, parse_games
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset

START = "rules classic; players Ann, Bob; "
EVENING = """\
rules six-dice
set piggyback true
set points_6666 700
date 2023-12-24 19:30
players Ann, Player 2, Robo
# Robo is the expert computer player
total Player 2 1200
throw 6 6 6 6 1 2
keep 1 6 6 6 6
bank
piggyback
throw 5
keep 5
bank
leave Robo
join Cy
total Cy 300
join Robo
adjust Player 2 -350
adjust Ann 50
end
"""


def lines(text):
    return text.replace(";", "\n")


def test_every_kind_of_line_is_read_and_written_back():
    read = parse(EVENING)
    game = read.game
    assert dict(zip(game.players, game.totals, strict=True)) == {
        "Ann": 850,
        "Player 2": 1700,
        "Robo": 0,
        "Cy": 300,
    }
    assert (game.winners(), game.computers) == ([1], ["", "", "expert", ""])
    assert [turn.points for turn in read.turns] == [800, 850]
    assert read.when == datetime(2023, 12, 24, 19, 30)
    written = format_game(game.setup, read.moves, read.when)
    assert sorted(written.splitlines()) == sorted(EVENING.splitlines())


def test_replay_counts_those_who_joined(rollbox, tmp_path):
    (tmp_path / "game").write_text(lines(START + "points 500; JOIN: Cy; total cy 1,200; bust"))
    assert rollbox("replay", "--json", tmp_path / "game").json == {
        "finished": False,
        "scores": {"Ann": 500, "Bob": 0, "Cy": 1200},
        "to_play": "Cy",
        "winners": [],
    }


def test_several_games_each_keep_their_own_date():
    text = (
        "date 2023-01-01; rules classic; players Ann; bust;"
        "date 2023-01-02; # above its rules; rules drop-dead; players Bob; points 7;"
        "rules classic; players Cy;"
        "rules classic; players Di; date 2023-01-04; bust"
    )
    games = list(parse_games(lines(text), "book"))
    assert [(read.game.players, read.line, read.when) for read in games] == [
        (["Ann"], 2, date(2023, 1, 1)),
        (["Bob"], 7, date(2023, 1, 2)),
        (["Cy"], 10, None),
        (["Di"], 12, date(2023, 1, 4)),
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (START + "bust; date 2023-01-01", "line 4: 'date' is out of place"),
        (START + "bust; date 2023-01-01; bust", "line 4: 'date' is out of place"),
        (START + "date 2023-01-01; date 2023-01-02", "line 4: 'date' is out of place"),
        (START + "date 03/04/2023", "line 3: '03/04/2023' could be"),
        (START + "bust;" + START, "line 4: a second game starts here"),
        (START + "rules farkle", "line 3: this game has no players"),
        (START + "join ann", "line 3: Ann is already playing"),
        (START + "join", "line 3: a name is empty"),
        (START + "total 1200", "line 3: 'total' takes a name and a number"),
        (START + "total Bobb 1200", "line 3: unknown player 'Bobb': did you mean 'Bob'"),
        (START + "total Bob 5000", "line 3: nobody can start from 5000"),
        (START + "points 500; piggyback", "line 4: these rules have no piggyback"),
        (START + "end now", "line 3: 'end' stands alone"),
        ("rules classic; set no_counters 500; players Ann", "line 2: no_counters needs dice = 6"),
        ("rules farkle; set dice 5; set no_counters 50; players Ann", "line 3: no_counters needs"),
        ("rules classic; players Ann, An\u00adn", "line 2: the name 'Ann' is there twice"),
    ],
)
def test_a_wrong_line_is_named(text, reason):
    with pytest.raises(RollboxError) as refusal:
        parse(lines(text), "book")
    assert str(refusal.value).startswith(f"book, {reason}")


@pytest.mark.parametrize("sets", ["no_counters 500; set dice 6", "dice 6; set no_counters 500"])
def test_the_order_of_set_lines_does_not_matter(sets):
    assert parse(lines(f"rules classic; set {sets}; players Ann")).game.rules["no_counters"] == 500


def test_a_game_can_name_a_known_set():
    grans = preset("farkle").changed({"target": 3000}, "Gran's")
    read = parse("rules gran\u2019s\nplayers Ann", named=lambda: {"Gran's": grans})
    assert read.game.rules == grans


def test_stored_names_come_back_exactly_however_odd():
    names = ["Ann", "Ann\u200b", "\u202eAnn", "A\u00a0B", "A B", "A  B", "\u200b"]
    names += ["Zoe\u0301", "\u1100\u1161", "\\u{41}"]
    played = [moves.leave(seat) for seat in range(1, 10)] + [moves.rejoin(1), moves.total(3, 500)]
    text = format_game(Setup(preset("classic"), names), played)
    read = parse(decode_text(text.encode(), "shown"))
    assert (read.game.players, read.moves) == (names, played)
    assert "players Ann, Ann\\u{200b}, " in text


@pytest.mark.parametrize("typed", ["Zoë Ann", " Zoe\u0308\u00a0 Ann", "\u202eZoe\u200b\u0308 Ann"])
def test_a_typed_name_has_one_form(typed):
    assert typed_name(typed) == "Zoë Ann"


def test_names_that_the_panel_draws_alike():
    names = ["Zoë", "Bob", "Zoe", "李明", "Bobby", "王芳", "Bob"]
    assert look_alikes(names) == [["Zoë", "Zoe"], ["李明", "王芳"]]


@pytest.mark.parametrize("typed", ["Bob -350", "bob \u2212350", "Bob, \u2013350"])
def test_an_adjustment_as_people_type_it(typed):
    game = parse(lines(f"{START}total Bob 1,400; adjust Ann +1,000; Adjust: {typed}")).game
    assert game.totals == [1000, 1050]


@pytest.mark.parametrize("typed", ["Bob - 350", "Bob minus 350", "-350", "Bob 0", "Bob"])
def test_a_doubtful_adjustment_is_refused(typed):
    with pytest.raises(RollboxError, match="line 4"):
        parse(lines(f"{START}total Bob 400; adjust {typed}"))


def test_an_instant_win_with_real_dice():
    text = "rules classic\nset instant_win all-ones\nplayers Ann, Bob\npoints 400\noutright\n"
    read = parse(text)
    assert read.game.winners() == [1]
    assert format_game(read.game.setup, read.moves) == text
