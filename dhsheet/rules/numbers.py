"""Reading, rounding and writing numbers as HERO does."""

import re
from math import floor

from dhsheet.rules.refusal import Refused, quoted

MOST = 9_999
MOST_KG = 1_000_000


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


def read_mass(text: str, field: str = "mass") -> float:
    """Kilograms, with a point or a comma. "1,500" could be either, so it is refused."""
    typed = text.strip().casefold().removesuffix("kg").strip()
    if not re.fullmatch(r"[0-9]{0,9}\.[0-9]{1,9}|[0-9]{1,9}(\.|,[0-9]{1,2})?", typed):
        raise Refused(f"Mass must be kilograms, such as 1.5, not {quoted(text)}.", field)
    if (mass := float(typed.replace(",", "."))) > MOST_KG:
        raise Refused(f"Mass cannot be more than {MOST_KG:,} kg.", field)
    return mass
