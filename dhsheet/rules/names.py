"""What a name and a sum of money may be, and finding a name by a few letters."""

import unicodedata
from collections.abc import Sequence

from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import folded

LONGEST_NAME = 200
MOST_COINS = 999_999_999


def one_line(text: str) -> str:
    """Single spaces, and nothing that a terminal would act on."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def clean_name(typed: str) -> str:
    if len(typed.strip()) > LONGEST_NAME:
        raise Refused(f"A name can be at most {LONGEST_NAME} characters long.", "name")
    if not (name := one_line(typed)):
        raise Refused("It needs a name.", "name")
    return name


def best_matches(typed: str, names: Sequence[str]) -> list[int]:
    """The places of the names in which each typed word starts a word; the whole name first."""
    wanted = folded(typed)
    starts = [f" {word.removesuffix('s') if len(word) > 3 else word}" for word in wanted.split()]
    found = [
        (name not in (wanted, wanted.removesuffix("s")), not name.startswith(wanted), place)
        for place, name in enumerate(map(folded, names))
        if all(start in f" {name}" for start in starts)
    ]
    return [place for *_, place in sorted(found)]
