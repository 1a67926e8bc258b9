"""Reading, rounding and writing numbers as HERO does."""

import re
from math import floor

from dhsheet.rules.refusal import Refused, quoted

MOST = 9_999


def half_up(value: float) -> int:
    return floor(value + 0.5)


def halved_up(value: int) -> int:
    return -(-value // 2)


def read_number(text: str, label: str, field: str = "", least: int = 0, most: int = MOST) -> int:
    typed = text.strip().replace("−", "-")
    if not typed:
        raise Refused(f"Type the {label}.", field)
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", typed):
        raise Refused(f"{label} must be a whole number, not {quoted(text)}.", field)
    return within(int(typed), label, field, least, most)


def within(value: int, label: str, field: str = "", least: int = 0, most: int = MOST) -> int:
    if value < least:
        limit = "negative" if least == 0 else f"less than {minus(least)}"
        raise Refused(f"{label} cannot be {limit}.", field)
    if value > most:
        raise Refused(f"{label} cannot be more than {most:,}.", field)
    return value


def minus(value: int) -> str:
    """With a true minus sign, which a hyphen in "5 → -3" is too small to be."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else minus(value)


def change(before: int, after: int) -> str:
    return f"{minus(before)} → {minus(after)}"


def times(multiplier: float) -> str:
    """A multiplier as the rule book prints it: ½, 1, 1½."""
    whole, part = divmod(multiplier, 1)
    return f"{int(whole) or ''}½" if part == 0.5 else f"{multiplier:g}"


def kilos(mass: float) -> str:
    return f"{mass:,.2f} kg" if 0 < mass < 0.95 else f"{mass:,.1f} kg"
