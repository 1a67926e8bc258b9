"""A character's whole sheet, and the one place that decides what a player may see."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.records import Notes
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Armor, ArmorState
from dhsheet.rules.characters import Character, Side, all_characteristics
from dhsheet.rules.house import HouseRules, changed_rules
from dhsheet.rules.items import Gear
from dhsheet.rules.load import AnyItem, Load, load_of, mass_of
from dhsheet.rules.locations import BodyPlan, write_coverage
from dhsheet.rules.refusal import Refused
from dhsheet.rules.turns import phases
from dhsheet.sheet.lines import (
    Gauge,
    LocationLine,
    RosterLine,
    WeaponLine,
    location_lines,
    roster_line,
    weapon_line,
)
from dhsheet.sheet.vitals import Vital, vitals


class Audience(Enum):
    GM = auto()
    PLAYERS = auto()


class ItemLine(Struct, frozen=True):
    """`covers` and `defense` are for armor."""

    name: str
    mass: float
    condition: str
    ready: bool
    covers: tuple[str, ...] = ()
    coverage: str = ""
    defense: int = 0


class Sheet(Struct, frozen=True):
    head: RosterLine
    side: Side
    plan: BodyPlan
    figure: str
    characteristics: dict[str, int]
    end: Gauge
    vitals: tuple[Vital, ...]
    phases: tuple[int, ...]
    load: Load
    locations: tuple[LocationLine, ...]
    armor: tuple[ItemLine, ...]
    weapons: tuple[WeaponLine, ...]
    gear: tuple[ItemLine, ...]
    familiarities: dict[str, int]
    combat_levels: int
    coins: int
    notes: Notes
    portrait: bytes
    house_rules: tuple[str, ...]

    @property
    def calling(self) -> str:
        level = self.notes.level and f"level {self.notes.level}"
        return ", ".join(filter(None, [self.notes.profession, level]))


def may_see(audience: Audience, character: Character) -> bool:
    return audience == Audience.GM or character.side == Side.PARTY or character.revealed


def cast(state: State, audience: Audience) -> list[Character]:
    """Everyone that this audience may see, the party first."""
    seen = [character for character in state.characters() if may_see(audience, character)]
    return sorted(seen, key=lambda character: character.side != Side.PARTY)


def sheet_of(state: State, key: str, audience: Audience) -> Sheet:
    character, items, notes = state.character(key), state.items(key), state.notes(key)
    if not may_see(audience, character):
        raise Refused("That character is hidden from the players.")
    plan, pieces = state.plan(character.plan), state.armor(key)
    return Sheet(
        roster_line(state, key),
        character.side,
        plan,
        state.plan_files(character.plan).svg,
        all_characteristics(character),
        Gauge(character.end, character["END"]),
        vitals(state, key),
        phases(character),
        load_of(character, items),
        location_lines(plan, pieces, state.rules),
        tuple(item_line(state, piece) for piece in pieces),
        tuple(weapon_line(character, weapon) for weapon in state.weapons(key)),
        tuple(item_line(state, item) for item in items if isinstance(item, Gear)),
        character.familiarities,
        character.combat_levels,
        character.coins,
        notes if audience == Audience.GM else replace(notes, gm_notes=""),
        state.portrait(key),
        tuple(changed_rules(state.rules)),
    )


def item_line(state: State, item: AnyItem) -> ItemLine:
    if isinstance(item, Gear):
        count = f" × {item.quantity}" * (item.quantity != 1)
        return ItemLine(item.name + count, mass_of(item), "", item.ready)
    if not isinstance(item, Armor):
        return ItemLine(
            item.name, item.mass, item.state + ", patched" * item.fabric.patched, item.ready
        )
    plan = state.plan(item.plan)
    condition = armor_condition(item, plan, state.rules)
    coverage = write_coverage(plan, item.plates)
    return ItemLine(
        item.name, item.mass, condition, item.ready, tuple(item.plates), coverage, item.defense
    )


def armor_condition(piece: Armor, plan: BodyPlan, rules: HouseRules) -> str:
    """One word where the whole piece is alike, or else "10 worn; 9L ruined"."""
    found: dict[str, list[str]] = {}
    for at, plate in piece.plates.items():
        state = piece.state_at(at, rules)
        patched = plate.patched and state == ArmorState.WORN
        found.setdefault("patched" if patched else state, []).append(at)
    if len(found) == 1:
        return next(iter(found))
    found.pop(ArmorState.INTACT, None)
    return "; ".join(f"{write_coverage(plan, ids)} {word}" for word, ids in found.items())
