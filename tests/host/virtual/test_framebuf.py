import json
import subprocess
from random import Random

import pytest

from rollbox.virtual.guest import framebuf
from tests.on_micropython import draw_calls


def surface(random, width=None, height=None):
    width, height = width or random.randint(1, 20), height or random.randint(1, 27)
    stride = width + random.choice([0, 0, 3])
    return [list(random.randbytes((height + 7) // 8 * stride)), width, height, stride]


def call(random):
    x, y, width, height = (random.randint(-8, 22) for _ in range(4))
    colour, key = random.choice([0, 1, 2]), random.choice([-1, 0, 1])
    return random.choice(
        [
            ("fill", [colour]),
            ("fill_rect", [x, y, width, height, colour]),
            ("blit", [surface(random), x, y]),
            ("blit", [surface(random), x, y, key]),
            ("blit", [surface(random), x, y, key, surface(random, 2, 1)]),
        ]
    )


def test_it_draws_exactly_what_the_real_one_does(micropython, tmp_path):
    random = Random(1)
    cases = [(surface(random), *call(random)) for _ in range(1500)]
    file = tmp_path / "cases.json"
    file.write_text(json.dumps(cases))
    command = [micropython, "-X", "heapsize=16M", draw_calls.__file__, file]
    real = subprocess.check_output(command, text=True, timeout=60).splitlines()
    for case, ours, theirs in zip(cases, draw_calls.pictures(framebuf, cases), real, strict=True):
        assert ours == theirs, case


def test_constant_bytes_can_be_blitted_but_not_drawn_on():
    buffer = bytearray(2)
    framebuf.FrameBuffer(buffer, 2, 8, framebuf.MONO_VLSB).blit((b"\x03", 1, 8, 0), 1, 2)
    assert buffer == b"\x00\x0c"
    with pytest.raises(TypeError):
        framebuf.FrameBuffer(b"\x03", 1, 8, framebuf.MONO_VLSB)


def test_a_buffer_that_is_too_small_is_refused():
    with pytest.raises(ValueError):
        framebuf.FrameBuffer(bytearray(15), 8, 9, framebuf.MONO_VLSB)
