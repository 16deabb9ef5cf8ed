"""Making the tables that schema.sql and plain.sql describe."""

import re
import sqlite3
from collections.abc import Iterable
from pathlib import Path


class Script:
    def __init__(self, name: str) -> None:
        self.text = Path(__file__).with_name(name).read_text("utf-8")
        self.tables: list[str] = re.findall(r"CREATE TABLE (\w+)", self.text)
        self.indexes: list[str] = re.findall(r"CREATE INDEX (\w+)", self.text)

    def run(self, sql: sqlite3.Connection) -> None:
        """Make its tables, empty. A view that the owner added stays."""
        drop(sql, self.tables)
        statement = ""
        for line in self.text.splitlines(keepends=True):  # executescript would commit first
            statement += line
            if sqlite3.complete_statement(statement):
                sql.execute(statement)
                statement = ""


KEPT, PLAIN = Script("schema.sql"), Script("plain.sql")


def drop(sql: sqlite3.Connection, tables: Iterable[str]) -> None:
    """A view that the owner gave one of these names has to go too."""
    kinds = dict(sql.execute("SELECT lower(name), type FROM sqlite_master").fetchall())
    for name in tables:
        if name in kinds:
            sql.execute(f"DROP {kinds[name]} {name}")
