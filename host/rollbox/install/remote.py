"""Runs scripts on a board through mpremote's command line; its Python API is not stable."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from rollbox.base.errors import RollboxError
from rollbox.device.transport import timeout_scale
from rollbox.install.slot import ON_BOARD

SILENCE_SECONDS = 30
_MARK = "#rollbox "
_AGAIN = "then install again."


def run(port: str, scripts: Sequence[str], then: str = "") -> Iterator[dict[str, Any]]:
    """Stop the board's program, load on_board/agent.py, run the scripts, and yield what they say.

    A script that fails ends the run, so a later one may count on all before it. `then` is a command
    of mpremote's to end with.
    """
    chatter = []
    with tempfile.TemporaryDirectory() as folder:
        # Without -P, a maker's own random.py in this folder would stand in for Python's.
        command = [sys.executable, "-P", "-m", "mpremote", "connect", f"port:{port}"]
        # From 1.30, mpremote leaves the last program's heap and mounts unless it is told.
        command += ["soft-reset", "run", str(ON_BOARD / "agent.py")]
        for number, script in enumerate(scripts):
            path = Path(folder, f"{number}.py")
            path.write_bytes(script.encode())
            command += ["run", str(path)]
        command += then.split()
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as mpremote:
            assert mpremote.stdout
            try:
                for line in _lines(port, mpremote.stdout):
                    _, mark, facts = line.partition(_MARK)
                    if mark and facts.endswith("}"):
                        yield json.loads(facts)
                    elif line:
                        chatter.append(line)
                status = mpremote.wait()
            finally:
                mpremote.kill()
    if status:
        raise failure(port, chatter[-1] if chatter else f"mpremote's exit status was {status}")


def failure(port: str, last_words: str) -> RollboxError:
    if "read back wrong" in last_words:
        problem = "the board's flash did not keep what was written to it. Try another board."
    elif last_words in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
        problem = f"the board's flash is full. Delete files that are not Rollbox's, {_AGAIN}"
    elif "could not enter raw repl" in last_words:
        problem = f"no MicroPython prompt answers on {port}. Unplug and replug the board, {_AGAIN}"
    else:
        problem = f"the installation stopped ({last_words}). Check the cable, {_AGAIN}"
    return RollboxError(problem)


def _lines(port: str, pipe: Iterable[bytes]) -> Iterator[str]:
    """mpremote can wait for ever, and a thread is the portable way to read a pipe with a limit."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def pump() -> None:
        for line in pipe:
            lines.put(line)
        lines.put(b"")

    Thread(target=pump, daemon=True).start()
    seconds = SILENCE_SECONDS * timeout_scale()
    try:
        while line := lines.get(timeout=seconds):
            yield line.decode(errors="replace").strip()
    except Empty:
        raise failure(port, f"{port} said nothing for {seconds:g} s") from None
