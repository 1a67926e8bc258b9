"""The console, which a program that is double-clicked on Windows does not have."""

import errno
import io
import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes

ERROR_ICON = 0x10


def prepare_streams() -> None:
    """Text goes out as UTF-8 or, with no console, nowhere."""
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def alert_if_no_console(message: str) -> None:
    """For why the program is ending. The box is Windows' own, since Qt may be what failed."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, message, "dhsheet", ERROR_ICON)


def reader_has_gone(error: Exception) -> bool:
    """Whether the output went to a program, such as head, that has all that it wants."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows says no more than "invalid argument", so the way to tell is to write again.
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def _nowhere() -> io.TextIOWrapper:
    return Path(os.devnull).open("w", encoding="utf-8")
