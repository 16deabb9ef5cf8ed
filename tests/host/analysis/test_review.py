from random import Random
from statistics import fmean, stdev

import pytest

from rig.games import PRESETS_OF_5000
from rollbox.analysis.review import review_game
from rollbox.analysis.solver.tables import build_table
from rollbox.analysis.solver.turn import solve
from rollbox.text.transcript import parse
from rollbox_core.advice import BANKED, Advisor
from rollbox_core.game import COMPUTER_STYLES, Setup
from rollbox_core.games import preset
from tests.support.play import any_rules, house_rules, play_out

CLASSIC = solve(preset("classic"))
EXPERTS = ["expert"] * 3


def written(played, rules="classic"):
    game = parse(f"rules {rules}; players Ann, Bob; {played}".replace(";", "\n"), "game")
    return game.game.setup, game.moves


def computer_games(rules, count, styles=COMPUTER_STYLES):
    advisor, random = Advisor(build_table(rules)), Random(1)
    setup = Setup(rules, ["Ann", "Bob", "Cy"])
    for _ in range(count):
        played = play_out(
            setup,
            lambda game: advisor.choose(game, styles[game.seat]),
            random,
            advisor.takes_piggyback,
        )
        yield review_game(setup, played)


@pytest.mark.parametrize(
    "rules",
    [
        *map(preset, PRESETS_OF_5000),
        *map(house_rules, map(Random, range(4))),
        *map(any_rules, map(Random, range(6))),
        preset("classic").changed({"rounds": 4, "piggyback": True}),
        preset("classic").changed({"rounds": 4, "ending": "exact", "target": 1500}),
        preset("classic").changed({"ending": "until-unbeaten", "target": 2000}),
    ],
)
def test_the_parts_add_up_and_the_expert_loses_nothing(rules):
    lost_by_others = 0
    for accounts in computer_games(rules, 8):
        for each in accounts:
            for split in (each.points, each.chase):
                assert split.par + split.luck + split.decisions == pytest.approx(split.result)
            listed = sum(mistake.cost for mistake in each.mistakes if mistake.chasing)
            assert listed == pytest.approx(-each.chase.decisions)
            assert each.points.result + each.chase_points - each.penalties == each.total
        cautious, reckless, expert = accounts
        assert (expert.points.decisions, expert.chase.decisions, expert.mistakes) == (0, 0, [])
        lost_by_others -= cautious.points.decisions + reckless.points.decisions
    assert lost_by_others > 100


def test_luck_averages_out_in_openings_and_last_rounds():
    """Sums that merely telescope would add up whatever the worths were: this checks the worths."""
    rules = preset("classic").changed({"target": 600, "opening": 600})
    accounts = [account for game in computer_games(rules, 1000, EXPERTS) for account in game]
    for lucks in ([a.points.luck for a in accounts], [a.chase.luck for a in accounts]):
        assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


@pytest.mark.parametrize("ending", ["first", "exact"])
def test_luck_averages_out_near_the_target_and_with_piggyback(ending):
    changes = {"target": 800, "ending": ending, "piggyback": True}
    games = computer_games(preset("classic").changed(changes), 150, EXPERTS)
    lucks = [expert.points.luck for experts in games for expert in experts]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_a_carried_total_is_in_the_total_and_in_no_turn():
    played = "total Ann 1200; points 100; join Cy; total Cy 300; bust; points 50"
    ann, bob, cy = review_game(*written(played))
    assert [(each.carried, each.turns, each.total) for each in (ann, bob, cy)] == [
        (1200, 1, 1300),
        (0, 1, 0),
        (300, 1, 350),
    ]
    assert ann.real_dice.par == CLASSIC.expected_points  # on the board, unlike Bob
    assert bob.real_dice.par < CLASSIC.expected_points


