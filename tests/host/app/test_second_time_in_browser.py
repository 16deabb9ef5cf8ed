"""The app in Chromium the second time: changed and resent, corrected, restored and replugged."""

import re
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from rollbox.app.presses import Presses
from rollbox.app.server import serving
from rollbox.base.secret import owners_secret
from rollbox.device.client import Client
from rollbox.scorebook.store import Scorebook
from rollbox_core.games import preset
from tests.support.app import sees
from tests.support.link import say_yes, stored_moves
from tests.support.player import PAST_THE_RESULT_GUARD_MS

pytestmark = pytest.mark.browser

THREE_GAMES = Path(__file__).parents[2] / "samples" / "backup-1.zip"
THROWN = re.compile("Throw 1|Game over")  # one first throw in 243 ends the game


def button(tab, name):
    return tab.get_by_role("button", name=name)


def redrawn(tab):
    """Wait for a page that is about to fetch itself again."""
    return tab.expect_navigation()


def test_a_set_is_changed_renamed_and_removed_and_the_device_plays_it_as_it_stands(visit, desk):
    board = desk.plug_in(desk.board())
    tab = visit("/setup/rules/edit?from=classic")

    def send(target, name):
        tab.fill("#target", target)
        tab.get_by_label("What do you call").fill(name)
        button(tab, "Send to the Rollbox").dblclick()
        sees(tab, f"Sent {name}", ".message.done")

    def new_game_has(target, name):
        with redrawn(tab), desk.in_hand(board) as player:
            player.menu("New game", "Start")
        table = visit("/table")
        sees(table, f"Race to {target}")
        assert table.inner_text(".game") == f"5000 · {name}"

    send("3000", "Gran's")
    with redrawn(tab), desk.in_hand(board) as player:
        player.menu("New game", "Game", "Rules", "Set", "Gran's", "Done", "Start")
    for old, target, name in (("Gran's", "4,000", "Gran's"), ("Gran's", "2,000", "Nan's")):
        tab.get_by_role("link", name=f"Change {old}").click()
        send(target, name)
        assert tab.get_by_role("link", name="Change").count() == 1
        new_game_has(target, name)
    tab.once("dialog", lambda question: question.accept())
    button(tab, "Remove Nan's").click()
    sees(tab, "Removed Nan's")
    new_game_has("5,000", "classic")


def test_a_corrected_game_is_announced_again_with_its_new_winner(visit, desk):
    game = "rules classic; players Ann, Cy; total Cy 4000; points 5000; points 1050"
    board = desk.plug_in(desk.board(game, real_dice=True))
    tab = visit("/table")
    sees(tab, "Cy wins!")
    sees(tab, "Cy 5050 (won)", ".under")
    with desk.in_hand(board) as player:
        board.wait(PAST_THE_RESULT_GUARD_MS)
        player.hold_for("Undo")
    sees(tab, "Last round: needs 1,050")
    tab.locator(".under").filter(has_not_text="won").wait_for()
    with desk.in_hand(board) as player:
        player.enter(500)
    for _ in range(2):
        sees(tab, "Ann wins!")
        sees(tab, "Ann 5000 (won)", ".under")
        tab.reload()


def test_a_restore_brings_its_games_to_the_scorebook(visit, desk, rollbox, tmp_path, monkeypatch):
    won = desk.plug_in(desk.board("rules classic; players Ann, Bob; points 5000; points 400"))
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("ROLLBOX_HOME", str(tmp_path / "another computer"))
        assert rollbox("backup", tmp_path / "backup.zip").code == 0
    desk.pull_out(won)
    board = desk.plug_in(desk.board())
    games, tab = visit("/scorebook/games"), visit("/setup/upkeep")
    tab.set_input_files("#backup", tmp_path / "backup.zip")
    button(tab, "Restore this backup").dblclick()
    sees(tab, "hold Roll")
    say_yes(board)
    sees(tab, "as it was when the backup was made")
    sees(games, "Ann")


@pytest.mark.parametrize(
    ("cut_at", "ending", "games"),
    [("replace.write", "The board is as it was", 0), ("replace.commit", "backup was made.", 3)],
)
def test_a_restore_that_is_cut_says_which_way_it_went(
    visit, desk, monkeypatch, cut_at, ending, games
):
    board, request = desk.plug_in(desk.board()), Client.request

    def restore():
        tab.set_input_files("#backup", THREE_GAMES)
        button(tab, "Restore this backup").click()
        sees(tab, "hold Roll", ".now")
        say_yes(board)

    def cut(client, command, **arguments):
        if command == cut_at:
            request(client, command, **arguments)
            desk.pull_out(board)
        return request(client, command, **arguments)

    tab = visit("/setup/upkeep")
    with monkeypatch.context() as cable:
        cable.setattr(Client, "request", cut)
        restore()
        sees(tab, "is unplugged", ".banner")
    tab.reload()
    desk.plug_in(board)
    sees(tab, ending, ".message")
    assert len(stored_moves()) == games
    tab.wait_for_selector(".lamp.ready")
    tab.click(".notice a")
    restore()
    sees(tab, "backup was made.", ".done")
    assert len(stored_moves()) == 3


