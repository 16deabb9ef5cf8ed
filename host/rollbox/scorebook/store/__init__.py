"""The scorebook's file. Nothing else opens it, and nothing else speaks SQL."""

from rollbox.scorebook.store.book import Scorebook, named_sets
from rollbox.scorebook.store.file import FILE_NAME

__all__ = ["FILE_NAME", "Scorebook", "named_sets"]