@pytest.mark.parametrize(
    ("banked", "start", "better", "par"),
    [
        ("1 1 1 2 3; keep 1 1 1", "", ((), 1000, 2), 50 * CLASSIC.mean(20, 2)),
        ("1 1 5 5 3; keep 1 1 5 5", "piggyback;", ((), 0, 5), CLASSIC.expected_points),
    ],
)
def test_the_wrong_way_to_start_a_turn_is_a_mistake(banked, start, better, par):
    garbage = "throw 2" if start else "throw 2 2 3 4 6"
    played = f"total Ann 50; total Bob 50; throw {banked}; bank; {start} {garbage}"
    _, bob = review_game(*written(played, "classic; set piggyback true"))
    (mistake,) = bob.mistakes
    assert (mistake.throw, mistake.better) == ((), better)
    assert (bob.points.par, bob.points.decisions) == (par, -mistake.cost)


def test_passing_up_a_bank_that_wins_is_a_mistake_even_with_hot_dice():
    played = "total Ann 4000; throw 1 2 3 4 5; keep 1 2 3 4 5; throw 2 2 3 4 6"
    ann, _ = review_game(*written(played, "classic; set ending first"))
    (mistake,) = ann.mistakes
    assert (mistake.better.dice, mistake.cost) == (BANKED, pytest.approx(1500 * 600 / 7776))


@pytest.mark.parametrize(("throw", "cost"), [("1 5 2 3 3", 50), ("1 2 2 3 3", 0)])
def test_an_overshoot_is_a_decision_only_if_there_was_another_keep(throw, cost):
    played = f"total Ann 4950; throw {throw}; keep 1"
    ann, _ = review_game(*written(played, "classic; set ending exact"))
    assert ann.points.par == pytest.approx(50 * (1 - (5 / 6) ** 5))  # any 5 wins
    assert (ann.points.decisions, ann.points.result) == (-cost, 0)


def test_a_mistake_comes_with_its_cost_and_the_better_move():
    ann, _ = review_game(*written("points 500; bust; throw 1 5 2 3 6; keep 1 5; bank"))
    (mistake,) = ann.mistakes
    assert (mistake.turn, mistake.held, mistake.throw) == (2, 0, (1, 5, 2, 3, 6))
    assert (mistake.chosen, mistake.better) == (((1, 5), 150, BANKED), ((1,), 100, 4))
    assert mistake.cost == pytest.approx(50 * CLASSIC.mean(2, 4) - 150)
    assert ann.points.decisions == -mistake.cost


def test_a_bad_gamble_that_pays_is_luck_and_still_a_mistake():
    played = "points 500; bust; throw 1 1 1 5 2; keep 1 1 1 5; throw 1; keep 1; bank"
    ann, _ = review_game(*written(played))
    assert ann.mistakes[0].better == ((1, 1, 1, 5), 1050, BANKED)
    assert ann.points.decisions < -500
    assert ann.points.luck > 1150 - ann.points.par + 500


def test_banking_short_in_the_last_round_throws_away_the_whole_chance():
    _, bob = review_game(*written("points 5000; throw 1 1 1 2 3; keep 1 1 1; bank"))
    assert bob.chase.par == CLASSIC.chance_of_points(5050)
    assert bob.chase.decisions == -CLASSIC.chance(81, 2)
    assert (bob.chase.result, bob.chase_points, bob.points.turns) == (0, 1000, 0)


@pytest.mark.parametrize("ending", ["", "leave Ann", "end"])
def test_a_turn_that_never_ended_is_left_out(ending):
    ann, _ = review_game(*written(f"throw 1 1 1 2 3; keep 1; throw 1 2 3 4; {ending}"))
    assert (ann.turns, ann.mistakes) == (0, [])


def test_another_players_leaving_does_not_disturb_a_turn():
    turn = "throw 1 1 1 2 3; keep 1 1 1; {} throw 2 3"
    assert review_game(*written(turn.format("leave Bob;"))) == review_game(
        *written(turn.format(""))
    )


