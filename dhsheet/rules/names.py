"""What a name and a sum of money may be."""

import unicodedata

from dhsheet.rules.refusal import Refused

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
