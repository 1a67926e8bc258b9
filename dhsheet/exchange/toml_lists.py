"""The lists of items that a character or a treasure has in a character file."""

from collections.abc import Iterator
from functools import partial

from dhsheet.campaign.state import State
from dhsheet.exchange.reading import Table, in_place
from dhsheet.exchange.toml_items import read_armor, read_attack, read_gear, read_weapon, stated_by
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import BodyPlan

LISTS = {
    "armor": read_armor,
    "weapons": read_weapon,
    "shields": partial(read_weapon, shield=True),
    "attacks": read_attack,
    "gear": read_gear,
}


def read_items(
    table: Table, state: State, plan: BodyPlan
) -> Iterator[tuple[AnyItem, frozenset[str]]]:
    """Each item, with the paths of the values that its table gives."""
    for key, read in LISTS.items():
        for place, row in table.rows(key):
            with in_place(place):
                item: AnyItem = read(row, state, plan)  # type: ignore[operator]
                stated = stated_by(row, item, state)
            yield item, stated
