"""Whatever has no field here, as text for the sheet."""

from xml.etree.ElementTree import Element

from dhsheet.exchange.hdc.abilities import POUND, Ability, number, yes
from dhsheet.exchange.hdc.arms import ATTACKS, dice_of
from dhsheet.rules.characters import PRIMARY, Character
from dhsheet.rules.names import MOST_COINS
from dhsheet.rules.numbers import half_up, signed

STORIES = {
    "BACKGROUND": "Background",
    "PERSONALITY": "Personality",
    "QUOTE": "Quote",
    "TACTICS": "Tactics",
    "APPEARANCE": "Appearance",
    **{f"NOTES{number}": "" for number in range(1, 6)},
}
FACTS = {
    "ALTERNATE_IDENTITIES": "Also known as",
    "PLAYER_NAME": "Player",
    "HAIR_COLOR": "Hair",
    "EYE_COLOR": "Eyes",
}
MEASURES = {"HEIGHT": ("Height", 2.54, "cm"), "WEIGHT": ("Weight", POUND, "kg")}
ROLLED_AT_11 = ("KNOWLEDGE_SKILL", "PROFESSIONAL_SKILL", "SCIENCE_SKILL")


def described(ability: Ability, character: Character) -> str:
    element = ability.element
    get = element.get
    what = ": ".join(dict.fromkeys(filter(None, (get("ALIAS"), get("INPUT")))))
    words = [f"{get('NAME')} ({what})" if get("NAME") and what else get("NAME") or what]
    words += [get("OPTION_ALIAS", ""), _amount(ability, character), get("EFFECT", "")]
    extras = [_extra(one) for one in element if one.tag in ("ADDER", "MODIFIER")]
    text = " ".join(filter(None, words)) + "".join(f", {extra}" for extra in extras if extra)
    notes = (element.findtext("NOTES") or "").strip()
    return " ".join((f"{text}. {notes}" if notes else text).split())


def _amount(ability: Ability, character: Character) -> str:
    element, levels = ability.element, ability.levels
    if ability.id in ATTACKS:
        return str(dice_of(ability) or "")
    if element.get("PDLEVELS") is not None:
        return f"{element.get('PDLEVELS')} PD/{element.get('EDLEVELS', '0')} ED"
    if element.tag == "SKILL" and not yes(element, "LEVELSONLY"):
        if yes(element, "FAMILIARITY") or yes(element, "PROFICIENCY"):
            return "8−" if yes(element, "FAMILIARITY") else "10−"
        if (base := element.get("CHARACTERISTIC", "")) in PRIMARY:
            return f"{9 + half_up(character[base] / 5) + levels}−"
        if ability.id in ROLLED_AT_11:
            return f"{11 + levels}−"
    if element.tag == "MANEUVER":
        return f"OCV {element.get('OCV', '0')}, DCV {element.get('DCV', '0')}"
    if not levels:
        return ""
    return f"level {levels}" if element.tag == "POWER" else signed(levels)


def _extra(element: Element) -> str:
    if element.get("SELECTED") == "NO":
        return ", ".join(filter(None, map(_extra, element.findall("ADDER"))))
    alias, option = element.get("ALIAS", ""), element.get("OPTION_ALIAS", "").lstrip("(")
    details = (option, element.get("INPUT"), element.get("COMMENTS"))
    return " ".join([alias, *(detail for detail in details if detail and detail != alias)]).strip()


def campaign_use(info: Element) -> str:
    """The GM's plans for the character, which are not for its player."""
    text = info.findtext("CAMPAIGN_USE", "").strip()
    return f"Campaign use: {text}" if text else ""


def story(info: Element) -> list[str]:
    facts = [
        f"{label}: {text}" for name, label in FACTS.items() if (text := info.get(name, "").strip())
    ]
    for name, (label, factor, unit) in MEASURES.items():
        if value := number(info, name, MOST_COINS):
            facts.append(f"{label}: {value * factor:,.0f} {unit}")
    texts = ((label, info.findtext(name, "").strip()) for name, label in STORIES.items())
    return [
        ". ".join(facts),
        *(f"{label}: {text}" if label else text for label, text in texts if text),
    ]
