import hashlib
import subprocess

import pytest
from littlefs import LittleFS

from rollbox.base.errors import RollboxError
from rollbox.device.repl import LOADER_MARK
from rollbox.install import slot
from rollbox_device.storage import space


def test_the_loader_never_changes():
    """Boards keep the one they were given, and the installer takes any other for a stranger's."""
    assert slot.loader().startswith(LOADER_MARK.encode())
    assert hashlib.sha256(slot.loader()).hexdigest() == (
        "37692158d5a92c2bbc1bd72aa82b9f9732224dae173e5a0e4056015abf50349d"
    )


def test_the_loader_runs_the_active_slot_from_its_bundle(micropython, tmp_path):
    def fill(name):
        sources = {
            "rollbox_core/__init__.py": "",
            "rollbox_device/__init__.py": "",
            "rollbox_device/start.py": "import json\nfrom rollbox_device.deep.words import run",
            "rollbox_device/deep/words.py": f"def run():\n    print({name!r})\n    import absent",
        }
        modules = {}
        for path, text in sources.items():
            (tmp_path / "source.py").write_text(text, encoding="utf-8")
            modules[path] = slot.compile_module(tmp_path / "source.py", path)
        (tmp_path / name).mkdir()
        for path, content in slot.pack(modules).items():
            (tmp_path / name / path).write_bytes(content)

    (tmp_path / "main.py").write_bytes(slot.loader())
    (tmp_path / "json.py").write_text("raise SystemExit('left by a stranger')", encoding="utf-8")
    for name in slot.SLOTS:
        fill(name)
    for name in slot.SLOTS:
        (tmp_path / slot.POINTER).write_text(name, encoding="utf-8")
        run = subprocess.run([micropython, "main.py"], cwd=tmp_path, capture_output=True, text=True)
        assert run.stdout.splitlines()[0] == name
        assert 'File "rollbox_device/deep/words.py", line 3' in run.stdout + run.stderr
        assert "no module named 'absent'" in run.stdout + run.stderr


def test_storage_leaves_room_for_two_slots_of_this_firmware():
    assert slot.blocks_needed(map(len, slot.slot_files().values())) <= space.SLOT_BLOCKS


def test_a_slot_takes_as_many_blocks_of_real_littlefs_as_are_counted():
    volume = LittleFS(
        block_size=slot.BLOCK, block_count=212, read_size=32, prog_size=256, cache_size=1024
    )
    before, files = volume.used_block_count, slot.slot_files()
    volume.mkdir("slot")
    for name, content in files.items():
        with volume.open("slot/" + name, "wb") as file:
            file.write(content)
    taken = volume.used_block_count - before
    assert slot.blocks_needed(map(len, files.values())) == taken


def test_the_packages_cannot_share_a_modules_name():
    with pytest.raises(RollboxError, match="same name"):
        slot.pack({"rollbox_core/app.py": b"", "rollbox_device/app.py": b""})


def test_a_module_that_does_not_compile_is_named(tmp_path):
    (tmp_path / "bad.py").write_text("def", encoding="utf-8")
    with pytest.raises(RollboxError, match=r"cannot compile pkg/bad.py \(.*SyntaxError"):
        slot.compile_module(tmp_path / "bad.py", "pkg/bad.py")
