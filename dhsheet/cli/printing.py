"""How results reach the terminal."""

from msgspec import json

from dhsheet.campaign.entries import Entry


def print_json(value: object) -> None:
    print(json.format(json.encode(value).decode(), indent=2))


def print_entry(entry: Entry) -> None:
    print(entry.text)
    for step in entry.steps:
        print(f"  {step.text}")
