"""Which item of a file is which item of a character."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dhsheet.rules.armor import Armor
from dhsheet.rules.load import AnyItem
from dhsheet.rules.steps import folded
from dhsheet.rules.weapons import Weapon


def paired(
    newer: Sequence[AnyItem], older: Sequence[AnyItem], anywhere: Callable[[AnyItem], bool]
) -> dict[str, AnyItem]:
    """By each newer item's id, the older one of that name. The most alike pair off first.

    Pieces of armor must share a location, unless `anywhere` holds for the newer one.
    """
    free: dict[object, list[AnyItem]] = {}
    for item in older:
        free.setdefault(_kind(item), []).append(item)
    pairs: dict[str, AnyItem] = {}
    for alike in (_same, _same_shape, _overlapping, lambda item, _: anywhere(item)):
        for item in newer:
            others = [] if item.id in pairs else free.get(_kind(item), [])
            for place, other in enumerate(others):
                if alike(item, other):
                    pairs[item.id] = others.pop(place)
                    break
    return pairs


def _kind(item: AnyItem) -> object:
    return type(item), folded(item.name), item.plan if isinstance(item, Armor) else ""


def _same(one: AnyItem, other: AnyItem) -> bool:
    return replace(one, id=other.id, owner=other.owner) == other


def _same_shape(one: AnyItem, other: AnyItem) -> bool:
    if isinstance(one, Armor) and isinstance(other, Armor):
        return one.plates.keys() == other.plates.keys()
    if isinstance(one, Weapon) and isinstance(other, Weapon):
        return one.damage == other.damage
    return one.mass == other.mass


def _overlapping(one: AnyItem, other: AnyItem) -> bool:
    if isinstance(one, Armor) and isinstance(other, Armor):
        return not one.plates.keys().isdisjoint(other.plates)
    return True
