"""The one place that decides what a player may see."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec.structs import replace

from dhsheet.campaign.records import ITEMS, Change, Notes, Record
from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character, Side


class Audience(Enum):
    """A HANDOUT is a sheet that the GM has picked to print: of anyone, but with no GM notes."""

    GM = auto()
    HANDOUT = auto()
    PLAYERS = auto()


def may_see(audience: Audience, character: Character) -> bool:
    return audience != Audience.PLAYERS or character.side == Side.PARTY or character.revealed


def cast(state: State, audience: Audience) -> list[Character]:
    """Everyone that this audience may see, the party first."""
    seen = [character for character in state.characters() if may_see(audience, character)]
    return sorted(seen, key=lambda character: character.side != Side.PARTY)


def notes_for(audience: Audience, notes: Notes) -> Notes:
    return notes if audience == Audience.GM else replace(notes, gm_notes="")


def in_party(state: State, key: str) -> bool:
    character = state.find(key, Character)
    return character is not None and character.side == Side.PARTY


def party(state: State) -> list[str]:
    return [character.id for character in state.characters() if character.side == Side.PARTY]


def recent_changes_for(key: str, changes: Iterable[Change], state: State) -> list[str]:
    """Told from this character's own records alone, so that it can name nobody else."""
    from dhsheet.campaign.differences import differences

    def own(record: Record | None) -> Record | None:
        mine = record.owner == key if isinstance(record, ITEMS) else record and record.id == key
        return record if mine else None

    mine = (Change(change.id, own(change.before), own(change.after)) for change in changes)
    return differences((change for change in mine if change.before or change.after), state)
