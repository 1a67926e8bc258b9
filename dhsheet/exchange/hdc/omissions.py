"""What the import did not apply: all that nobody used, less what is known to be harmless."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from dhsheet.exchange.guesses import Omission
from dhsheet.exchange.hdc.abilities import Ability, id_of
from dhsheet.exchange.hdc.martial import name_of
from dhsheet.exchange.hdc.prose import EXTRA_KILLING_DICE, Printer
from dhsheet.exchange.hdc.vocabulary import vocabulary
from dhsheet.rules.names import one_line

LONGEST_DETAIL = 90
CLASSES_PER_KILLING_DIE = 3
_OF_THE_RULES = re.compile(r"\dd6|\b(OCV|DCV|DCs?|DEF|r?PD|r?ED|STR|DEX|CON|SPD|BODY|STUN|END)\b")


def omissions_of(abilities: Iterable[Ability], printer: Printer) -> list[Omission]:
    """One for each name, so that a weapon and its parts share a line."""
    details: dict[str, dict[str, None]] = {}
    for ability in abilities:
        if ability.applied or printer.roll(ability) is not None:
            found = [*_unused_parts(ability, printer), *ability.remarks]
        elif _is_harmless(ability, printer):
            continue
        else:
            found = [_whole(ability, printer)]
        if found:
            details.setdefault(_subject(ability), {}).update(dict.fromkeys(found))
    return [
        Omission(subject, "; ".join(filter(None, map(one_line, found))))
        for subject, found in details.items()
    ]


def _is_harmless(ability: Ability, printer: Printer) -> bool:
    known = vocabulary()
    if ability.id in known.harmless_abilities or ability.section in known.harmless_sections:
        return True
    # Plain gear, such as a rope, is a custom power that says nothing of the rules.
    if ability.equipment and ability.id == "CUSTOMPOWER":
        return not _OF_THE_RULES.search(printer.line(ability))
    # Its members answer for it.
    return ability.is_container


def _subject(ability: Ability) -> str:
    return name_of(ability) if ability.element.tag == "MANEUVER" else ability.name


def _whole(ability: Ability, printer: Printer) -> str:
    what = printer.what(ability).removeprefix(_subject(ability)).lstrip(": ")
    if what.startswith("(") and what.endswith(")") and what.count("(") == 1:
        what = what[1:-1]
    why = list(ability.remarks)
    why += [
        printer.part(one)
        for kind, one in ability.by_id.items()
        if kind in vocabulary().other_damage
    ]
    if ability.id in EXTRA_KILLING_DICE:
        why.append(f"add {CLASSES_PER_KILLING_DIE * max(1, ability.levels)} DC when it counts")
    return ", ".join(filter(None, [_cut(what), *map(_cut, why)]))


def _unused_parts(ability: Ability, printer: Printer) -> Iterator[str]:
    harmless, used = vocabulary().harmless_parts, ability.applied_parts

    def unused(parts: Iterable[Element]) -> Iterator[str]:
        for part in parts:
            if part.tag == "NOTES":
                continue
            kind = id_of(part)
            if kind in harmless or kind in used or part in used or part.get("SELECTED") == "NO":
                if len(part):
                    yield from unused(part)
            else:
                yield _cut(printer.part(part) or kind.title())

    # A skill's adders only say what it covers, such as Survival's forests.
    adders = [] if ability.element.tag == "SKILL" else ability.element.findall("ADDER")
    return unused((*adders, *ability.modifiers))


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_DETAIL else f"{text[: LONGEST_DETAIL - 1].rstrip()}…"