def test_real_dice_turns_are_not_split():
    ann, _ = review_game(*written("points 500; bust; bust"))
    assert (ann.real_dice.turns, ann.real_dice.result, ann.points.turns) == (2, 500, 0)
    assert CLASSIC.expected_points < ann.real_dice.par < 2 * CLASSIC.expected_points


def test_drop_dead_is_all_luck():
    ann, bob = review_game(*written("throw 2 2 5 5 5; points 30", "drop-dead"))
    assert (ann.points.luck, ann.points.decisions) == (-837242 / 52117, 0)
    assert (bob.points.luck, bob.total) == (30 - 837242 / 52117, 30)


def four_rivals_on_4950(played):
    rivals = "".join(f"total {name} 4950;" for name in ("Bob", "Cy", "Di", "Ed"))
    return written(f"join Cy; join Di; join Ed; total Ann 4600; {rivals} {played}")


def test_going_out_big_is_no_mistake_and_comes_off_the_par():
    ann, *_ = review_game(*four_rivals_on_4950("throw 4 4 4 2 6; keep 4 4 4; throw 2 3"))
    assert (ann.mistakes, ann.points.decisions) == ([], 0)
    assert ann.points.par == pytest.approx(CLASSIC.expected_points - 400 + 50 * CLASSIC.mean(8, 2))
    assert ann.points.par + ann.points.luck == pytest.approx(0)


def test_going_out_small_is_a_mistake_though_it_costs_no_points():
    ann, *_ = review_game(*four_rivals_on_4950("throw 4 4 4 2 6; keep 4 4 4; bank"))
    (mistake,) = ann.mistakes
    assert (mistake.better, mistake.cost) == (((4, 4, 4), 400, 2), 0)
    assert mistake.win_cost > 0.1


def test_a_gamble_that_the_coach_would_not_make_is_no_mistake_if_it_wins_more_often():
    played = "total Ann 2500; total Bob 4950; throw 4 4 4 1 6; keep 1 4 4 4; throw 2"
    ann, _ = review_game(*written(played, "classic; set ending first"))
    assert (ann.mistakes, ann.points.decisions) == ([], 0)


def test_a_needless_gamble_at_the_end_costs_both_points_and_chance():
    played = "total Ann 4600; total Bob 4000; throw 1 1 1 5 2; keep 1 1 1 5; throw 2"
    ann, _ = review_game(*written(played))
    (mistake,) = ann.mistakes
    assert (mistake.better.dice, mistake.cost) == (BANKED, -ann.points.decisions)
    assert mistake.cost > 500
    assert 0.1 < mistake.win_cost < 0.3


def test_a_choice_at_the_end_that_costs_points_for_nothing_is_listed_though_the_game_is_won():
    ann, _ = review_game(*written("total Ann 4400; throw 1 5 2 3 6; keep 1 5; bank"))
    (mistake,) = ann.mistakes
    assert (mistake.cost, mistake.win_cost) == (-ann.points.decisions, None)


def test_a_final_round_is_a_last_round_for_all_but_the_leader():
    played = "total Ann 1000; throw 2 2 3 4 6; throw 1 1 1 2 3; keep 1 1 1; bank"
    ann, bob = review_game(*written(played, "classic; set rounds 1"))
    assert (ann.points.turns, bob.chase.turns) == (1, 1)
    assert bob.chase.par == CLASSIC.chance_of_points(1050)
    assert bob.mistakes[0].win_cost == pytest.approx(CLASSIC.survival[2])


@pytest.mark.parametrize("win", ["outright", "throw 1 1 1 1 1"])
def test_a_turn_that_wins_outright_is_in_no_measure(win):
    ann, bob = review_game(*written(f"bust; {win}", "classic; set instant_win all-ones"))
    assert [(each.turns, each.won_outright) for each in (ann, bob)] == [(1, False), (0, True)]


def test_an_adjustment_is_in_the_total_and_in_no_turn():
    ann, _ = review_game(*written("points 500; adjust Ann -150; bust"))
    assert (ann.carried, ann.real_dice.result, ann.total) == (-150, 500, 350)
