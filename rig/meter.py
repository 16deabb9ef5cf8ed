"""What one `rollbox` command costs, start-up included. Linux only."""

import statistics
import subprocess
import sys
from pathlib import Path

# A process of its own, since on Linux a child's peak memory starts from its parent's.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
ended = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
assert ended.returncode == int(sys.argv[1]), ended.stderr
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""


def measure(command: str, folder: Path, runs: int = 1, status: int = 0) -> list[float]:
    """The median of seconds by the clock, seconds of CPU and peak resident megabytes."""
    rollbox = [sys.executable, "-m", "rollbox", *command.split()]
    arguments = [sys.executable, "-c", _METER, str(status), *rollbox]
    found = [
        map(float, subprocess.check_output(arguments, cwd=folder).split()) for _ in range(runs)
    ]
    return [statistics.median(figures) for figures in zip(*found, strict=True)]
