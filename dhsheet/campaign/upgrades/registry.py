"""Every upgrade, by the format that it starts from. Each step has a small module of its own."""

from dhsheet.campaign.upgrades import combat
from dhsheet.campaign.upgrades.steps import Upgrade

UPGRADES: dict[int, Upgrade] = {
    1: Upgrade(
        records=(),
        entries=(combat.mark_old_rules,),
    ),
}
