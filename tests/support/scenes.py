"""A tour of every screen. Each scene starts in test mode on empty storage, and yields a name
whenever the panel shows something that has a reference picture."""

import os
from pathlib import Path

from PIL import Image

from rollbox.device.diagnostics import Diagnostics
from rollbox.virtual.oscillator import HEALTHY, STUCK_AT_0
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.menu_scenes import MENU_SCENES
from tests.support.player import PAST_THE_RESULT_GUARD_MS, PAST_THE_SLIP_GUARD_MS, Player

PICTURES = Path(__file__).parents[1] / "device/screens/pictures"
BADGE_ROW = bytes(map(int, "1110000010000110000100000111"))  # across the tops of its letters
TEN = ["Maximilianus", "José", "Zoë", "Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus"]
FLASHING_MS = 2000  # after which the winner's name stands still
BEAT_MS = 2500  # how long each of the things that share a place is on show


def begin(player, players, rules="classic", real_dice=False, played=(), **changes):
    """As `Player.start`, but in test mode only, and without the walk through the menus."""
    names = [name.removesuffix(" computer") for name in players]
    styles = ["" if name in players else name.lower() for name in names]
    chosen = preset(rules).changed(changes, "house") if changes else preset(rules)
    Diagnostics(player.bench.client).start_game(Setup(chosen, names, styles, real_dice), played)
    player.bench.wait(500)


def drop_dead(player):
    yield "drop-dead-ready"
    player.throw("13513")
    player.throw("3146")
    yield "drop-dead-turn"
    _wait_for_badge(player.bench, shown=True)
    _wait_for_badge(player.bench, shown=False)
    player.hold_until("Menu")
    yield "hold"
    player.bench.release("roll")
    player.bench.wait(100)
    player.choose("Back to the game")
    player.hold_for("Throws")
    yield "drop-dead-throws"
    player.tap()
    player.throw("1631")
    player.throw("2252", PAST_THE_RESULT_GUARD_MS)
    yield "drop-dead-over"
    player.bench.wait(BEAT_MS)
    yield "drop-dead-over-best"
    player.tap()
    for faces in ("66666", "66666", "66666", "66643"):
        player.throw(faces, 0)
    yield "drop-dead-three-digits"
    player.throw("22555", 3000)
    yield "drop-dead-new-best"
    player.menu("Best and average")
    yield "records"
    player.tap()
    yield "records-top-ten"
    player.tap("bank")
    player.choose("Fairness")
    yield "fairness"


def drop_dead_match(player):
    player.start(["Ann", "Bob"], "drop-dead")
    player.throw("13461")
    player.throw("22555", PAST_THE_RESULT_GUARD_MS)
    yield "match-result"
    player.tap()
    yield "match-hand-over"
    player.throw("13461")
    yield "match-to-beat"
    player.throw("25252", 4000)
    yield "match-shared-win"
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.menu("Best and average")
    player.tap()
    player.tap()
    yield "records-wins"


def five_thousand(player):
    player.start(["Ann", "Bob"], target=2000, stars=True, third_bust_penalty=500)
    yield "5000-ready"
    player.throw("15233")
    yield "5000-not-open"
    player.tap("bank")
    yield "5000-bank-refused"
    player.throw("111")
    yield "5000-hot-and-rolling"
    player.hold_for("More keeps")
    yield "5000-change-keep"
    player.tap("bank")
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.bank()
    yield "5000-banked"
    player.tap()
    yield "5000-hand-over"
    player.throw("23466")
    yield "5000-garbage"
    player.tap()
    player.throw("54321")
    yield "5000-big-one"
    player.bank()
    yield "5000-target"
    player.tap()
    yield "5000-last-round"
    player.throw("44416")
    yield "5000-last-round-turn"
    player.throw("3")
    player.tap()
    player.bench.hold("next", 500)
    yield "scoreboard"
    player.tap()
    player.throw("12233")
    yield "5000-star-turn"
    player.throw("2233", 4000)
    yield "5000-winner"
    player.wait_for("Final scores")
    yield "5000-standings"
    player.tap("next")
    yield "rematch"
    player.choose("Back")
    player.menu("Best and average")
    player.wait_for("Tap: more")
    player.tap()
    yield "records-5000"


def three_wins(player):
    player.start(["Ann", "Bob"], real_dice=True, target=500, ending="first")
    for entries in ((500,), (0, 500), (500,)):
        if "wins!" in player.text():
            player.tap()
            player.wait_for("Roll +")  # on the chip, the pad's code has to load first
        for points in entries:
            player.enter(points)
        player.wait_for("wins!")
        player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.wait_for("Wins tonight")
    yield "wins-tonight"


def house_rules(player):
    player.bench.client.change_settings({"coach": True})
    begin(player, TEN[3:7], target=1500, opening=0, ending="exact", piggyback=True)
    player.throw("23466")
    player.tap()
    player.throw("15233")
    player.tap("next")
    yield "5000-coach-keep"
    player.throw("1113")
    player.bank()
    player.tap()
    yield "5000-four-players"
    player.throw("44423")
    player.bank()
    player.tap()
    player.throw("23466")
    player.tap()
    player.throw("44423")
    player.bank()
    player.tap()
    yield "5000-piggyback"
    player.throw("66623")
    yield "5000-too-many"


