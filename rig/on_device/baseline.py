"""Drop Dead the way a tutorial would write it, to measure Rollbox against: a whole frame at a
time, dice from `random`, a polled button, and a line of JSON appended for each throw."""

import json
import random
import time

import framebuf
from machine import I2C, Pin

i2c = I2C(0, sda=Pin(4), scl=Pin(5), freq=400_000)
button = Pin(15, Pin.IN, Pin.PULL_UP)
buffer = bytearray(1024)
frame = framebuf.FrameBuffer(buffer, 128, 64, framebuf.MONO_VLSB)


def show(faces: list[int], score: int) -> None:
    frame.fill(0)
    for place, face in enumerate(faces):
        frame.rect(4 + 25 * place, 10, 20, 20, 1)
        frame.text(str(face), 10 + 25 * place, 16)
    frame.text(f"Score {score}", 4, 44)
    i2c.writeto(0x3C, b"\x00\x21\x00\x7f\x22\x00\x07")
    i2c.writevto(0x3C, (b"\x40", buffer))


def throw(count: int) -> list[int]:
    return [random.randint(1, 6) for _ in range(count)]


def resume() -> tuple[list[int], int, int]:
    state = [[], 5, 0]
    try:
        with open("throws.json") as log:
            for line in log:
                state = json.loads(line)
    except OSError:
        pass
    return state[0], state[1], state[2]  # type: ignore[return-value]


time.sleep_ms(100)
i2c.writeto(0x3C, b"\x00\x8d\x14\x20\x00\xa1\xc8\xaf")
faces, left, score = resume()
show(faces, score)
while True:
    time.sleep_ms(10)
    if button.value():
        continue
    if not left:
        left, score = 5, 0
    for _ in range(20):
        show(throw(left), score)
    faces = throw(left)
    dropped = faces.count(2) + faces.count(5)
    left, score = left - dropped, score + (0 if dropped else sum(faces))
    with open("throws.json", "a") as log:
        log.write(json.dumps([faces, left, score]) + "\n")
    show(faces, score)
