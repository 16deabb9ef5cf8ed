"""The promises that take real littlefs on a NOR chip to show."""

import os

import pytest

INTERRUPTIONS = "tests/on_micropython/storage/interruptions.py"
PICO_W = "rig/on_device/storage/pico_w.py"
EVERY_POINT = bool(os.environ.get("ROLLBOX_EVERY_CUT"))
UPGRADE = {"first start", "settings", "put aside", "resume"}
STEPS = UPGRADE | {
    *("play", "start", "rewrite", "rename", "rules", "sync", "backup", "restore", "erase"),
    *("compaction", "reopen", "join", "new evening", "crash", "pad", "new target"),
}


@pytest.mark.parametrize(
    ("life", "mode", "one_in", "steps"),
    [
        ("long", "cut", 100, STEPS | {"recovery"}),
        ("long", "ctrl-c", 600, STEPS),
        ("upgrade", "cut", 3, UPGRADE | {"recovery"}),
    ],
    ids=["cut", "ctrl-c", "upgrade"],
)
def test_an_interrupted_step_happens_wholly_or_not_at_all(
    on_micropython, life, mode, one_in, steps
):
    tried = on_micropython(INTERRUPTIONS, life, mode, 1 if EVERY_POINT else one_in)
    assert isinstance(tried, dict), tried
    print(f"{life}, {mode}: {sum(tried.values())} points, {tried}")
    assert set(tried) == steps
    assert sum(tried.values()) >= (2000 if EVERY_POINT and life == "long" else 60)


@pytest.mark.parametrize(
    ("life", "mode", "one_in", "fault", "step"),
    [
        ("long", "cut", 3, "spill-twice", "rewrite"),
        ("long", "cut", 3, "journal-goes-first", "compaction"),
        ("upgrade", "ctrl-c", 1, "write-in-place", "first start"),
        ("long", "ctrl-c", 1, "no-hold", "play"),
        ("upgrade", "cut", 3, "waiting-goes-first", "resume"),
        ("upgrade", "cut", 3, "format-goes-last", "first start"),
    ],
)
def test_the_proof_finds_a_planted_fault(on_micropython, life, mode, one_in, fault, step):
    assert f"FAILED in {step}" in on_micropython(INTERRUPTIONS, life, mode, one_in, fault, step)


@pytest.mark.parametrize(("kind", "games", "promised"), [("solo", 250, 10_000), ("four", 8, 500)])
def test_games_are_small_enough_for_a_pico_w_and_wear_it_little(
    on_micropython, kind, games, promised
):
    found = on_micropython(PICO_W, kind, games)
    assert (found["held"], found["whole"]) == (games, True)
    assert found["erases_per_save"] <= 0.25
    # The benchmark plays them all. The next test shows that there is this much room.
    assert found["bytes"] / games * promised < 245_000


def test_a_full_pico_w_warns_early_drops_the_oldest_and_leaves_room_for_an_update(on_micropython):
    found = on_micropython(PICO_W, "overflow")
    assert found["lost_at"] > 245_000
    assert found["warned_at"] < 0.75 * found["lost_at"]
    assert found["after_update"] >= 4  # blocks, with both code slots at their limit
    assert_only_the_oldest_went(found)


def test_play_goes_on_when_another_file_takes_all_the_space(on_micropython):
    found = on_micropython(PICO_W, "squatter")
    assert found["least_free"] == 0
    assert_only_the_oldest_went(found)


def assert_only_the_oldest_went(found):
    first = found["numbers"][0]
    assert first > 1
    assert found["numbers"] == list(range(first, found["games"] + 1))
    assert found["counted"] == found["games"]
    assert found["damage"] == []
