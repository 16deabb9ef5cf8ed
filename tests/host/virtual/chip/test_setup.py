import hashlib

import pytest

from rollbox.virtual.chip import parts, setup
from tests.support.downloads import download_site

BUILDS = ("RPI_PICO", "RPI_PICO_W", "RPI_PICO2", "RPI_PICO2_W")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache for an image of each board."""
    sha256 = hashlib.sha256(b"official").hexdigest()
    images = {name: parts.Image(tmp_path / f"{name}-1.uf2", sha256) for name in BUILDS}
    monkeypatch.delenv("ROLLBOX_UF2", raising=False)
    monkeypatch.setattr(parts, "CACHE", tmp_path)
    monkeypatch.setattr(parts, "IMAGES", images)
    monkeypatch.setattr(parts, "DEFAULT_IMAGE", "RPI_PICO")
    monkeypatch.setattr(setup, "install_boot_rom", lambda: None)


def test_each_image_is_downloaded_once(monkeypatch):
    monkeypatch.setattr(setup, "install_emulator", lambda chip: None)
    with download_site(monkeypatch, {f"{build}-1.uf2": b"official" for build in BUILDS}) as site:
        assert setup.main([]) == setup.main([]) == 0
    assert site.asked == list(site.files)
    assert parts.image().path.read_bytes() == b"official"


def test_no_download_sets_up_what_is_cached_and_names_the_rest(monkeypatch, capsys):
    chips = []
    monkeypatch.setattr(setup, "install_emulator", chips.append)
    assert setup.main(["--no-download"]) == setup.NO_IMAGE_CACHED
    assert capsys.readouterr().err.count("Not cached") == 4

    parts.image("RPI_PICO_W").path.write_bytes(b"damaged")
    parts.image("RPI_PICO2").path.write_bytes(b"official")
    assert setup.main(["--no-download"]) == 0
    assert chips == ["RP2350"]
    missing = capsys.readouterr().err
    assert "RPI_PICO_W-1.uf2" in missing and "RPI_PICO2-1.uf2" not in missing


def test_a_mistyped_image_is_a_failure_and_not_a_skip(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("ROLLBOX_UF2", str(tmp_path / "typo.uf2"))
    assert setup.main(["--no-download"]) == 1
    assert "there is no image" in capsys.readouterr().err


def test_another_official_image_has_its_boards_layout(tmp_path):
    newer = tmp_path / "RPI_PICO_W-20270101-v1.30.0.uf2"
    newer.touch()
    assert parts.image(str(newer)).model.files_size == 848 * 1024
