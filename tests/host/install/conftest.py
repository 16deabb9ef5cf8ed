import sys
from types import SimpleNamespace

import pytest

from tests.support.folder_board import folder_board


@pytest.fixture
def board(tmp_path, monkeypatch):
    with folder_board(tmp_path, monkeypatch) as board:
        yield board


@pytest.fixture
def typing(monkeypatch):
    """Be at a terminal, and type these lines there."""

    def type_lines(*lines):
        left = iter(lines)
        stdin = SimpleNamespace(isatty=lambda: True, readline=lambda: next(left, ""))
        monkeypatch.setattr(sys, "stdin", stdin)

    return type_lines
