"""What the table sees around its turns, and at the end of a game."""

import pytest

from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox_core.replay import replay
from tests.support.player import PAST_THE_RESULT_GUARD_MS, PAST_THE_SLIP_GUARD_MS, Player
from tests.support.scenes import BEAT_MS, TEN, begin, check_picture

pytestmark = pytest.mark.parametrize("engine", ["micropython"], indirect=True)

COMPUTERS = ["Cautious computer", "Reckless computer", "Expert computer"]
SHORT_LIMIT = """
from rollbox_core import record_writer
record_writer.MAX_MOVES = 8
from rollbox_device.start import run
run()
"""


def win_with_real_dice(player, points):
    for amount in points:
        player.enter(amount)
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)


def test_everyones_totals_come_round_unasked_with_the_leader_first(player):
    begin(player, [f"Player {seat}" for seat in range(1, 11)])
    player.throw("11125")
    player.bank()
    player.tap()
    player.sees("Player 2  0\nNeeds 350 to open\nPlayer 1  1050")
    seen = ""
    for _ in range(5):
        seen += player.text()
        player.bench.wait(BEAT_MS)
    assert all(f"{seat}  0" in seen for seat in range(2, 11))


def test_names_that_the_panel_draws_alike_are_told_apart(player):
    begin(player, ["Zoë", "Zoe", "李", "王"])
    player.sees("Zoe 2  0\n", "Zoe  0\n?  0\n? 2  0")
    player.throw("23466")
    player.sees("Zoe 2  0", "pass to Zoe  ")
    player.hold_for("Scores")
    player.sees("1  Zoe 2  0", "2  Zoe  <")


def test_a_name_keeps_its_number_in_a_game_without_its_double_and_in_the_records(player):
    player.bench.client.request("players.add", names=["Zoe", "Zoë"])
    begin(player, ["Zoë", "Ann"], "drop-dead")
    player.throw("25252", PAST_THE_RESULT_GUARD_MS)
    player.sees("Zoe 2  Total 0")
    player.tap()
    player.throw("25252")
    player.wait_for("A tie! Zoe 2 & Ann")
    player.menu("Best and average")
    for title in ("Top ten", "Wins"):
        player.tap()
        player.sees(title, "Zoe 2  ")


def test_long_names_get_fewer_columns_and_are_not_cut(player):
    begin(player, ["Ann", "Christopher", "Christina", "Bob"])
    player.sees("Christopher  0\nChristina  0")
    player.wait_for("Bob  0")


def test_reaching_the_target_gets_a_banner_and_a_tune_of_its_own(player):
    begin(player, TEN[3:6], target=2000)
    tunes = []
    for faces in ("11123", "12345", "11123", "12345", "12345"):
        player.throw(faces)
        player.bench.piezo_log.clear()
        player.bank()
        player.bench.wait(1000)
        tunes.append([tone.hertz for tone in player.bench.piezo_log])
        assert ("+1500 reaches 2000" in player.text()) == (len(tunes) == 4)
        player.tap()
    assert tunes[3] != tunes[0] == tunes[4]
    player.sees("Cy  1000\nLast round!\nBob has 3000\nLast round: need 2050")


def test_one_tap_plays_a_round_of_computers_and_their_results_stay(player):
    begin(player, ["Ann", *COMPUTERS])
    player.throw("23466")
    player.load("12345" + "23466" + "11123")
    player.tap()
    player.tap()
    player.bench.wait(1000)
    for _ in range(3):
        player.sees("Cautious  +1500  1500\nReckless  garbage  0\nExpert  +1000  1000")
        player.bench.wait(BEAT_MS)
    player.throw("15233")
    player.sees("Dice: 1 5 2 3 3")


def test_a_hurried_computer_is_silent_unless_it_reaches_the_target(player):
    heard = []
    for target in (5000, 1000):
        begin(player, ["Ann", "Cautious computer"], target=target)
        player.throw("23466", 2000)
        player.load("11123")
        player.bench.piezo_log.clear()
        player.tap()
        player.tap()
        player.bench.wait(2000)
        heard.append([tone.hertz for tone in player.bench.piezo_log if tone.hertz])
    assert heard == [[], [2637, 2637, 3520]]
    player.sees("Last round!\nCautious has 1000")