def coach_and_computer(player):
    player.menu("Settings", "Coach", "Done", "Back to the game")
    player.start(["Ann", "Expert computer"], "farkle")
    player.throw("444152")
    yield "5000-coach"
    player.bank()
    player.load("116663")
    player.tap()
    player.wait_for("Keep:")
    yield "5000-computer"
    player.tap()
    player.bench.wait(3000)
    player.start(["Ann", "Cautious computer", "Reckless computer", "Expert computer"])
    player.throw("23466")
    player.load("12345" + "23466" + "11123")
    player.tap()
    player.tap()
    player.wait_for("Tap: throw")
    yield "5000-hurried"


def crowded(player):
    begin(player, TEN, "six-dice", target=900_000, three_ones=100_000, low_straight=99_950)
    player.throw("111222")
    player.throw("123455")
    yield "crowded-turn"
    player.bank()
    yield "crowded-banked"
    player.tap()
    yield "crowded-hand-over"
    player.bench.hold("next", 500)
    yield "crowded-scoreboard"
    player.tap("next")
    yield "crowded-scoreboard-2"


def scorekeeper(player):
    player.start(["Ann", "Bob"], real_dice=True)
    yield "keeper-first"
    player.enter(300)
    yield "keeper-too-few"
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.tap("bank")
    for points in (50, 0, 600):
        player.enter(points)
    yield "keeper-totals"
    player.key_in(450)
    player.bench.wait(400)  # at ten taps a second, the chip's picture falls behind
    yield "keeper-entry"
    player.bench.wait(2500)
    yield "keeper-longer-hold"
    player.hold_for("Scoring")
    yield "scoring"
    player.tap("bank")
    player.tap("bank")
    player.hold_until("Undo")
    yield "keeper-undo"
    player.bench.release("roll")
    player.bench.wait(500)
    yield "keeper-undone"


def family(player):
    totals = [moves.points(points) for points in (2350, 4000, 1800, 950, 3100)]
    begin(player, ["Dad", "Grandma", "Sophie", "Ann", "Bob"], real_dice=True, played=totals)
    yield "keeper-five-players"
    player.enter(2650)
    yield "keeper-last-round"
    for points in (1000, 0, 0, 0):
        player.enter(points)
    player.bench.wait(FLASHING_MS)
    yield "winner-of-a-tie"


def new_endings(player):
    begin(player, ["Maximilianus", "Bob"], rounds=2, instant_win="all-alike")
    yield "5000-round"
    player.throw("11123")
    player.bank()
    player.tap()
    player.throw("23466")
    player.tap()
    yield "5000-final-round"
    player.throw("44444", 0)
    yield "5000-instant-win"
    player.wait_for("wins!")
    player.bench.wait(FLASHING_MS)
    yield "winner-at-once"


def asked_by_the_host(player):
    client = player.bench.client
    client.request("replace.ask", action="erase")
    player.bench.wait(200)
    yield "host-question"
    player.tap()
    client.request("selftest.card", lines=["Whole border?", "SSD1306"])
    player.bench.wait(200)
    yield "test-card"


def faults(player):
    player.bench.oscillator = STUCK_AT_0
    player.throw()
    yield "noise-fault"
    player.bench.oscillator = HEALTHY


SCENES = [
    drop_dead,
    drop_dead_match,
    five_thousand,
    three_wins,
    house_rules,
    coach_and_computer,
    crowded,
    scorekeeper,
    family,
    new_endings,
    *MENU_SCENES,
    asked_by_the_host,
    faults,
]


def tour(bench, scene):
    """Play a scene on a bench that is switched on, yielding each picture's name."""
    player = Player(bench)
    player.use_loaded_dice()
    for name in scene(player):
        player.lines()  # fails if anything is clipped or overlaps
        yield name


def check_pictures(bench, scene, scratch):
    """After a deliberate change, run `make pictures` and look at what it redraws."""
    for name in tour(bench, scene):
        check_picture(photograph(bench), name, scratch)


def check_picture(picture, name, scratch):
    reference = PICTURES / f"{name}.png"
    if os.environ.get("ROLLBOX_REDRAW"):
        picture.save(reference)
    if picture.tobytes() != Image.open(reference).tobytes():
        picture.save(scratch / reference.name)
        raise AssertionError(f"{scratch / reference.name} differs from {reference}")


def photograph(bench):
    """The panel, at a moment when the blinking TEST badge is not over it."""
    _wait_for_badge(bench, shown=False)
    return bench.image()


def _wait_for_badge(bench, shown):
    for _ in range(50):
        before = BADGE_ROW in bench.pixels()[1]
        bench.wait(40)  # for the rest of a frame that is on its way
        if before == (BADGE_ROW in bench.pixels()[1]) == shown:
            return
    raise AssertionError("the badge does not blink")
