"""mpy-cross, MicroPython's compiler. It has no wheel for some systems, so it may be missing."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from rollbox.base.errors import RollboxError

MPY_VERSION = 6
"""The version of the .mpy format that every supported MicroPython loads."""


def find() -> str:
    """The program in the Python package, or else the one on PATH."""
    try:
        import mpy_cross
    except ImportError:
        if on_path := shutil.which("mpy-cross"):
            return on_path
        raise RollboxError(
            "installing needs mpy-cross, MicroPython's compiler, which this computer lacks. "
            "Install from another computer: everything else works without it.",
            to_type="Or try `pip install mpy-cross`, or put a build of it on PATH.",
        ) from None
    mpy_cross.fix_perms()
    return str(mpy_cross.mpy_cross)


def compile_module(source: Path, name: str, lean: bool = False) -> bytes:
    """Bytecode only, which every supported chip and MicroPython loads. Tracebacks show `name`.

    `lean` leaves out line numbers and assertions, which take 5 KB of the board's heap.
    """
    program = find()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "module.mpy")
        command = [program, "-O3" if lean else "-O0", "-o", str(output), "-s", name, str(source)]
        done = subprocess.run(command, stderr=subprocess.PIPE, timeout=60, check=False)
        advice = f"Check that {program} is from MicroPython 1.24 to 1.29."
        if done.returncode:
            reason = " ".join(done.stderr.decode(errors="replace").split()[3:])
            raise RollboxError(f"cannot compile {name} ({reason}). {advice}")
        compiled = output.read_bytes()
    if compiled[1] != MPY_VERSION:
        raise RollboxError(f"the compiler writes .mpy version {compiled[1]}. {advice}")
    return compiled
