"""The app in Chromium, as people use it.

Set ROLLBOX_PICTURES to a folder to keep a picture of every page.
"""

import os
import re
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from threading import Thread

import pytest

from rollbox.scorebook.store import Scorebook
from tests.support import scorebooks
from tests.support.app import sees
from tests.support.link import say_yes

pytestmark = pytest.mark.browser

FIND_FAULTS = (Path(__file__).parents[1] / "report/find_faults.js").read_text(encoding="utf-8")
UNNAMED_CONTROLS = """() => [...document.querySelectorAll("a, button, input, select")]
    .filter((e) => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.innerText))
    .map((e) => `${e.outerHTML} has no name`)"""
LIT_PIXELS = """() => [...panel.getContext("2d").getImageData(0, 0, 128, 64).data]
    .filter((_, at) => at % 4 == 3).map((alpha) => +(alpha > 0)).join("")"""
UNDER_WAY = "rules classic; players Ann, Bob; points 1200; throw 11346; keep 1; throw 5265"


def is_let_go(tab):
    tab.locator("#words").filter(has_not_text="Let go").wait_for(state="attached")


def tab_to(tab, name):
    """Reach a control by the keyboard alone."""
    target = tab.get_by_label(name).or_(tab.get_by_role("link", name=name)).first
    target.wait_for()
    for _ in range(80):
        tab.keyboard.press("Tab")
        if target.evaluate("(control) => control == document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {name}")


def stored_games():
    with Scorebook.open() as book:
        return list(book.games())


@pytest.mark.parametrize("way", ["keys", "clicks", "touches"])
def test_a_game_is_seen_on_the_table_and_then_in_the_scorebook(visit, way):
    scorebook, table, play = visit("/scorebook"), visit("/table"), visit("/")
    sees(scorebook, "No games yet")
    sees(table, "Press Roll to begin")
    sees(play, "Tap: throw", "#words")
    roll = play.get_by_role("button", name="Roll")
    press = {
        "keys": partial(play.keyboard.press, "Space"),
        "clicks": roll.click,
        "touches": roll.tap,
    }

    while "Game over" not in (before := table.inner_text("#said")):
        press[way]()
        table.locator("#said").filter(has_not_text=re.compile(f"^{re.escape(before)}$")).wait_for()
    sees(table, "Game over", "#said")

    sees(table, "New in the scorebook")
    (game,) = stored_games()
    assert table.inner_text(".lanes b") == str(game.scores["Player 1"])
    sees(scorebook, "Leaderboard")
    table.click(".under a")
    thrown = [" ".join(map(str, faces)) for _, faces in game.moves]
    labels = table.locator(".throws > span").evaluate_all("(all) => all.map((e) => e.ariaLabel)")
    assert labels == [f"Threw {faces}" for faces in thrown]
    assert play.evaluate("notes.length") > 0


def test_a_button_is_down_for_as_long_as_a_key_or_the_mouse_is(visit):
    play = visit("/play")
    sees(play, "Tap: throw", "#words")
    play.keyboard.down("Space")
    play.hover("[data-button=roll]")
    play.mouse.down()
    play.keyboard.up("Space")
    sees(play, "Let go", "#words")
    play.mouse.move(0, 0)
    play.mouse.up()
    is_let_go(play)

    play.keyboard.down("n")
    assert play.locator(".cap.down").count() == 1
    with play.expect_request(re.compile(r"/play/move\?after=\d+$")):
        play.evaluate("dispatchEvent(new Event('blur'))")


def test_the_panel_shows_the_real_pixels_each_a_whole_number_wide(visit):
    play = visit("/play")
    sees(play, "Tap: throw", "#words")
    sent = play.evaluate(
        """new Promise((got) => new EventSource("/news?topic=panel").onmessage =
            (event) => got(JSON.parse(event.data).panel.pixels))"""
    )
    lit = "".join(f"{byte:08b}" for byte in b64decode(sent))
    assert "1" in lit
    assert play.evaluate(LIT_PIXELS) == lit
    for window, panel in ((1280, 512), (375, 256)):
        play.set_viewport_size({"width": window, "height": 720})
        play.wait_for_selector(f"#panel[style*='{panel}px']")


def test_two_tabs_share_one_device_and_its_switch(visit):
    one, other = visit("/play"), visit("/play")
    one.get_by_role("switch", name="Power").click()
    sees(other, "Switched off", "#words")
    assert "1" not in other.evaluate(LIT_PIXELS)
    other.get_by_role("switch", name="Power").press("Space")
    sees(one, "Tap: throw", "#words")
    other.get_by_role("button", name="Roll").focus()
    other.keyboard.down("Enter")
    sees(one, "Let go", "#words")
    other.goto("/table")  # with the button down
    is_let_go(one)


