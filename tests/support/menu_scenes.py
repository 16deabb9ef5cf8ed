"""The menus' part of the tour in scenes.py."""


def changing_the_game(player):
    player.start(["Ann", "Bob"], real_dice=True)
    for points in (350, 0, 600):
        player.enter(points)
    player.menu("Correct an entry")
    yield "keeper-entries"
    player.choose("2. Bob")
    yield "keeper-entry-choices"
    player.choose("Take it out")
    yield "keeper-new-totals"
    player.choose("Back", "Change it")
    player.key_in(500)
    yield "keeper-correction"
    player.tap("bank")
    player.menu("Players", "A guest joins")
    yield "table"
    player.choose("Player 1")
    yield "table-player"
    player.choose("Sits out")
    yield "leave-question"
    player.choose("No", "Starts from a total")
    player.type("1200")
    yield "number"
    player.type_name("")
    player.menu("Adjust a total")
    yield "adjust"
    player.choose("Ann")
    yield "adjust-which-way"
    player.choose("Take off points")
    player.type_name("50")
    player.choose("Done")
    player.menu("Change the target")
    yield "new-target"
    player.choose("Back", "End the game now")
    yield "end-question"
    player.choose("No", "New game", "Start")
    yield "new-game-question"
    player.choose("Yes")
    player.menu()
    yield "menu-replaced"
    player.choose("Bring back the old game")
    player.menu("Play Drop Dead")
    yield "who-plays-table"
    player.tap()
    player.menu()
    yield "menu-waiting"


def deepest_calls(player):
    """Nothing takes more of the chip's stack than a correction that replays a game to its end."""
    player.start(["Ann", "Bob"], "six-dice", real_dice=True, target=1000, opening=0, stars=True)
    for points in (500, 50, 50):
        player.enter(points)
    player.menu("Correct an entry", "1. Ann", "Change it")
    player.enter(1000)
    yield "keeper-different-end"
    player.choose("Yes")
    player.wait_for("Ann wins!")


def menus(player):
    player.menu()
    yield "menu"
    player.choose("Play 5000")
    yield "who-plays"
    player.choose("Against a computer")
    yield "which-computer"
    player.choose("Back", "New game", "Game")
    yield "new-game"
    player.choose("Players", "Add a name")
    yield "name"
    player.type("Zo")
    player.tap()
    yield "name-letters"
    player.bench.hold("next", 500)
    player.type_name("e")
    player.choose("Expert computer")
    player.scroll_to("Zoe")
    yield "players"
    player.choose("Done", "Rules")
    yield "rules"
    player.choose("Target")
    yield "rules-target"
    player.tap("bank")
    player.choose("Ending")
    yield "rules-ending"
    player.tap("bank")
    player.choose("Set")
    yield "rules-sets"
    player.choose("farkle", "Dice and scoring")
    player.scroll_to("Four or more")
    yield "rules-scoring"
    player.choose("Special values", "111", "500")
    yield "rules-special"
    player.choose("Done", "Done", "Done", "Back")
    yield "new-game-changes"
    player.choose("Back", "First")
    player.load("63")
    player.choose("Start")
    player.settle()
    yield "roll-off"
    player.tap()
    player.menu("Totals from paper")
    yield "paper-totals"
    player.tap("bank")
    player.choose("How to play")
    for page in range(1, 11):
        yield f"help-{page}"
        player.tap()
    player.choose("Settings")
    yield "settings"
    player.choose("Done", "Dice roller")
    player.tap("next")
    player.throw("264")
    yield "roller"


MENU_SCENES = [changing_the_game, deepest_calls, menus]
