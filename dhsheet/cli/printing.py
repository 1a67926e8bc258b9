"""How results reach the terminal."""

from msgspec import json

from dhsheet.campaign.entries import Entry
from dhsheet.user.progress import progress

__all__ = ["print_entry", "print_json", "progress"]


def print_json(value: object) -> None:
    print(json.format(json.encode(value).decode(), indent=2))


def print_entry(entry: Entry) -> None:
    print(entry.text)
    for step in entry.steps:
        print(f"  {step.text}")
