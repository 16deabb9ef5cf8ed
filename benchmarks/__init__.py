"""Speed and memory: run `python -m benchmarks.NAME`. docs/internals/figures.md has the results."""

import os

# An installed tool has its bytecode, so no command that is timed should compile its source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
