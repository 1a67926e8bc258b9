"""How results reach the terminal."""

import sys
import time
from collections.abc import Callable

from msgspec import json

from dhsheet.campaign.entries import Entry


def print_json(value: object) -> None:
    print(json.format(json.encode(value).decode(), indent=2))


def print_entry(entry: Entry) -> None:
    print(entry.text)
    for step in entry.steps:
        print(f"  {step.text}")


def progress(label: str) -> Callable[[float], None]:
    """Shown at a terminal, once the work has taken a moment. The next output writes over it."""
    began = time.monotonic()

    def report(part: float) -> None:
        if time.monotonic() - began > 0.5 and sys.stderr.isatty():
            print(f"{label} {part:4.0%}", end="\r", file=sys.stderr, flush=True)

    return report
