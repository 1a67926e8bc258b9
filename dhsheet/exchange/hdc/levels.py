"""Combat levels. Here they count for every attack, where the file's may be for only a few."""

from collections.abc import Sequence
from functools import partial

from dhsheet.exchange.guesses import Guesses
from dhsheet.exchange.hdc.abilities import Ability, id_of
from dhsheet.exchange.hdc.arms import dcv_of, group_named
from dhsheet.exchange.hdc.switches import is_on
from dhsheet.rules.numbers import MOST, read_number, signed
from dhsheet.rules.steps import folded
from dhsheet.rules.weapons import Weapon

BROAD = ("ALL", "HTH", "HTHRANGED", "HTHMENTAL", "OVERALL")
RANGED = ("RANGED", "MENTALRANGED")
# These are free to go to OCV, DCV or damage, within a group of attacks that is free text.
NARROW = ("TIGHT", "BROAD")


def is_level(ability: Ability) -> bool:
    overall = ability.id == "SKILL_LEVELS" and ability.option == "OVERALL"
    return overall or ability.id == "COMBAT_LEVELS"


def take_dcv(levels: Sequence[Ability], guesses: Guesses) -> int:
    """5th edition's levels with DCV against all attacks."""
    total = 0
    for one in levels:
        if one.option == "DCV" and is_on(one, f"{signed(one.levels)} DCV", guesses):
            one.apply()
            total += one.levels
    return total


def take_levels(levels: Sequence[Ability], weapons: Sequence[Weapon], guesses: Guesses) -> int:
    """The broad ones, and narrow ones that cover every weapon that the character has."""
    levels = [one for one in levels if one.levels > 0 and not dcv_of(one)]
    total = 0
    for one in levels:
        covers_all = bool(weapons) and all(_covers(one, weapon) for weapon in weapons)
        if one.option not in BROAD and not covers_all:
            continue
        if is_on(one, f"{signed(one.levels)} in combat", guesses):
            # Its adders only name the attacks that it is for.
            one.apply(*map(id_of, one.element.findall("ADDER")))
            total += one.levels
    if not levels:
        return 0
    question = "they count here for every attack and push"
    if not all(one.applied for one in levels):
        question += ", so those for only some attacks are left out"
    read = partial(read_number, label="Combat levels")
    return guesses.ask("levels", "Combat levels", question, str(min(total, MOST)), read)


def _covers(level: Ability, weapon: Weapon) -> bool:
    if level.option in RANGED:
        return weapon.ranged
    words = folded(" ".join(level.element.get(name, "")[:200] for name in ("NAME", "OPTION_ALIAS")))
    named = folded(weapon.name) in words or (weapon.group and weapon.group == group_named(words))
    return level.option in NARROW and bool(named)
