"""Things that can be given to a character: the bundled suggestions and the campaign's own."""

import tomllib
from functools import cache, lru_cache
from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.campaign.records import CatalogueEntry
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Armor
from dhsheet.rules.armor_chart import make_armor, share_of
from dhsheet.rules.dice import read_dice
from dhsheet.rules.items import Gear, Part
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import BodyPlan, read_coverage
from dhsheet.rules.steps import capital, folded
from dhsheet.rules.weapons import Weapon, make_weapon


class Offer(Struct, frozen=True):
    """One line of the catalogue: an item, or a kit of several. `own` is the campaign's."""

    name: str
    items: tuple[AnyItem, ...]
    own: bool = False


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "catalogue.toml").read_text("utf-8"))


def substances() -> dict[str, int]:
    """Each with its DEF."""
    return {name: row["def"] for name, row in _data()["substances"].items()}


def substance_in(name: str) -> str:
    """The substance that a piece's name mentions, or nothing."""
    words = f" {folded(name)} "
    return max((word for word in substances() if f" {word} " in words), key=len, default="")


def armor_price(piece: Armor, plan: BodyPlan) -> int:
    """By its substance or, for an unknown one, by the nearest in DEF."""
    rows = _data()["substances"]
    row = rows.get(piece.substance) or min(
        rows.values(), key=lambda r: abs(r["def"] - piece.defense)
    )
    return ceil(float(row["price"]) * share_of(plan, list(piece.plates)))


def made_of(substance: str, piece: Armor, plan: BodyPlan) -> Armor:
    """With the price that follows from that."""
    piece = replace(piece, substance=substance)
    return replace(piece, price=armor_price(piece, plan))


def weapon_price(weapon: Weapon) -> int:
    return int(_data()["price_per_weapon_body"] * weapon.durability.body)


def piece_of(substance: str, shape: str, plan: BodyPlan) -> Armor:
    name, covered = capital(f"{substance} {shape}"), read_coverage(plan, plan.pieces[shape])
    piece = make_armor(name, substances()[substance], plan, covered)
    return replace(made_of(substance, piece, plan), suggested=True)


@cache
def _carried() -> dict[str, AnyItem]:
    items: list[AnyItem] = []
    for name, row in _data()["weapons"].items():
        rest = {key: value for key, value in row.items() if key != "damage"}
        weapon = make_weapon(name, read_dice(row["damage"]))
        items.append(replace(weapon, **{"suggested": True, **rest}))
    for name, row in _data()["shields"].items():
        rest = {key: value for key, value in row.items() if key != "body"}
        items.append(Weapon(name=name, durability=Part(body=row["body"]), suggested=True, **rest))
    items += [Gear(name=name, suggested=True, **row) for name, row in _data()["gear"].items()]
    return {folded(item.name): item for item in items}


def shield_of(name: str, dcv: int) -> Weapon:
    """A shield that is not in the catalogue is like the one there that is nearest in DCV."""
    shields = (one for one in _carried().values() if isinstance(one, Weapon) and not one.damage)
    return replace(min(shields, key=lambda one: abs(one.dcv - dcv)), name=name, dcv=dcv)


@lru_cache(16)
def _shapes(pieces: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    return {
        folded(f"{substance} {shape}"): (substance, shape)
        for substance in substances()
        for shape in pieces
    }


def look_up(state: State, name: str, plan: BodyPlan) -> AnyItem | None:
    """The item of that name; the campaign's own version comes first."""
    key = folded(name)
    own = state.find(f"stock:{key}", CatalogueEntry)
    if own and own.item and fits(own.item, plan.name):
        return own.item
    shape = _shapes(tuple(plan.pieces)).get(key)
    return piece_of(*shape, plan) if shape else _carried().get(key)


def fits(item: AnyItem, plan: str) -> bool:
    return not isinstance(item, Armor) or item.plan == plan


def offers(state: State, plan: BodyPlan) -> list[Offer]:
    """Everything for one body plan: the campaign's own, kits, weapons, then pieces."""
    own = {
        folded(stock.item.name): stock.item
        for stock in state.every("stock:", CatalogueEntry)
        if stock.item and fits(stock.item, plan.name)
    }
    pieces = {key: piece_of(*shape, plan) for key, shape in _shapes(tuple(plan.pieces)).items()}
    bundled = {**_carried(), **pieces}
    items = {**bundled, **own}
    kits = [
        Offer(name, tuple(items[folded(part)] for part in parts))
        for name, parts in _data()["kits"].items()
        if all(folded(part) in items for part in parts)
    ]
    return [
        *(Offer(item.name, (item,), own=True) for item in own.values()),
        *kits,
        *(Offer(item.name, (item,)) for key, item in bundled.items() if key not in own),
    ]
