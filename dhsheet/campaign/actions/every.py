"""Reading back any action that the journal holds."""

from functools import cache, reduce
from operator import or_

from msgspec import json

from dhsheet.campaign.action import Action
from dhsheet.campaign.actions import (
    attacks,
    care,
    damage,
    edits,
    gear,
    importing,
    library,
    loot,
    roster,
    smith,
    tally,
    turns,
)
from dhsheet.campaign.entries import Entry

MODULES = (
    attacks,
    care,
    damage,
    edits,
    gear,
    importing,
    library,
    loot,
    roster,
    smith,
    tally,
    turns,
)


def kinds() -> list[type[Action]]:
    names = {module.__name__ for module in MODULES}
    return [kind for kind in Action.__subclasses__() if kind.__module__ in names]


@cache
def _decoder() -> json.Decoder[Action | None]:
    return json.Decoder(reduce(or_, kinds(), None))


def action_of(entry: Entry) -> Action | None:
    """None for an amendment."""
    return _decoder().decode(entry.action)
