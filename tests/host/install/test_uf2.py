import pytest

from rollbox.base.errors import RollboxError
from rollbox.install import uf2
from tests.support.uf2 import ANY_CHIP, RP2040, RP2350, SAMD21, make_uf2


def load(tmp_path, content, chip="RP2040"):
    path = tmp_path / "image.uf2"
    path.write_bytes(content)
    return uf2.load(path, chip)


def test_pages_land_at_their_addresses(tmp_path):
    image = load(tmp_path, make_uf2(RP2040, pages=2, address=0x10000100))
    assert image.program() == b"\xff" * 256 + b"\0" * 256 + b"\1" * 256


def test_an_rp2350_image_loses_the_block_that_would_land_on_the_boards_files(tmp_path):
    content = make_uf2(ANY_CHIP, pages=2, address=0x10FFFF00)[:512] + make_uf2(RP2350)
    assert load(tmp_path, content, "RP2350").content == make_uf2(RP2350)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is not a UF2 file"),
        (b"<!doctype html>" * 100, "is not a UF2 file"),
        (make_uf2(RP2040)[:1024], "is incomplete"),
        (make_uf2(RP2040)[:1100], "is incomplete"),
        (make_uf2(RP2350), "is for RP2350 chips, and this board has an RP2040"),
        (make_uf2(SAMD21), "is for another kind of chip"),
        (bytes(uf2.MOST_BYTES + 1), "the limit is 8 MiB"),
    ],
    ids=["empty", "web page", "blocks missing", "cut short", "Pico 2", "other maker", "huge"],
)
def test_a_wrong_file_is_refused_with_the_reason(tmp_path, content, complaint):
    with pytest.raises(RollboxError, match=complaint):
        load(tmp_path, content)
