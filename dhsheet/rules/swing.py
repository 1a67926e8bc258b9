"""The dice that a wielder rolls with a weapon: STR, both pushes and the cap."""

import re

from msgspec import Struct

from dhsheet.rules.characters import Character
from dhsheet.rules.dice import Dice
from dhsheet.rules.names import LONGEST_NAME
from dhsheet.rules.numbers import half_up, read_number, signed, within
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone, capital, folded
from dhsheet.rules.weapons import Weapon

BASE_FAMILIARITY = 11
COMMON_MELEE = ("blades", "axes and maces", "polearms and spears", "two-handed", "clubs")
COMMON_MISSILE = ("bows", "crossbows", "thrown")
FAMILIES = {"common melee": COMMON_MELEE, "common missile": COMMON_MISSILE}
GROUPS = (*COMMON_MELEE, "flails", "lances", "staves", *COMMON_MISSILE, "slings")


class Effort(Struct, frozen=True, omit_defaults=True):
    """What the wielder puts into one blow. The pushes are the 3d6 as rolled."""

    push: int | None = None
    str_push: int | None = None
    extra_str: int = 0
    extra_dc: int = 0


class Swing(Struct, frozen=True):
    dice: Dice
    base: Dice
    ocv_penalty: int
    end_spent: int
    steps: tuple[Step, ...]


def succeeds(roll: int, needed: int) -> bool:
    return roll == 3 or (roll != 18 and roll <= needed)


def push_points(roll: int, needed: int) -> int:
    return min(10, 5 + 2 * max(0, needed - roll)) if succeeds(roll, needed) else 0


def ego_roll(character: Character) -> int:
    return 9 + half_up(character["EGO"] / 5)


def familiarity(wielder: Character, weapon: Weapon) -> int | None:
    """The wielder's best roll with the weapon, before combat levels."""
    group = _skill(weapon.group)
    fits = {_skill(weapon.name), group}
    fits.update(_skill(name) for name, groups in FAMILIES.items() if group in map(_skill, groups))
    rolls = [roll for name, roll in wielder.familiarities.items() if _skill(name) in fits]
    if group == _skill("clubs"):
        rolls.append(BASE_FAMILIARITY)
    return max(rolls, default=None)


def is_shot(group: str) -> bool:
    """Whether a weapon of this group is shot, unless the GM says otherwise."""
    return _skill(group) in map(_skill, ("bows", "crossbows", "slings"))


def why_no_attack(weapon: Weapon) -> str:
    if weapon.damage is None:
        return f"{capital(weapon.name)} is a shield, and has no damage dice."
    if weapon.durability.spent:
        return f"{capital(weapon.name)} is useless until it is salvaged."
    return ""


def why_no_push(wielder: Character, weapon: Weapon) -> str:
    if weapon.damage is None or weapon.damage.normal or weapon.ranged:
        return f"{capital(weapon.name)} cannot be pushed: it is not a killing hand weapon."
    if familiarity(wielder, weapon) is None:
        group = f" or with {weapon.group}" if weapon.group else ""
        return f"{wielder.name} cannot push it: no familiarity with {weapon.name}{group}."
    return why_no_attack(weapon)


def push_roll(wielder: Character, weapon: Weapon) -> int:
    if why := why_no_push(wielder, weapon):
        raise Refused(why, "push")
    return (familiarity(wielder, weapon) or 0) + wielder.combat_levels


def swing(wielder: Character, weapon: Weapon, effort: Effort) -> Swing:
    if weapon.damage is None:
        raise Refused(why_no_attack(weapon), "by")
    steps: list[Step] = []
    base, pushed_str = weapon.damage, 0
    if effort.push is not None:
        points, told = _pushing(effort.push, push_roll(wielder, weapon), "Push", "push")
        base = base.plus(points // 5)
        spare = f", {points % 5} left over" if points % 5 else ""
        gain = f", base {weapon.damage} → {base}{spare}" if points else ""
        steps.append(Step(told + gain))
    if effort.str_push is not None:
        pushed_str, told = _pushing(effort.str_push, ego_roll(wielder), "STR push", "str_push")
        steps.append(Step(told + (f" of STR for {pushed_str} END" if pushed_str else "")))

    strength = wielder["STR"] + effort.extra_str + pushed_str
    # Floor division gives both rules: +1 per full 5 over, -1 per 5 or part of 5 short.
    from_str = (strength - weapon.str_min) // 5
    if weapon.ranged or not weapon.adds_str:
        from_str = min(0, from_str)
    added = from_str + effort.extra_dc
    capped = not base.normal and added > base.classes
    dice = base.plus(base.classes if capped else added)

    terms = [str(base)]
    if from_str:
        terms.append(f"{signed(from_str)} DC (STR {strength}, minimum {weapon.str_min})")
    if effort.extra_dc:
        terms.append(f"{signed(effort.extra_dc)} DC")
    working = f"{' '.join(terms)} = " if terms[1:] else ""
    cap = ", the cap" if capped else ""
    steps.append(Step(f"{capital(weapon.name)} rolls {working}{dice}{cap}", Tone.ASIDE))
    return Swing(dice, base, min(0, from_str), pushed_str, tuple(steps))


def _pushing(roll: int, needed: int, label: str, field: str) -> tuple[int, str]:
    points = push_points(within(roll, f"{label} roll (3d6)", field, 3, 18), needed)
    return (
        points,
        f"{label}: {roll} against {needed}−, {f'{points} points' if points else 'failed'}",
    )


def _skill(name: str) -> str:
    """So that "Axes & Maces" is "axes and maces", and "Blade" is "blades"."""
    words = folded(name.replace("&", " and ").replace("-", " ")).removesuffix(" weapons")
    return " ".join(word.removesuffix("s") for word in words.split() if word != "and")


def read_familiarities(typed: str) -> dict[str, int]:
    """From "blades 14, common melee", where no roll means the base one."""
    rolls = {}
    for term in filter(None, map(folded, re.split("[,;]", typed))):
        if len(term) > LONGEST_NAME:
            raise Refused("A familiarity's name is too long.", "familiarities")
        name, roll = re.fullmatch(r"(.*?)[ :=]*(?:(?<![^ :=])(-?\d+)[-−–]?)?", term).groups("")  # type: ignore[union-attr]
        if not name:
            raise Refused(f"Name a weapon or a group before the roll {roll}.", "familiarities")
        rolls[name] = read_number(roll, "The roll", "familiarities") if roll else BASE_FAMILIARITY
    return rolls


def write_familiarities(rolls: dict[str, int]) -> str:
    return ", ".join(f"{name} {roll}−" for name, roll in rolls.items())
