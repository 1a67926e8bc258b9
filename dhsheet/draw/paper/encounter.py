"""The GM's sheet for one encounter, which may have no foes at all."""

from dhsheet.campaign.encounters import encounter_named, members
from dhsheet.campaign.state import State
from dhsheet.draw.paper.documents import Document
from dhsheet.draw.paper.gm_sheet import gm_parts
from dhsheet.rules.house import changed_rules


def encounter_sheet(state: State, name: str) -> Document:
    encounter = encounter_named(state, name)
    foes = [one.id for one in members(state, name) if not one.dead]
    parts = gm_parts(state, [(encounter, foes)])
    return Document(encounter.name, parts, changed_rules(state.rules))