def test_a_change_in_one_tab_is_not_undone_by_a_form_in_another(visit, rollbox, tmp_path):
    (tmp_path / "s.csv").write_text("Ann,Bob\n5000,900")
    rollbox("import", tmp_path / "s.csv")
    one, other = visit("/scorebook/games/last"), visit("/scorebook/games/last")
    other.get_by_label("Bob", exact=True).fill("950")
    one.get_by_label("Ann", exact=True).fill("5100")
    button(one, "Save the scores").click()
    sees(other, "5,100", ".outcome")
    button(other, "Save the scores").click()
    sees(one, "950", ".outcome")
    assert rollbox("export").json[0]["scores"] == {"Ann": 5100, "Bob": 950}


def test_a_slow_import_shows_a_bar_until_it_ends_or_is_stopped(visit):
    tab = visit("/scorebook/files")
    tab.set_input_files("#files", {"name": "s.csv", "mimeType": "", "buffer": b"Ann,Bob\n5000,900"})
    tab.route("**/scorebook/files", lambda route: None, times=1)  # it is never answered
    # Playwright can ask nothing of a page that is on its way to another.
    seen = tab.evaluate(
        """async () => {
            const bar = () => document.querySelector("progress")?.checkVisibility() ?? false;
            const pause = (ms) => new Promise((end) => setTimeout(end, ms));
            files.form.requestSubmit();
            const meanwhile = await pause(1000).then(bar);
            stop();
            return [meanwhile, await pause(100).then(bar)];
        }"""
    )
    assert seen == [True, False]
    button(tab, "See what it adds").click()
    sees(tab, "1 new game")


def test_a_double_click_saves_the_settings_and_dates_one_evening(visit, desk):
    desk.plug_in(desk.board("rules classic; players Ann, Bob; points 5000; points 400"))
    tab = visit("/setup/settings")
    tab.select_option("#coach", "true")
    button(tab, "Save on the Rollbox").dblclick()
    sees(tab, "Saved the settings")
    assert (tab.locator("main .message").count(), tab.input_value("#coach")) == (1, "true")
    tab.get_by_role("link", name="Say when you played").click()
    for page, day in ((None, "2020-01-01"), ("/scorebook/games/last", "2020-01-02")):
        if page:
            tab.goto(page)
        tab.fill("[name=day]", day)
        button(tab, "Set the date").dblclick()
        sees(tab, "Dated 1 game")
        assert tab.locator("main .message").count() == 1
    assert button(tab, "Take back").count() == 2


def test_a_refusal_goes_at_a_replug_and_what_was_typed_reaches_only_its_own_board(visit, desk):
    first = desk.plug_in(desk.board())
    tab = visit("/setup/players")
    tab.get_by_label("Add players").fill("Cleo")
    desk.pull_out(first)
    sees(tab, "Plug it back in", ".banner")
    tab.keyboard.press("Enter")
    sees(tab, "nothing has changed")

    desk.plug_in(desk.board())
    sees(tab, "Nobody yet")
    assert (tab.locator(".refused").count(), tab.input_value("#names")) == (0, "Cleo")
    button(tab, "Add to the Rollbox").click()
    sees(tab, "Another Rollbox is connected now")
    assert "Nobody yet" in tab.inner_text("main")
    button(tab, "Add to the Rollbox").click()
    sees(tab, "Added Cleo")


def test_a_form_is_sent_once_and_keeps_what_was_typed(visit):
    tab = visit("/setup/players")
    tab.get_by_label("Add players").fill("Ann, Bob, Cy")
    button(tab, "Add to the Rollbox").dblclick(delay=20)
    sees(tab, "Added Ann")
    assert (tab.locator(".refused").count(), tab.input_value("#names")) == (0, "")

    tab.get_by_label("Add players").fill("Dev")
    button(tab, "Remove Ann").click()
    sees(tab, "Took Ann off")
    button(tab, "Remove Bob").hover()
    tab.mouse.down(
        click_count=2
    )  # a double click's second half, on the page that its first brought
    tab.mouse.up(click_count=2)
    tab.get_by_role("link", name="House rules").click()
    tab.go_back()
    sees(tab, "2 of")
    assert tab.input_value("#names") == "Dev"

    tab.goto("/setup/rules/edit?from=classic")
    tab.get_by_label("What do you call").fill("Ours")
    tab.fill("#target", "3000")
    tab.keyboard.press("Enter")
    assert tab.evaluate("document.activeElement.id") == "opening"
    tab.fill("#opening", "7")
    button(tab, "Send to the Rollbox").click()
    sees(tab, "“Opening” cannot be", "#why")
    assert tab.locator("#opening:focus[aria-invalid=true]").count() == 1
    tab.get_by_role("link", name="Settings").click()
    tab.go_back()
    assert (tab.input_value("#target"), tab.input_value("#name")) == ("3000", "Ours")