def test_names_and_rules_reach_the_device_by_keyboard_alone(visit, desk, rollbox):
    desk.plug_in(desk.board())
    tab = visit("/table")
    for control, typed in [("Set up", ""), ("Add players", "Zoë, <b>Bob")]:
        tab_to(tab, control)
        tab.keyboard.type(typed + "\n")
    sees(tab, "Added Zoë, <b>Bob.")
    for link in ("House rules", "Make your own rules"):
        tab_to(tab, link)
        tab.keyboard.press("Enter")

    sees(tab, "316 points", "#preview")
    tab_to(tab, "1-2-3-4-5")
    tab.keyboard.type("2510")
    sees(tab, "cannot be 2510", "#preview")
    tab_to(tab, "What do you call these rules?")
    tab.keyboard.type("Gran's\n")
    sees(tab, "cannot be 2510", "main > .refused")
    tab_to(tab, "1-2-3-4-5")
    tab.keyboard.type("2500")
    sees(tab, "2,500", "#preview")
    assert "316 points" not in tab.inner_text("#preview")
    tab_to(tab, "What do you call these rules?")
    tab.keyboard.press("Enter")
    sees(tab, "Sent Gran's")

    assert rollbox("players", "list").out == "Zoë\n<b>Bob\n"
    assert "low_straight = 2500" in rollbox("rules", "show", "Gran's").out


def test_a_pulled_cable_is_explained_and_loses_nothing(visit, desk):
    board = desk.plug_in(desk.board(UNDER_WAY))
    table, players = visit("/"), visit("/setup/players")
    sees(table, "200 at risk")
    players.get_by_label("Add players").fill("Cleo")
    desk.pull_out(board)
    board.unplug()
    for tab in (table, players):
        sees(tab, "Plug it back in", ".banner")
    players.keyboard.press("Enter")
    sees(players, "nothing has changed")

    desk.plug_in(board)
    sees(table, "200 at risk")
    sees(players, "Nobody yet")
    players.get_by_role("button", name="Add to the Rollbox").click()
    sees(players, "Added Cleo")


def test_a_backup_is_saved_and_restored(visit, desk, tmp_path):
    board = desk.plug_in(desk.board())
    tab = visit("/setup/upkeep")
    with tab.expect_download() as saving:
        tab.get_by_role("button", name="Save a backup").click()
    saving.value.save_as(tmp_path / "backup.zip")
    (tmp_path / "huge.zip").write_bytes(bytes(5 * 2**20))
    tab.set_input_files("#backup", tmp_path / "huge.zip")
    assert "limit is 4 MiB" in tab.evaluate("backup.validationMessage")
    tab.set_input_files("#backup", tmp_path / "backup.zip")
    tab.get_by_role("button", name="Restore this backup").click()
    sees(tab, "hold Roll")
    say_yes(board)
    sees(tab, "as it was when the backup was made")


def test_the_virtual_devices_question_is_read_out_and_answered_on_the_page(visit):
    tab = visit("/setup/upkeep")
    with tab.expect_download() as saving:
        tab.get_by_role("button", name="Save a backup").click()
    tab.set_input_files("#backup", saving.value.path())
    tab.get_by_role("button", name="Restore this backup").click()
    sees(tab, "Restore a backup?", "#words")
    while not tab.locator("main .message").count():  # the first may meet the guard against a slip
        tab.keyboard.press("Space")
        tab.wait_for_timeout(300)
    sees(tab, "answer on the device was no")


def test_the_example_game_is_imported_dated_renamed_deleted_and_exported(visit, tmp_path):
    tab = visit("/scorebook/files")
    (tmp_path / "paper.txt").write_text(tab.locator("pre").last.text_content(), encoding="utf-8")
    tab.set_input_files("#files", tmp_path / "paper.txt")
    tab.get_by_role("button", name="See what it adds").click()
    tab.get_by_role("button", name="Import").click()
    sees(tab, "1 new game.")
    tab.get_by_role("link", name="1998-12-25", exact=True).click()
    sees(tab, "Ann won at 5000")

    tab.get_by_label("Day", exact=True).fill("1999-01-02")
    tab.get_by_role("button", name="Set the date").click()
    sees(tab, "Played 02 January 1999")
    for button in ("Delete this game", "Bring it back"):
        tab.get_by_role("button", name=button).click()
    tab.get_by_role("link", name="Bob").first.click()
    tab.get_by_label("Change this name").fill("Ann")
    tab.keyboard.press("Enter")
    sees(tab, "Are they the same person?")
    tab.get_by_label("Change this name").fill("..")
    tab.keyboard.press("Enter")
    sees(tab, "Bob is now shown as ..")

    tab.get_by_role("link", name="Import and export").click()
    with tab.expect_download() as saving:
        tab.get_by_role("link", name="Save a spreadsheet").click()
    assert ",1999-01-02,classic,..,900,2,0" in saving.value.path().read_text(encoding="utf-8")


