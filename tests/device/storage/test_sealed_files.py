"""A file that fails between its check and its reading must not pass for an empty one."""

import pytest

from rollbox_core import layout
from rollbox_device.storage import files, saving


@pytest.mark.parametrize("size", [10, 2000])
def test_a_file_that_goes_after_its_check_is_an_error(tmp_path, monkeypatch, size):
    folder, whole_copy = files.Folder(str(tmp_path)), layout.whole_copy
    saving.seal(folder, "rules", bytes(size))
    assert folder.load("rules") == bytes(size)

    def check_and_lose(*arguments):
        span = whole_copy(*arguments)
        (tmp_path / "rules").unlink()
        return span

    monkeypatch.setattr(layout, "whole_copy", check_and_lose)
    with pytest.raises(OSError):
        folder.load("rules")
