"""Every kind of action that the journal can hold."""

from functools import cache, reduce
from operator import or_

from msgspec import Raw, json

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

ACTIONS: tuple[type[Action], ...] = (
    attacks.Hit,
    attacks.Miss,
    attacks.Blast,
    attacks.WholeBody,
    attacks.Transform,
    care.Heal,
    care.Recover,
    care.Unstun,
    care.Rest,
    damage.HarmWeapon,
    damage.Strip,
    damage.SetBody,
    edits.Edit,
    gear.Make,
    gear.Ready,
    gear.Drop,
    importing.Import,
    library.KeepItem,
    library.KeepTemplate,
    library.Forget,
    loot.Loot,
    loot.Give,
    loot.Sell,
    roster.Add,
    roster.Delete,
    roster.Mark,
    roster.AddPlan,
    smith.Mend,
    smith.Condemn,
    tally.Tally,
    turns.NextPhase,
    turns.ActHeld,
    turns.EndFight,
)


def encode_action(action: Action) -> Raw:
    """What could not be read back is never written."""
    if type(action) not in ACTIONS:
        raise TypeError(f"{type(action).__name__} is not in the registry of actions")
    return Raw(json.encode(action))


def action_of(entry: Entry) -> Action | None:
    """None for an amendment."""
    return _decoder().decode(entry.action)


@cache
def _decoder() -> json.Decoder[Action | None]:
    return json.Decoder(reduce(or_, ACTIONS, None))