def test_a_double_click_does_each_thing_in_the_scorebook_once(visit, tmp_path):
    def twice(name, then):
        tab.get_by_role("button", name=name, exact=name == "Import").first.dblclick()
        sees(tab, then)
        assert tab.locator(".refused").count() == 0

    tab = visit("/scorebook/files")
    paper = "rules classic; date 2020-01-01; players Ann, Bob; result Ann 5000; result Bob 900"
    (tmp_path / "paper.txt").write_text(paper.replace(";", "\n"))
    tab.set_input_files("#files", tmp_path / "paper.txt")
    twice("See what it adds", "1 new game")
    with tab.expect_navigation():
        twice("Import", "Ann")
    tab.get_by_role("link", name="Add a game").first.click()
    for seat, (name, score) in enumerate([("Ann", "300"), ("Cy", "5100")], 1):
        tab.get_by_label(f"Player {seat}", exact=True).fill(name)
        tab.get_by_label(f"Score {seat}", exact=True).fill(score)
    twice("Add the game", "The game is in the scorebook")

    tab.fill("[name=note]", "at the lake")
    twice("Save the note", "The note is saved")
    twice("Take back", "taken back")
    twice("Delete this game", "Bring it back")
    twice("Bring it back", "back in the scorebook")
    tab.get_by_role("link", name="Cy").first.click()
    tab.get_by_label("Change this name").fill("Bob")
    twice("Rename", "the same person?")
    twice("Yes, join them", "is now shown as Bob")
    with Scorebook.open() as book:
        assert [game.winners for game in book.games()] == [["Ann"], ["Bob"]]


def test_a_tap_is_a_tap_though_its_release_is_slow_to_arrive(visit):
    play, late = visit("/play"), []
    sees(play, "Tap: throw", "#words")
    play.route(re.compile(r"move\?after=\d+$"), lambda route: late.append(route))
    play.evaluate(
        """["keydown", "keyup"].forEach((type) =>
            document.body.dispatchEvent(new KeyboardEvent(type, { key: " ", bubbles: true })))"""
    )
    play.wait_for_timeout(1000)
    late.pop().continue_()
    sees(visit("/table"), THROWN, "#said")


def test_a_dark_panel_says_how_to_wake_it(visit, monkeypatch):
    benches = []
    monkeypatch.setattr("rollbox.app.presses.Presses.__init__", remembering(benches))
    play = visit("/play")
    sees(play, "Tap: throw", "#words")
    assert play.locator("#asleep").is_hidden()
    benches[0].wait(5 * 60_000)
    play.get_by_text("Press any button to wake it").wait_for()
    play.keyboard.press("n")
    play.locator("#asleep").wait_for(state="hidden")


def remembering(benches, make=Presses.__init__):
    def remember(presses, bench):
        benches.append(bench)
        make(presses, bench)

    return remember


def test_the_full_screen_says_that_the_app_has_stopped_and_its_bookmark_works_again(browser, desk):
    with browser.new_page() as tab:
        with serving("sim", 0) as address:
            bookmark = address.partition("?")[0] + "table"
            tab.goto(bookmark)
            sees(tab, "opens only for its owner")
            assert owners_secret() not in tab.content()
            tab.goto(address)
            tab.goto(bookmark)
            button(tab, "Fill the screen").click()
            tab.wait_for_selector(":fullscreen")
        tab.locator(":fullscreen #stopped").wait_for()
        with serving("sim", urlsplit(address).port):
            tab.locator("#stopped").wait_for(state="hidden")
            tab.reload()
            sees(tab, "Press Roll to begin")


def test_a_stream_that_the_browser_closes_is_opened_again(visit):
    tab = visit("/table")
    tab.evaluate("stop()")  # as Firefox does at a download
    visit("/play").keyboard.press("Space")
    sees(tab, THROWN, "#said")


def test_the_longest_card_is_one_page(visit):
    tab = visit("/setup/rules")
    keys = preset("classic").kind.keys
    everything = {key.name: key.allowed[-1] for key in keys} | {"name": "W" * 16, "game": "5000"}
    tab.goto("/setup/rules/card?" + urlencode(everything | {"rounds": 0, "ending": "last-round"}))
    sees(tab, "Piggyback")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1


def test_the_chances_follow_real_dice_and_stay_hidden_once_switched_off(visit, desk):
    board = desk.plug_in(desk.board("rules classic; players Ann, Bob", real_dice=True))
    tab = visit("/table")
    sees(tab, "Ann 53%", ".lanes")
    assert tab.locator("li .chance:visible").all_inner_texts() == ["53%", "47%"]
    tab.get_by_role("switch", name="Chances to win").uncheck()
    with desk.in_hand(board) as player:
        player.enter(1000)
    tab.reload()
    sees(tab, "1,000", ".lanes")
    assert tab.locator(".chance:visible").count() == 0
    tab.get_by_role("switch", name="Chances to win").check()
    assert tab.locator("li .chance:visible").all_inner_texts() == ["68%", "32%"]
