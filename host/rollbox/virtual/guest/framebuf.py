"""MicroPython's `framebuf` for CPython: fills and blits, in the MONO_VLSB format.

A byte is a column of 8 pixels, low bit on top, and a page is a row of such bytes. Pixel by pixel,
CPython could not animate the panel. So each shape becomes a stencil, two big integers that change
all its bytes in one step, and stencils are remembered, since frames repeat most of their shapes.
"""

from functools import cache, lru_cache
from typing import NamedTuple

MONO_VLSB = 0

Buffer = bytes | bytearray | memoryview


class _Shape(NamedTuple):
    width: int
    height: int
    stride: int


class _Stencil(NamedTuple):
    """Bytes `start` to `end` of a buffer become `old & keep | light`, read as one integer."""

    start: int
    end: int
    keep: int
    light: int


@cache
def _shifter(down: int) -> bytes:
    """Moves a byte's pixels down the screen, or up if `down` is negative."""
    return bytes((byte << (8 + down)) >> 8 & 0xFF for byte in range(256))


def _strip(picture: bytes, shape: _Shape, x: int, y: int, width: int) -> int:
    """Eight rows of a picture from any y, as one page's bytes in one integer."""
    page, up = divmod(y, 8)
    strip = 0
    for source, down in ((page, -up), (page + 1, 8 - up)):
        if 0 <= source * 8 < shape.height:
            at = source * shape.stride + x
            strip |= int.from_bytes(picture[at : at + width].translate(_shifter(down)), "little")
    return strip


@lru_cache(maxsize=8192)
def _stencil(
    target: _Shape, picture: bytes, shape: _Shape, x: int, y: int, dark: int, lit: int, key: int
) -> _Stencil:
    """Paints a picture's dark and lit pixels in those colours, except for the colour `key`."""
    left, right = max(x, 0), min(x + shape.width, target.width)
    top, bottom = max(y, 0), min(y + shape.height, target.height)
    if left >= right or top >= bottom:
        return _Stencil(0, 0, 0, 0)
    width, pages = right - left, range(top // 8, (bottom + 7) // 8)
    every_column = int.from_bytes(b"\1" * width)
    area = ones = 0
    for page in reversed(pages):
        rows = (1 << min(bottom - page * 8, 8)) - (1 << max(top - page * 8, 0))
        area = area << 8 * target.stride | rows * every_column
        ones = ones << 8 * target.stride | _strip(picture, shape, left - x, page * 8 - y, width)
    painted = light = 0
    for pixels, colour in ((area & ones, lit), (area & ~ones, dark)):
        if colour != key:
            painted |= pixels
            light |= pixels if colour else 0
    start, end = pages[0] * target.stride + left, pages[-1] * target.stride + right
    return _Stencil(start, end, ~painted, light)


def _checked(
    buffer: Buffer, width: int, height: int, format: int, stride: int | None = None
) -> tuple[memoryview, _Shape]:
    shape = _Shape(width, height, width if stride is None else stride)
    if format != MONO_VLSB:
        raise ValueError("invalid format")
    needed = (height - 1) // 8 * shape.stride + width
    if min(width, height) < 1 or shape.stride < width or len(buffer) < needed:
        raise ValueError
    return memoryview(buffer)[:needed], shape


class FrameBuffer:
    # Private names throughout: the real class has no attributes for a subclass to collide with.
    def __init__(
        self, buffer: Buffer, width: int, height: int, format: int, stride: int | None = None
    ) -> None:
        self.__bytes, self.__shape = _checked(buffer, width, height, format, stride)
        if self.__bytes.readonly:
            raise TypeError("object with buffer protocol required")

    def fill(self, colour: int) -> None:
        self.__fill(0, 0, self.__shape.width, self.__shape.height, colour)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.__fill(x, y, width, height, colour)

    def blit(
        self, source: "Source", x: int, y: int, key: int = -1, palette: "Source | None" = None
    ) -> None:
        picture, shape = self.__parts(source)
        dark, lit = (0, 1) if palette is None else self.__parts(palette)[0][:2]
        self.__paint(_stencil(self.__shape, bytes(picture), shape, x, y, dark & 1, lit & 1, key))

    @staticmethod
    def __parts(source: "Source") -> tuple[memoryview, _Shape]:
        if isinstance(source, FrameBuffer):
            return source.__bytes, source.__shape
        return _checked(*source)

    def __fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        # A picture with no bytes is dark all over.
        shape, colour = _Shape(width, height, width), 1 if colour else 0
        self.__paint(_stencil(self.__shape, b"", shape, x, y, colour, colour, -1))

    def __paint(self, stencil: _Stencil) -> None:
        start, end, keep, light = stencil
        old = int.from_bytes(self.__bytes[start:end], "little")
        self.__bytes[start:end] = (old & keep | light).to_bytes(end - start, "little")


Source = FrameBuffer | tuple[Buffer, int, int, int] | tuple[Buffer, int, int, int, int]
