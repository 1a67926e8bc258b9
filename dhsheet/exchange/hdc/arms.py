"""Weapons, shields and familiarities."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from dhsheet.campaign.catalogue import shield_of, weapon_price
from dhsheet.exchange.guesses import Guesses
from dhsheet.exchange.hdc.abilities import Ability, number, yes
from dhsheet.exchange.reading import as_name
from dhsheet.rules.dice import MOST_DICE, Dice
from dhsheet.rules.numbers import read_number
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.swing import GROUPS
from dhsheet.rules.weapons import Weapon, make_weapon

ATTACKS = ("HKA", "RKA", "HANDTOHANDATTACK")
NO_GROUP = "none"
# The first that matches a weapon's name is its group.
GROUP_WORDS = {
    "crossbows": "crossbow|arbalest",
    "bows": "bow",
    "slings": "sling",
    "flails": "flail|nunchaku",
    "lances": "lance",
    "staves": r"staff|stave",
    "two-handed": "great ?(sword|axe)|two.hand|claymore|maul|zweih",
    "polearms and spears": "spear|pike|halberd|glaive|javelin|trident|pole|naginata|guisarme",
    "axes and maces": r"axe|\bax\b|mace|hammer|pick|hatchet|morning ?star|francisca",
    "blades": "sword|blade|dagger|dirk|knife|rapier|sab(er|re)|scimitar|katana|"
    "stiletto|cutlass|falchion",
    "clubs": "club|cudgel|baton|shillelagh|stick",
}
FAMILIARITIES = {
    "COMMONMELEE": "common melee",
    "COMMONMISSILE": "common missile",
    "AXESMACES": "axes and maces",
    "POLEARMS": "polearms and spears",
    "TWOHANDED": "two-handed",
    "STAFFS": "staves",
    "SLING": "slings",
    "THROWNKNIVES": "thrown",
    **{group.upper(): group for group in GROUPS},
}


def dice_of(attack: Ability) -> Dice | None:
    """None where no damage at all was bought."""
    normal, whole, pips = attack.id == "HANDTOHANDATTACK", attack.levels, 0
    if not 0 <= whole < MOST_DICE:
        raise Refused(f"{quoted(attack.name)} has {whole} dice; the limit is {MOST_DICE - 1}.")
    half = attack.adder("PLUSONEHALFDIE")
    if attack.adder("MINUSONEPIP") and not half:
        whole, pips = whole + 1, -1
    elif attack.adder("PLUSONEPIP") and not half:
        pips = 1
    dice = Dice(whole, half, 0 if normal else pips, normal)
    return dice if dice.most_body > 0 else None


def weapon_from(attack: Ability, dice: Dice, guesses: Guesses, *, natural: bool) -> Weapon:
    name, lowered, group = attack.name, attack.name.casefold(), NO_GROUP
    if not natural:
        group = next(
            (group for group, words in GROUP_WORDS.items() if re.search(words, lowered)), NO_GROUP
        )
        question = "the file does not give its group"
        group = guesses.pick(f"{attack.key} group", name, question, group, (NO_GROUP, *GROUPS))
    if dice.normal and (attack.adder("PLUSONEPIP") or attack.adder("MINUSONEPIP")):
        guesses.pick(
            f"{attack.key} dice", name, "normal dice have no +1 or −1 here", str(dice), (str(dice),)
        )
    least, stun = attack.modifier("STRMINIMUM"), 0
    for kind, sign in (("INCREASEDSTUNMULTIPLIER", 1), ("DECREASEDSTUNMULTIPLIER", -1)):
        if (modifier := attack.modifier(kind)) is not None:
            stun += sign * max(1, int(number(modifier, "LEVELS")))
    fixed = least is not None and any(one.get("XMLID") == "CANNOTADD" for one in least)
    weapon = make_weapon(name, dice)
    return replace(
        weapon,
        str_min=0 if natural else _str_minimum(attack, guesses),
        group="" if group == NO_GROUP else group,
        stun_mod=stun,
        ranged=attack.id == "RKA",
        adds_str=not (fixed or attack.has("NOSTRBONUS", "CANNOTADD")),
        natural=natural,
        unbreakable=natural,
        price=0 if natural else weapon_price(weapon),
    )


def _str_minimum(attack: Ability, guesses: Guesses) -> int:
    stated = ""
    for modifier in attack.modifiers:
        option, alias, comments = (
            modifier.get(name, "")[:200] for name in ("OPTION_ALIAS", "ALIAS", "COMMENTS")
        )
        if modifier.get("XMLID") == "STRMINIMUM":
            stated = stated or f"{option} {alias} {comments} {modifier.get('OPTIONID', '')}"
        elif custom := re.search(
            r"(?i)\bstr(?:ength)?\.? ?min(.*)", f"{alias} {option} {comments}"
        ):
            stated = stated or custom[1]
    read = partial(read_number, label="The STR minimum")
    ask = partial(guesses.ask, f"{attack.key} STR", attack.name, read=read)
    if not (found := re.search(r"(\d{1,4})(?: ?(?:[-–]|to) ?(\d{1,4}))?", stated)):
        return 0 if attack.id == "RKA" else ask("the file gives no STR minimum", "0")
    if found[2]:
        middle = (int(found[1]) + int(found[2])) // 2
        return ask(f"its STR minimum is given as the band {found[0]}", str(middle))
    return int(found[1])


def dcv_of(ability: Ability) -> int:
    """What it adds to DCV: the characteristic in 6th edition, combat levels in 5th."""
    element = ability.element
    words = " ".join(element.get(name, "") for name in ("OPTIONID", "OPTION_ALIAS", "NAME")).upper()
    defensive = ability.id == "DCV" or (
        ability.id in ("COMBAT_LEVELS", "SKILL_LEVELS") and "DCV" in words
    )
    return max(0, ability.levels) if defensive else 0


def shield_in(ability: Ability) -> Ability | None:
    """The whole of the shield that this DCV belongs to, if it is one."""
    if (
        not dcv_of(ability)
        or ability.magic
        or not (ability.equipment or ability.has("FOCUS", "MASS", "REALARMOR"))
    ):
        return None
    thing = [one for one in ability.lineage() if one.element.tag != "LIST"][-1]
    for one in (ability.whole, thing):
        if re.search(
            "(?i)shield|buckler|targe|pavise",
            one.element.get("NAME", "") + one.element.get("ALIAS", ""),
        ):
            return thing if len(thing.members) <= 4 else one
    bash = any(one.id == "HANDTOHANDATTACK" for one in thing.members)
    return thing if bash and len(thing.members) == 2 and thing.element.tag == "MULTIPOWER" else None


def shield_from(ability: Ability, thing: Ability, guesses: Guesses) -> Weapon:
    shield = shield_of(thing.name, dcv_of(ability))
    ask = partial(guesses.ask, subject=thing.name)
    defense = ask(
        f"{ability.key} DEF",
        question="the file gives a shield no DEF",
        guess=str(shield.defense),
        read=partial(read_number, label="DEF"),
    )
    body = ask(
        f"{ability.key} BODY",
        question="the file gives a shield no BODY",
        guess=str(shield.durability.body),
        read=partial(read_number, label="BODY", least=1),
    )
    return replace(shield, defense=defense, durability=replace(shield.durability, body=body))


def familiarities_in(skill: Element) -> Iterator[str]:
    """A heading is listed whether or not it was bought; only what is selected counts."""
    for adder in skill.iter("ADDER"):
        if yes(adder, "SELECTED", adder.find("ADDER") is None):
            alias = as_name(adder.get("ALIAS", "").casefold())
            if name := FAMILIARITIES.get(adder.get("XMLID", ""), alias):
                yield name
