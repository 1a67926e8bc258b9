"""The one place that decides what a player may see."""

from enum import Enum, auto

from msgspec.structs import replace

from dhsheet.campaign.records import Notes
from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character, Side


class Audience(Enum):
    GM = auto()
    PLAYERS = auto()


def may_see(audience: Audience, character: Character) -> bool:
    return audience == Audience.GM or character.side == Side.PARTY or character.revealed


def cast(state: State, audience: Audience) -> list[Character]:
    """Everyone that this audience may see, the party first."""
    seen = [character for character in state.characters() if may_see(audience, character)]
    return sorted(seen, key=lambda character: character.side != Side.PARTY)


def notes_for(audience: Audience, notes: Notes) -> Notes:
    return notes if audience == Audience.GM else replace(notes, gm_notes="")
