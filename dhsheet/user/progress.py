"""The progress of long work, at a terminal."""

import sys
import time
from collections.abc import Callable


def progress(label: str) -> Callable[[float], None]:
    """Shown once the work has taken a moment. The next output writes over it."""
    began = time.monotonic()
    shown = ""

    def report(part: float) -> None:
        nonlocal shown
        line = f"{label} {part:4.0%}"
        # A window on Windows has no stderr at all.
        if line != shown and time.monotonic() - began > 0.5 and sys.stderr and sys.stderr.isatty():
            print(line, end="\r", file=sys.stderr, flush=True)
            shown = line

    return report