def test_with_thrown_dice_people_join_bring_a_total_sit_out_and_come_back(player):
    begin(player, ["Ann", "Bob"])
    player.throw("11123")
    player.menu("Players", "A guest joins", "Player 1", "Starts from a total")
    player.type_name("1200")
    player.sees("Keep: 1 1 1", "Leader: Player 1  1200")
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.bank()
    player.tap()
    player.menu("Players", "Bob", "Sits out", "Yes")
    player.sees("Player 1  1200\nLast: Bob  left\nAnn  1000\n(Bob)  0")
    player.throw("52366")
    player.bank()  # a total from paper is on the board, so no opening is asked for
    player.tap()
    player.menu("Players", "Bob", "Comes back")
    player.sees("Ann  1000\nLast: Bob  came back\nPlayer 1  1250\nBob  0")


def test_a_result_shows_once_however_the_game_is_replayed(player):
    begin(player, ["Ann", "Bob"])
    player.throw("11123")
    for _ in range(2):
        player.bank()
        player.sees("pass to Bob")
        player.tap()
        player.hold_for("Take back")
        player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.bank()
    player.tap()
    player.menu("Play Drop Dead", "1 player")
    player.menu("Play 5000")
    player.menu("Players", "Bob", "Give a name")
    player.type_name("Al")
    player.choose("Done")
    player.sees("Al  0\n", "Tap: throw")


def test_a_burst_of_hurrying_taps_never_throws_for_the_person(player):
    begin(player, ["Expert computer", "Ann"])
    player.load("23466")
    for _ in range(25):
        player.tap()
    player.sees("Ann  0", "Expert  garbage", "Tap: throw")


@pytest.mark.parametrize("order", [["Bob", "Cy", "Ann"], ["Cy", "Ann", "Bob"]])
def test_a_rematch_can_pass_the_first_turn_on_or_give_it_to_the_winner(player, order):
    begin(player, ["Ann", "Bob", "Cy"], target=1000, ending="first")
    for faces in ("23466", "23466"):
        player.throw(faces)
        player.tap()
    player.throw("11123")
    player.bank()
    player.wait_for("Cy wins!")
    player.hold_for("Who starts")
    player.sees("Ann  as before\nBob  next in turn\nCy  the winner")
    player.choose(order[0])
    player.agree("That set has gone")  # `begin` saves no set
    player.hold_for("Scores")
    assert [line.split()[1] for line in player.lines()[1:4]] == order


def test_tonights_wins_follow_the_standings_and_a_power_cut_asks_if_they_go_on(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=500)
    for _ in range(2):
        if "wins!" in owner.text():
            owner.tap()
        win_with_real_dice(owner, (500, 0))
    owner.wait_for("Wins tonight\nAnn  2")
    owner.bench.unplug()
    owner.tap()
    owner.choose("Yes, keep the tally")
    win_with_real_dice(owner, (500, 750))
    owner.wait_for("Wins tonight\nAnn  2\nBob  1")
    owner.bench.unplug()
    owner.tap()
    owner.choose("No, a new evening")
    win_with_real_dice(owner, (500, 1000))
    owner.wait_for("Final scores")
    owner.bench.wait(3200)
    owner.sees("Bob wins!")


def test_at_the_move_limit_the_table_can_end_the_game_and_the_leader_wins(make_bench, tmp_path):
    (tmp_path / "main.py").write_text(SHORT_LIMIT)
    bench = make_bench(main=tmp_path / "main.py")
    bench.power_on()
    player = Player(bench)
    player.start(["Ann", "Bob"], real_dice=True)
    win_with_real_dice(player, (350, 500, 50, 50, 50, 50, 50))
    check_picture(bench.image(), "move-limit", tmp_path)
    bench.unplug()
    player.sees("No room for more moves", "1  Bob  <  600")
    player.tap()
    player.sees("Bob wins with 600")
    player.choose("Yes")
    player.sees("Bob wins!")
    with Scorebook.open() as book:
        sync(bench.client, book, lambda done, total: None)
        (stored,) = book.games()
    assert replay(stored.setup, stored.moves).winners() == [1]
