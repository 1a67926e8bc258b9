"""Character files: TOML that a GM can type. docs/character-files.md lists the keys."""

import base64
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from dhsheet.campaign.actions.roster import add_plans
from dhsheet.campaign.records import Dossier, Notes, Plan
from dhsheet.campaign.state import Draft, State
from dhsheet.exchange.images import decode_portrait
from dhsheet.exchange.plans import checked_plan
from dhsheet.exchange.reading import MOST_BYTES, Table, in_place, parse_toml
from dhsheet.exchange.toml_items import read_armor, read_gear, read_weapon, write_item
from dhsheet.rules.armor import Armor
from dhsheet.rules.characters import FIGURED, PRIMARY, Character, Side
from dhsheet.rules.load import AnyItem
from dhsheet.rules.names import MOST_COINS, clean_name
from dhsheet.rules.numbers import MOST
from dhsheet.rules.refusal import Refused
from dhsheet.rules.swing import read_familiarities

FORMAT = 1
MOST_CHARACTERS = 5_000
MOST_ITEMS = 1_000
NUMBERS = ("resistant_def", "resistant_pd", "resistant_ed", "combat_levels")
TALLIES = ("coins", "body_lost", "stun_lost", "end_lost")
FLAGS = ("stunned", "down", "away", "transformed", "revealed")
TEXTS = {"class": "profession"} | {k: k for k in ("level", "skills", "spells", "notes", "gm_notes")}
LISTS = {
    "armor": read_armor,
    "weapons": read_weapon,
    "shields": partial(read_weapon, shield=True),
    "gear": read_gear,
}
KEYS = (
    *("name", "side", "plan", "characteristics", "familiarities", "resistant_def_energy"),
    *(*NUMBERS, *TALLIES, *FLAGS, *TEXTS, *LISTS, "portrait"),
)


class CharacterFile(Struct, frozen=True):
    dossiers: tuple[Dossier, ...]
    plans: tuple[Plan, ...] = ()


def read_characters(text: str, state: State) -> CharacterFile:
    values = parse_toml(text)
    # The version comes first: a newer file's unknown keys are not the user's mistake.
    if (version := Table(values, None).number("format", FORMAT)) > FORMAT:
        raise Refused(f"It was saved by a newer dhsheet (format {version}). Update dhsheet.")
    top = Table(values, ("format", "characters", "plans"))
    plans = []
    for place, row in top.rows("plans", 100):
        with in_place(place):
            table = Table(row, ("toml", "svg"))
            plans.append(checked_plan(table.text("toml"), table.text("svg")))
    draft = Draft(state)
    add_plans(draft, plans)
    dossiers = []
    for place, row in top.rows("characters", MOST_CHARACTERS):
        with in_place(place):
            dossiers.append(_read_character(Table(row, KEYS), draft).with_new_ids())
    if not dossiers:
        raise Refused("It has no characters. Each one starts with the line [[characters]].")
    return CharacterFile(tuple(dossiers), tuple(plans))


def write_characters(state: State, ids: Sequence[str], *, gm_notes: bool) -> tuple[str, int]:
    """The file's text, and how many characters' GM notes were left out of it."""
    import tomli_w

    dossiers = [state.dossier(key) for key in ids]
    tables = [_write_character(dossier, state) for dossier in dossiers]
    left_out = 0 if gm_notes else sum(bool(table.pop("gm_notes", "")) for table in tables)
    document: dict[str, Any] = {"format": FORMAT, "characters": tables}
    used = {dossier.character.plan for dossier in dossiers}
    used |= {item.plan for one in dossiers for item in one.items if isinstance(item, Armor)}
    if plans := [plan for name in sorted(used) if (plan := state.find(f"plan:{name}", Plan))]:
        document["plans"] = [{"toml": plan.toml, "svg": plan.svg} for plan in plans]
    if len((text := tomli_w.dumps(document)).encode()) > MOST_BYTES:
        raise Refused("That would be over the 32 MB that an import reads. Export fewer at a time.")
    return text, left_out


def _read_character(table: Table, state: State) -> Dossier:
    plan = state.plan(table.text("plan", "humanoid").strip().casefold())
    with in_place("characteristics"):
        stated = Table(table.raw("characteristics", {}), PRIMARY + FIGURED)
        values = {
            key: stated.number(key, least=-MOST) for key in PRIMARY + FIGURED if key in stated
        }
    with in_place("familiarities"):
        familiarities = _read_familiarities(table.raw("familiarities", {}))
    simple: dict[str, Any] = {key: table.number(key) for key in NUMBERS}
    simple |= {key: table.number(key, most=MOST_COINS) for key in TALLIES}
    simple |= {key: table.flag(key) for key in FLAGS}
    character = Character(
        id="",
        name=table.name(),
        side=Side(table.choice("side", Side, Side.PARTY.value)),
        plan=plan.name,
        characteristics=values,
        familiarities=familiarities,
        resistant_def_energy=table.maybe("resistant_def_energy"),
        **simple,
    )
    items: list[AnyItem] = []
    for key, read in LISTS.items():
        for place, row in table.rows(key, MOST_ITEMS):
            with in_place(place):
                items.append(read(row, state, plan))  # type: ignore[operator]
    notes = Notes(**{field: table.lines(key) for key, field in TEXTS.items()})
    with in_place("portrait"):
        return Dossier(character, tuple(items), notes, decode_portrait(table.text("portrait")))


def _read_familiarities(values: object) -> dict[str, int]:
    """A table of rolls, which people also write as "14-", or text such as "blades 14"."""
    if isinstance(values, list | str):
        typed = Table({"familiarities": values}, None).lines("familiarities", ",")
        values = read_familiarities(typed)
    table = Table(values, None)
    rolls = Table({key: str(table.raw(key)).strip().rstrip("-−–") for key in table.keys}, None)
    return {clean_name(key.replace("_", " ")).casefold(): rolls.number(key) for key in rolls.keys}


def _write_character(dossier: Dossier, state: State) -> dict[str, Any]:
    character = dossier.character
    table: dict[str, Any] = {"name": character.name, "side": character.side.value}
    optional = {key: getattr(character, key) for key in (*NUMBERS, *TALLIES, *FLAGS)}
    optional |= {key: getattr(dossier.notes, field) for key, field in TEXTS.items()}
    optional |= {
        "plan": character.plan != "humanoid" and character.plan,
        "portrait": base64.b64encode(dossier.portrait).decode(),
        "characteristics": character.characteristics,
        "familiarities": character.familiarities,
    }
    table |= {key: value for key, value in optional.items() if value}
    if character.resistant_def_energy is not None:
        table["resistant_def_energy"] = character.resistant_def_energy
    for item in dossier.items:
        kind, row = write_item(item, state, state.plan(character.plan))
        table.setdefault(kind, []).append(row)
    return table
