"""Abilities as bought: each with its containers and the modifiers that it inherits."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from dhsheet.exchange.reading import as_name
from dhsheet.rules.numbers import MOST, MOST_KG
from dhsheet.rules.refusal import Refused, quoted

POUND = 0.45359237
FRAMEWORKS = ("LIST", "MULTIPOWER", "VPP", "ELEMENTAL_CONTROL")
PARTS_OF_ONE = ("NOTES", "ADDER", "MODIFIER")
MOST_ABILITIES = 5_000
MOST_MODIFIERS = 200
MOST_NESTING = 20
MAGIC = frozenset(("GESTURES", "INCANTATIONS", "SPELL"))


def number(element: Element, name: str, most: float = MOST) -> float:
    text = element.get(name) or "0"
    try:
        value = float(text)
    except ValueError:
        raise Refused(f"{name} of {_called(element)} is not a number: {quoted(text)}.") from None
    if not abs(value) <= most:
        raise Refused(f"{name} of {_called(element)} is {quoted(text)}; the limit is {most:,}.")
    return value


def yes(element: Element, name: str, default: bool = False) -> bool:
    text = element.get(name)
    return text[:1] in "Yy" if text else default


def _called(element: Element) -> str:
    return quoted(element.get("NAME") or element.get("ALIAS") or element.tag)


class Ability:
    """`parent` is its compound power or its framework. `key` is its place in the file."""

    __slots__ = ("element", "id", "key", "members", "modifiers", "parent", "section")

    def __init__(self, element: Element, section: str, key: str, parent: "Ability | None") -> None:
        self.element, self.section, self.key, self.parent = element, section, key, parent
        self.id = element.get("XMLID") or element.tag
        self.members: list[Ability] = []
        self.modifiers: list[Element] = element.findall("MODIFIER")
        if parent:
            parent.members.append(self)
            self.modifiers += parent.modifiers
        if len(self.modifiers) > MOST_MODIFIERS or len(list(self.lineage())) > MOST_NESTING:
            raise Refused(f"{_called(element)} is nested too deeply, or has too many modifiers.")

    def lineage(self) -> Iterator["Ability"]:
        ability: Ability | None = self
        while ability:
            yield ability
            ability = ability.parent

    @property
    def whole(self) -> "Ability":
        """The compound power that it is a part of, or else itself."""
        return self.parent if self.parent and self.parent.id == "COMPOUNDPOWER" else self

    @property
    def levels(self) -> int:
        return int(number(self.element, "LEVELS"))

    @property
    def name(self) -> str:
        things = [self.whole, *(one for one in self.lineage() if one.element.tag != "LIST")]
        names = [one.element.get("NAME", "") for one in things] + [
            self.element.get("ALIAS", ""),
            self.id,
        ]
        return next(filter(None, map(as_name, names)), "Unnamed")

    @property
    def equipment(self) -> bool:
        return self.section == "EQUIPMENT"

    @property
    def carried(self) -> bool:
        owned = (one for one in self.lineage() if one.element.tag != "LIST" and one is one.whole)
        return not self.equipment or (
            self.quantity > 0 and all(yes(one.element, "CARRIED", True) for one in owned)
        )

    @property
    def counts(self) -> bool:
        """Whether Hero Designer adds it to the character's totals."""
        return self.carried and yes(self.element, "AFFECTS_TOTAL", True)

    @property
    def quantity(self) -> int:
        element = self.whole.element
        return max(0, int(number(element, "QUANTITY"))) if element.get("QUANTITY") else 1

    @property
    def mass(self) -> float:
        """In kilograms, for one; 0 where it is not stated."""
        return float(f"{max(0, number(self.element, 'WEIGHT', MOST_KG)) * POUND:.4g}")

    @property
    def magic(self) -> bool:
        return not self.equipment and any(one.get("XMLID") in MAGIC for one in self.modifiers)

    def modifier(self, *ids: str) -> Element | None:
        return next((one for one in self.modifiers if one.get("XMLID") in ids), None)

    def has(self, *ids: str) -> bool:
        return self.modifier(*ids) is not None

    def adder(self, wanted: str) -> bool:
        return any(one.get("XMLID") == wanted for one in self.element.findall("ADDER"))


def abilities_in(root: Element) -> list[Ability]:
    """Only the root's own sections: an embedded template can hold another character."""
    found: list[Ability] = []

    def add(element: Element, section: str, parent: Ability | None) -> Ability:
        if len(found) >= MOST_ABILITIES:
            raise Refused(f"It has more than {MOST_ABILITIES:,} abilities.")
        found.append(ability := Ability(element, section, str(len(found)), parent))
        if ability.id == "COMPOUNDPOWER":
            for part in element:
                if part.tag not in PARTS_OF_ONE:
                    add(part, section, ability)
        return ability

    for section in (
        "SKILLS",
        "PERKS",
        "TALENTS",
        "MARTIALARTS",
        "POWERS",
        "DISADVANTAGES",
        "EQUIPMENT",
    ):
        elements = [element for holder in root.findall(section) for element in holder]
        frameworks: dict[str | None, Ability] = {}
        # A member may stand before its framework.
        waiting = {
            one.get("ID"): one for one in elements if one.tag in FRAMEWORKS and one.get("ID")
        }
        done: set[int] = set()
        for element in elements:
            above = element.get("PARENTID")
            for one in (None if above in frameworks else waiting.get(above), element):
                if one is not None and id(one) not in done:
                    done.add(id(one))
                    ability = add(one, section, frameworks.get(one.get("PARENTID") or ""))
                    if one.get("ID") and (one.tag in FRAMEWORKS or one.get("ID") not in waiting):
                        frameworks[one.get("ID")] = ability
    return found
