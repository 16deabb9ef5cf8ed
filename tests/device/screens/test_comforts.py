"""Settings, sound, idling, names and the roller."""

import pytest

from rollbox.virtual.oscillator import HEALTHY, STUCK_AT_1
from rollbox_core.letters import nearest_ascii
from tests.support.scenes import begin


def notes(bench):
    heard = [tone.hertz for tone in bench.piezo_log]
    bench.piezo_log.clear()
    return heard


def test_each_event_has_its_own_tune_which_ends_in_silence(player):
    begin(player, ["Ann"], target=2000)
    tunes = []
    for act in (
        lambda: player.throw("11123"),
        player.bank,
        lambda: (player.tap(), player.throw("23466")),
        lambda: (player.tap(), player.throw("11123"), player.bank(), player.bench.wait(3000)),
    ):
        act()
        player.bench.wait(1000)
        tunes.append(tuple(notes(player.bench)))
    assert len({frozenset(tune) for tune in tunes}) == 4
    assert all(len(tune) > 2 and tune[-1] == 0 for tune in tunes)


def test_mute_brightness_and_flip_take_effect_and_survive_a_power_cut(owner):
    bench = owner.bench
    upright, contrast = bench.pixels(), bench.panel.contrast
    owner.menu("Settings", "Mute", "Brightness", "Flip the screen")
    bench.wait(200)
    bench.unplug()
    assert bench.pixels() == [row[::-1] for row in reversed(upright)]
    assert bench.panel.contrast > contrast
    owner.throw()
    assert not any(notes(bench))


def test_with_animation_off_the_dice_land_at_once(player):
    player.menu("Settings", "Animation", "Animation", "Done", "Back to the game")
    player.load("13461")
    player.tap()
    player.bench.wait(100)
    player.sees("Dice: 1 3 4 6 1")


def test_idle_dims_then_blanks_and_the_waking_press_does_nothing_else(owner):
    bench = owner.bench
    picture, contrast = bench.pixels(), bench.panel.contrast
    bench.wait(61_000)
    assert bench.panel.contrast < contrast
    assert bench.pixels() == picture
    bench.wait(240_000)
    assert not bench.panel.on
    owner.throw()
    assert (bench.pixels(), bench.panel.contrast) == (picture, contrast)


def test_names_are_kept_as_typed_and_shown_with_the_nearest_glyphs(owner):
    owner.start(["José", "Zoë"])
    owner.sees("Jose  0")
    assert owner.bench.client.request("players.list")["players"] == ["José", "Zoë"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Łukasz", "Lukasz"), ("Søren", "Soren"), ("Иван", "Ivan"), ("Νίκος", "Nikos"), ("李", "?")],
)
def test_nearest_glyphs(name, shown):
    assert nearest_ascii(name) == shown


def test_the_roller_throws_one_to_six_dice_and_leaves_the_game_alone(player):
    player.menu("Dice roller")
    for label, faces in (("1 die", "4"), ("6 dice", "123456")):
        player.hold_for("Dice")
        player.choose(label)
        player.throw(faces)
        player.sees("Dice: " + " ".join(faces), str(sum(map(int, faces))))
    player.hold_for("Back")
    player.choose("Back to the game")
    player.sees("Ready")


def test_with_dead_noise_it_refuses_to_throw_but_still_keeps_score(owner):
    owner.bench.oscillator = STUCK_AT_1
    owner.throw()
    owner.sees("No fair dice", "stuck at 1")
    owner.tap()
    owner.sees("Ready")
    owner.menu("Fairness")
    owner.sees("fault: stuck at 1")
    owner.tap("bank")
    owner.choose("Back to the game")
    owner.start(["Ann"], real_dice=True)
    owner.enter(500)
    owner.sees("Ann  +500")
    owner.bench.oscillator = HEALTHY
    owner.start(["Ann"], "drop-dead")
    owner.throw()
    owner.sees("Dice: ")
