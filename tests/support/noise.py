"""Simulated noise, one sample to a byte, and a source that feeds it to the firmware's Dice."""

import numpy as np

MEASURED_ONES = 0.466  # in a published capture of an RP2040


def biased(count, ones=MEASURED_ONES, seed=0):
    return (np.random.default_rng(seed).random(count) < ones).astype(np.uint8).tobytes()


def sticky(count, repeats, seed=0):
    changes = np.frombuffer(biased(count, 1 - repeats, seed), np.uint8)
    return np.bitwise_xor.accumulate(changes).tobytes()


def repeated(pattern, count):
    return (bytes(pattern) * (count // len(pattern) + 1))[:count]


def packed(samples):
    return np.packbits(np.frombuffer(samples, np.uint8)).tobytes()


class Recording:
    """Plays samples back in place of board.noise.Noise."""

    def __init__(self, samples, system=b""):
        self.samples = samples
        self.system = system
        self.taken = 0

    def sample(self, count):
        self.taken += count
        assert self.taken <= len(self.samples), "the recording has run out"
        return bytearray(self.samples[self.taken - count : self.taken])

    def system_bytes(self):
        return self.system


def throw(dice, count=5):
    for _ in range(1000):
        if (faces := dice.throw(count)) is not None:
            return faces
    raise AssertionError("the dice never come")
