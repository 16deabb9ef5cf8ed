from binascii import crc32
from random import Random

import pytest

from rollbox_core import moves
from rollbox_core.layout import whole_copy
from rollbox_core.long_bytes import PIECE, LongBytes
from rollbox_core.long_files import LongReader
from rollbox_core.packing import Damaged, checksum, pack, pack_move


def source_of(data):
    def source(offset, count):
        assert count <= 2 * PIECE
        return data[offset : offset + count]

    return source


def long(data):
    return LongBytes().refer(source_of(data), 0, len(data))


def test_it_reads_like_the_bytes_that_it_was_given():
    chance, whole, plain = Random(1), LongBytes(), b""
    for _ in range(40):
        data = chance.randbytes(chance.choice([0, 3, 200, PIECE, PIECE + 1, 2000]))
        if chance.random() < 0.5:
            whole.add(data)
        else:
            whole.refer(source_of(b"front" + data + b"back"), 5, len(data))
        plain += data
        at, count = chance.randrange(len(plain) + 9), chance.randrange(2 * PIECE)
        assert (whole.size, whole.read(at, count)) == (len(plain), plain[at : at + count])
        assert whole.crc(7, len(plain) // 2) == crc32(plain[: len(plain) // 2], 7)


def test_a_file_that_has_shrunk_is_a_failure_of_the_flash():
    with pytest.raises(OSError):
        LongBytes().refer(source_of(bytes(900)), 0, 1000).read(800, 200)


def test_a_move_may_straddle_two_pieces_at_any_point():
    longest = moves.join("\U0001f400" * 12)
    for before in range(PIECE - 60, PIECE + 1):
        played = [moves.BUST] * before + [longest, moves.total(9, 999_999), moves.points(50)]
        assert list(long(b"".join(map(pack_move, played))).moves()) == played


def test_fields_may_straddle_two_pieces_at_any_point():
    blob = bytes(range(256)) * 3
    for before in range(PIECE - 20, PIECE + 1):
        reader = LongReader(long(pack(bytes(before), 2**32 - 1, "Zoë", blob, 300)))
        assert (reader.blob(), reader.number(), reader.text()) == (bytes(before), 2**32 - 1, "Zoë")
        assert (reader.long_blob().read(0, 999), reader.number()) == (blob, 300)
        assert not reader.more()


@pytest.mark.parametrize("size", [10, 3 * PIECE])
def test_a_blob_that_is_cut_short_is_damage(size):
    with pytest.raises(Damaged):
        LongReader(long(pack(bytes(size))[:-1])).long_blob()


@pytest.mark.parametrize("size", [0, 10, 3 * PIECE])
@pytest.mark.parametrize("bad_bytes", [(), (0,), (-1,), (0, -1)])
def test_a_file_of_any_length_is_unsealed_unless_both_copies_are_bad(size, bad_bytes):
    content = Random(size).randbytes(size)
    file = bytearray(2 * (content + checksum(content)))
    for at in bad_bytes:
        file[at] ^= 1

    def read(name, offset, count):
        return bytes(file[offset : offset + count])

    span = whole_copy(read, "state", len(file))
    assert (span and read("state", *span)) == (None if len(bad_bytes) == 2 else content)
