"""Trouble with the campaign's file, as opposed to a bug or a mistake in what was typed."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import error as ZlibError

from msgspec import DecodeError

from dhsheet.rules.refusal import Refused


class FileTrouble(Refused):
    pass


class Damaged(FileTrouble):
    """The file cannot be trusted; a backup may help."""

    def __init__(self, path: Path, how: str) -> None:
        super().__init__(
            f"{path.name} is {how}. Restore a backup, from the File menu, or use another copy."
        )


class Full(FileTrouble):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The disk that holds {path.name} is full.")


class Replaced(FileTrouble):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was moved, deleted or replaced by another program.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what SQLite and the system raise about this file into a sentence."""
    try:
        yield
    except (DecodeError, UnicodeDecodeError, ZlibError) as error:
        raise Damaged(path, f"damaged ({error})") from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        raise _from_sqlite(path, error) from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise Full(path) from error
        raise FileTrouble(f"Cannot use {path}: {error.strerror or error}.") from error


def _from_sqlite(path: Path, error: sqlite3.DatabaseError) -> FileTrouble:
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").removeprefix("SQLITE_")
    if name == "READONLY_DBMOVED":
        return Replaced(path)
    match name.partition("_")[0]:
        case "FULL":
            return Full(path)
        case "READONLY" | "CANTOPEN" | "PERM":
            return FileTrouble(f"{path.name} or its folder is read-only, or cannot be reached.")
        case "BUSY" | "LOCKED":
            return FileTrouble(f"Another program is holding {path.name}. Try again in a moment.")
        case "IOERR":
            return FileTrouble(f"The disk failed to read or write {path.name}. It may be full.")
    return Damaged(path, f"damaged ({error})")
