"""HMAC_DRBG with SHA-256, as in NIST SP 800-90A 10.1.2."""

from hashlib import sha256

from rollbox_core import const

_BLOCK = const(64)
_INNER_PAD = int.from_bytes(b"\x36" * _BLOCK, "little")
_OUTER_PAD = int.from_bytes(b"\x5c" * _BLOCK, "little")


class HmacDrbg:
    """There is no reseed counter: Dice reseeds for every throw, and the limit is 2**48 requests."""

    def __init__(self, seed: bytes) -> None:
        """The seed is the standard's entropy input, nonce and personalization string, joined."""
        self._set_key(bytes(32))
        self._value = b"\x01" * 32
        self._update(seed)

    def reseed(self, seed: bytes) -> None:
        """The seed is the standard's entropy input and additional input, joined."""
        self._update(seed)

    def generate(self, size: int) -> bytes:
        output = b""
        while len(output) < size:
            self._value = self._hmac(self._value)
            output += self._value
        self._update(b"")
        return output[:size]

    def _update(self, data: bytes) -> None:
        for separator in (b"\x00", b"\x01") if data else (b"\x00",):
            self._set_key(self._hmac(self._value + separator + data))
            self._value = self._hmac(self._value)

    def _set_key(self, key: bytes) -> None:
        # MicroPython has no hmac. As little-endian integers, keys pad and XOR without a loop.
        number = int.from_bytes(key, "little")
        self._inner_key = (number ^ _INNER_PAD).to_bytes(_BLOCK, "little")
        self._outer_key = (number ^ _OUTER_PAD).to_bytes(_BLOCK, "little")

    def _hmac(self, message: bytes) -> bytes:
        for key in (self._inner_key, self._outer_key):
            hashed = sha256(key)
            hashed.update(message)  # joining the two first would take as long again
            message = hashed.digest()
        return message
