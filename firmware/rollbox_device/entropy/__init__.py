"""Dice from hardware noise: sample a batch, test it, mix it into the generator, draw faces.

Every call does one short slice of that, so that the dice keep tumbling meanwhile.
"""

from hashlib import sha256

from rollbox_core import const, health
from rollbox_device.entropy.drbg import HmacDrbg

if False:  # types only
    from rollbox_device.board.noise import Noise

# A source that dies in a batch's last moments can slip past the tests. So only the start of a
# batch earns credit, and the rest is the witness that the source was still alive after it.
CREDITED_SAMPLES = 768

SEED_BATCHES = 2  # 384 credited bits: SP 800-90A's 256 of entropy and 128 of nonce
ATTEMPTS = 3  # failed batches in a row before a throw is refused

_SLICE = health.BATCH // 5
_DRAW = const(32)  # bytes at a time: one SHA-256 output


class NoiseFault(Exception):
    """The source keeps failing its health tests. The message is a few words for the panel."""


def faces_from(data: bytes) -> list[int]:
    """Uniform faces from uniform bytes. The four values past 6 x 42 would favour 1 to 4."""
    return [byte % 6 + 1 for byte in data if byte < 252]


class Dice:
    def __init__(self, noise: "Noise") -> None:
        self.fault: str | None = None
        self.batches = 0
        self.rejected = 0
        self._noise = noise
        self._samples = b""
        self._failures = 0
        self._stirred = sha256()
        self._seed: list[bytes] = []
        self._generator: HmacDrbg | None = None
        self._fresh = False  # whether a batch has been mixed in since the last throw
        self._faces: list[int] = []

    def stir(self, timing: int) -> None:
        """Mix a number into the next throw, for no credit."""
        self._stirred.update(b"%d," % timing)

    def step(self) -> bool:
        """Do a slice of start-up seeding. False when there is nothing to do."""
        if self._generator is not None or self.fault:
            return False
        try:
            self._advance()
        except NoiseFault:
            pass  # it stands in self.fault, and a throw will try again
        return True

    def throw(self, count: int) -> tuple[int, ...] | None:
        """Do a slice of a throw: the faces, or None when it needs another call."""
        if self._generator is None or not self._fresh:
            self._advance()
            return None
        self._faces += faces_from(self._generator.generate(_DRAW))
        if len(self._faces) < count:
            return None
        faces = tuple(self._faces[:count])
        self._faces = []
        self._fresh = False
        return faces

    def _advance(self) -> None:
        """One slice on the way to a seeded generator, and from there to a freshly reseeded one."""
        if len(self._seed) == (SEED_BATCHES if self._generator is None else 1):
            self._mix()
        elif len(self._samples) < health.BATCH:
            self._samples += self._noise.sample(_SLICE)
        else:
            self._judge()

    def _judge(self) -> None:
        batch, self._samples = self._samples, b""
        self.batches += 1
        fault = health.fault_in(batch)
        if fault is None:
            self._seed.append(sha256(batch).digest())
            self._failures = 0
            self.fault = None
            return
        self.rejected += 1
        self._failures += 1
        if self._failures == ATTEMPTS:
            self._failures = 0
            self.fault = fault
            raise NoiseFault(fault)

    def _mix(self) -> None:
        seed = b"".join(self._seed) + self._stirred.digest() + self._noise.system_bytes()
        self._seed = []
        self._stirred = sha256()
        if self._generator is None:
            self._generator = HmacDrbg(seed)
        else:
            self._generator.reseed(seed)
            self._fresh = True
