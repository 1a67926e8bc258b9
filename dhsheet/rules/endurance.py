"""END, and what spends it."""

from msgspec.structs import replace

from dhsheet.rules.characters import Character


def spend_end(character: Character, points: int) -> Character:
    return replace(character, end_lost=character.end_lost + points)
