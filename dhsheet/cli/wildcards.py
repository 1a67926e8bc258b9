"""Wildcards in the names of files, which a Windows shell leaves for the program to expand."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def expand_wildcards(words: Iterable[str]) -> list[Path]:
    """A pattern that matches nothing stays as it is, to be reported as a missing file."""
    return [Path(name) for word in words for name in _matches(word) or [word]]


def _matches(word: str) -> list[str]:
    if os.path.lexists(word):
        return [word]
    # Only * and ? are wild. Square brackets are common in names.
    return sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 - it may be absolute
