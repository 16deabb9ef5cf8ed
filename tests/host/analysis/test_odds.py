import pytest


def test_the_json_keeps_the_contract(rollbox):
    assert rollbox("odds", "--json").json == {
        "expected_points": pytest.approx(316.348956, abs=5e-7),
        "bust": {"1": 4 / 6, "2": 16 / 36, "3": 60 / 216, "4": 204 / 1296, "5": 600 / 7776},
        "bank_from": {"1": 200, "2": 200, "3": 400, "4": 950, "5": 3100},
        "opening_chance": pytest.approx(0.480749, abs=5e-7),
    }


def test_the_table_to_keep_by_the_board(rollbox):
    out = rollbox("odds", "--need", 350).out
    assert out.splitlines()[4].split() == ["4", "15.7%", "950"]
    assert "316.35 points" in out
    assert "Chance of 350 or more in one turn: 48.0749%" in out


def test_a_need_between_steps_rounds_up(rollbox):
    figures = rollbox("odds", "--need", 301, "--json").json
    assert figures["need_chance"] == figures["opening_chance"]


def test_a_hopeless_need_is_not_called_impossible(rollbox):
    assert "less than one in a million" in rollbox("odds", "--need", 50_000).out


@pytest.mark.parametrize("need", [0, -50, 1_000_001, "lots"])
def test_a_need_out_of_range_is_wrong_usage(rollbox, need):
    assert rollbox("odds", "--need", need).code == 2


def test_hot_dice_that_must_be_rolled_are_never_banked(rollbox, tmp_path):
    path = tmp_path / "hot.toml"
    path.write_text("must_roll_hot_dice = true\n")
    figures = rollbox("odds", "--rules", path, "--json").json
    assert figures["bank_from"]["5"] is None
    assert figures["expected_points"] < 316.3489
    assert rollbox("odds", "--rules", path).out.splitlines()[5].split()[-1] == "never"


def test_drop_dead_has_its_whole_distribution(rollbox):
    figures = rollbox("odds", "--rules", "drop-dead", "--need", 1, "--json").json
    assert figures["expected_points"] == 837242 / 52117
    assert sum(figures["distribution"]) == pytest.approx(1)
    assert figures["need_chance"] == pytest.approx(1 - 0.20465, abs=5e-6)


def test_drop_deads_table_accounts_for_every_game(rollbox):
    table, mean = rollbox("odds", "--rules", "drop-dead").out.split("\n\n")
    rows = [line.split() for line in table.splitlines()[1:]]
    assert rows[0] == ["0", "20.465%", "0.0%"]
    assert sum(float(row[1].rstrip("%")) for row in rows) == pytest.approx(100, abs=0.01)
    assert "837242/52117 = 16.0647" in mean


def test_totals_add_each_players_chance_to_win(rollbox):
    figures = rollbox("odds", "--totals", "2000, 3500,0", "--json").json
    first, second, third = figures.pop("win_chances")
    assert figures == rollbox("odds", "--json").json
    assert 0 < third < 0.01 < first < 0.2
    assert first + second + third == pytest.approx(1)
    rows = rollbox("odds", "--totals", "2000,3500,0").out.splitlines()[-3:]
    assert [row.split() for row in rows] == [
        ["1", "2000", f"{first:.0%}"],
        ["2", "3500", f"{second:.0%}"],
        ["3", "0", "<1%"],
    ]


@pytest.mark.parametrize(
    ("totals", "cause"),
    [
        ("", "2 to 10"),
        ("2000", "2 to 10"),
        ("0," * 10 + "0", "2 to 10"),
        ("2,000,3,500", "write 2000"),
        ("2000,", "whole number"),
        ("2010,0", "multiple of 50"),
        ("5000,0", "below 5000"),
        ("-50,0", "give 0"),
    ],
)
def test_totals_that_no_game_could_have_are_wrong_usage(rollbox, totals, cause):
    result = rollbox("odds", "--totals", totals)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