def test_another_site_can_neither_read_nor_change_anything(visit, browser, tmp_path):
    play = visit("/play")
    (tmp_path / "index.html").write_text("<title>Elsewhere</title>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as elsewhere, browser.new_page() as tab:
        Thread(target=elsewhere.serve_forever, daemon=True).start()
        tab.goto(f"http://127.0.0.1:{elsewhere.server_port}/")
        app = play.url.removesuffix("/play")
        read = tab.evaluate(
            """(app) => Promise.all([
                fetch(app + "/scorebook").then(() => "read", () => "refused"),
                new Promise((end) => Object.assign(new EventSource(app + "/news?topic=panel"),
                    { onmessage: () => end("read"), onerror: () => end("refused") })),
            ])""",
            app,
        )
        assert read == ["refused", "refused"]
        tab.set_content(f'<form method="post" action="{app}/power/off"><button>Go</button></form>')
        tab.click("button")
        sees(tab, "answers only its own pages", "body")
        elsewhere.shutdown()
    assert play.get_by_role("switch", name="Power").is_checked()


def faults_on(tab, name):
    """At each width and in each theme, with everything unfolded."""
    tab.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    tab.evaluate("document.querySelectorAll('.unseen, .skip').forEach((e) => e.hidden = true)")
    faults = tab.evaluate(UNNAMED_CONTROLS)
    if tab.locator("main h1").count() != 1:
        faults.append("it needs one heading")
    for width, theme in product((375, 1280), ("light", "dark")):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=theme)
        tab.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        if folder := os.environ.get("ROLLBOX_PICTURES"):
            file = re.sub(r"\W+", "-", f"app-{name}-{width}-{theme}") + ".png"
            tab.screenshot(path=Path(folder, file), full_page=True)
        faults += [f"{width} wide, {theme}: {fault}" for fault in tab.evaluate(FIND_FAULTS)]
    return [f"{name}: {fault}" for fault in faults]


def test_play_table_and_set_up_can_be_read(visit, desk):
    tab, faults = visit("/"), []
    tab.request.post(
        "/setup/players",
        form={"do": "add", "names": ",".join(scorebooks.HOSTILE_NAMES + scorebooks.HARD_NAMES[:4])},
        headers={"Origin": tab.url.removesuffix("/play")},
    )
    card = "rules/card?game=5000&name=Ours&dice=6&extra_alike=flat"
    setup = ("players", "rules", card, "rules/edit?from=farkle", "settings", "upkeep")
    for path in ("/play", "/table", "/nowhere", *(f"/setup/{page}" for page in setup)):
        tab.goto(path)
        if "edit" in path:
            sees(tab, "The odds", "#preview")
        faults += faults_on(tab, path)

    crowd = ", ".join(scorebooks.HARD_NAMES[:4] + scorebooks.HOSTILE_NAMES).replace(";", "")
    for name, game in {"two": UNDER_WAY, "ten": f"rules farkle; players {crowd}"}.items():
        board = desk.plug_in(desk.board(game))
        tab.goto("/table")
        sees(tab, "Race to")
        faults += faults_on(tab, f"table of {name}")
        desk.pull_out(board)
        sees(tab, "unplugged", ".banner")
    faults += faults_on(tab, "unplugged")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("scorebook", ["no_games", "odd_games", "awkward_crowd", "years"])
def test_the_scorebook_can_be_read(visit, scorebook):
    getattr(scorebooks, scorebook)()
    tab, faults = visit("/scorebook"), []
    paths = ["/scorebook", "/scorebook/games", "/scorebook/players", "/scorebook/files"]
    paths += ["/scorebook/add"]
    for game in {game.setup.rules.game: game for game in stored_games()}.values():
        paths.append(f"/scorebook/games/{game.id}")
    for path in paths:
        tab.goto(path)
        if tab.locator("#luck").count():
            tab.get_by_role("link", name="Luck").click()
            sees(tab, "best play expects", "#luck")
        faults += faults_on(tab, scorebook + path)
    if tab.locator(".who a").count():
        tab.locator(".who a").first.click()
        sees(tab, "Latest games")
        faults += faults_on(tab, f"{scorebook} player")
    assert not faults, "\n".join(faults)
