"""A Hero Designer character as a dossier: each ability goes to a field, an item or the text."""

from collections.abc import Mapping
from functools import partial
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from dhsheet.campaign.catalogue import made_of, substance_in
from dhsheet.campaign.records import Dossier, Notes
from dhsheet.exchange.guesses import Guess, Guesses
from dhsheet.exchange.hdc import arms, characteristics, prose
from dhsheet.exchange.hdc.abilities import Ability, abilities_in, number
from dhsheet.exchange.hdc.coverage import coverage_of, stated_coverage
from dhsheet.exchange.images import UnreadableImage, decode_portrait
from dhsheet.exchange.reading import as_name, as_prose
from dhsheet.rules.armor_chart import make_armor
from dhsheet.rules.characters import FIGURED, PRIMARY, Character, Side
from dhsheet.rules.items import Gear
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import BodyPlan
from dhsheet.rules.numbers import read_number, within
from dhsheet.rules.refusal import Refused
from dhsheet.rules.swing import BASE_FAMILIARITY
from dhsheet.rules.weapons import Weapon

WORN, OWN, TEXT = "armor that wears", "own resistant DEF", "text only"
WEAPON, NATURAL = "a weapon that breaks", "a natural weapon"
LUCK_PER_LEVEL = 3
MOST_COPIES = 12
MOST_ITEMS = 1_000
HEADINGS = {
    "PERKS": "Perks",
    "TALENTS": "Talents",
    "MARTIALARTS": "Martial arts",
    "DISADVANTAGES": "Complications",
    "EQUIPMENT": "Equipment",
}


def read_hdc(
    root: Element, file_name: str, plan: BodyPlan, answers: Mapping[str, str]
) -> tuple[Dossier, list[Guess]]:
    reader = _Reader(root, plan, Guesses(answers))
    return reader.dossier(file_name).with_new_ids(), reader.guesses.made


class _Reader:
    def __init__(self, root: Element, plan: BodyPlan, guesses: Guesses) -> None:
        self.root, self.plan, self.guesses = root, plan, guesses
        self.own = characteristics.own_characteristics(root)
        self.abilities = abilities_in(root)
        self.items: list[AnyItem] = []
        # Points of the character's own defenses, by field.
        self.defenses = dict.fromkeys(
            ("resistant_def", "resistant_def_energy", "resistant_pd", "resistant_ed"), 0
        )
        self.boosts: list[Ability] = []
        self.familiarities: dict[str, int] = {}
        self.combat_levels = 0
        self._made_into_items: set[Ability] = set()
        self._weighed: set[Ability] = set()
        self._shields: set[Ability] = set()

    def dossier(self, file_name: str) -> Dossier:
        for ability in self.abilities:
            if (thing := arms.shield_in(ability)) and thing not in self._shields:
                self._shields.add(thing)
                self._add(ability, arms.shield_from(ability, thing, self.guesses))
        for ability in self.abilities:
            if self._shields.isdisjoint(ability.lineage()):
                self._take(ability)
        self._take_other_equipment()
        self.items.sort(key=lambda item: isinstance(item, Weapon) and item.damage is None)

        fields = characteristics.totals(self.own, self.boosts)
        for name, points in self.defenses.items():
            fields[name] = within(fields.get(name, 0) + points, "Resistant defense")
        if fields["resistant_def_energy"] == fields["resistant_def"]:
            fields["resistant_def_energy"] = None
        if self.combat_levels:
            question = "combat levels count here for every attack and push"
            read = partial(read_number, label="Combat levels")
            fields["combat_levels"] = self.guesses.ask(
                "levels", "Combat levels", question, str(self.combat_levels), read
            )
        info = self.root.find("CHARACTER_INFO")
        info = Element("") if info is None else info
        names = map(as_name, (info.get("CHARACTER_NAME", ""), file_name, "Unnamed"))
        character = Character(
            "", next(filter(None, names)), Side.FOE, familiarities=self.familiarities, **fields
        )
        return Dossier(character, tuple(self.items), self._notes(character, info), self._portrait())

    def _take(self, ability: Ability) -> None:
        element = ability.element
        if ability.id == "WEAPON_FAMILIARITY":
            self.familiarities |= dict.fromkeys(arms.familiarities_in(element), BASE_FAMILIARITY)
        elif element.tag == "POWER" and ability.id in arms.ATTACKS:
            self._take_attack(ability)
        elif element.tag == "POWER" and ability.id in ("ARMOR", "FORCEFIELD"):
            self._take_defense(ability)
        elif not ability.counts:
            return
        elif element.tag in PRIMARY + FIGURED:
            self.boosts.append(ability)
        elif ability.id == "COMBAT_LUCK":
            for name in ("resistant_def", "resistant_def_energy"):
                self.defenses[name] += LUCK_PER_LEVEL * max(1, ability.levels)
        elif ability.id == "DAMAGERESISTANCE":
            for name in ("PD", "ED"):
                self.defenses[f"resistant_{name.lower()}"] += _points(element, name)
        elif (
            ability.id == "COMBAT_LEVELS"
            and ability.section == "SKILLS"
            and element.get("OPTIONID") in ("ALL", "HTH")
        ):
            self.combat_levels += max(0, ability.levels)

    def _take_attack(self, attack: Ability) -> None:
        # A second attack in one compound power, such as a sword's flame, is not a second weapon.
        if attack.whole in self._made_into_items or (dice := arms.dice_of(attack)) is None:
            return
        ask = partial(self.guesses.pick, f"{attack.key} kind", attack.name)
        kind = TEXT
        if (
            attack.equipment
            or attack.has("REALWEAPON")
            or (attack.has("FOCUS") and not attack.magic)
        ):
            kind = WEAPON
        elif attack.has("FOCUS"):
            kind = ask("it has a focus, but is cast like a spell", TEXT, (TEXT, WEAPON))
        elif attack.id != "RKA" and not attack.magic:
            kind = ask("it needs no weapon: it may be claws, or a spell", TEXT, (TEXT, NATURAL))
        if kind != TEXT:
            self._add(attack, arms.weapon_from(attack, dice, self.guesses, natural=kind == NATURAL))

    def _take_defense(self, power: Ability) -> None:
        defense, energy = (_points(power.element, name) for name in ("PD", "ED"))
        kind = self._kind_of_defense(power)
        if kind == OWN:
            self.defenses["resistant_def"] += defense
            self.defenses["resistant_def_energy"] += energy
        elif kind == WORN and (defense or energy):
            if energy != defense:
                question = (
                    f"armor has one DEF here, and the file gives {defense} PD and {energy} ED"
                )
                read = partial(read_number, label="DEF")
                defense = self.guesses.ask(
                    f"{power.key} DEF", power.name, question, str(defense), read
                )
            covered = coverage_of(power, self.plan, self.guesses)
            piece = make_armor(
                power.name, defense, self.plan, covered, mass=self._mass(power) or None
            )
            self._add(power, made_of(substance_in(power.name), piece, self.plan))

    def _kind_of_defense(self, power: Ability) -> str:
        try:
            placed = stated_coverage(power, self.plan) is not None
        except Refused:
            placed = True
        if power.has("REALARMOR", "MASS") or (placed and not power.magic):
            return WORN
        ask = partial(self.guesses.pick, f"{power.key} kind", power.name, choices=(WORN, OWN, TEXT))
        field = power.id == "FORCEFIELD" and not characteristics.is_sixth(self.own)
        if power.magic or field or power.has("COSTSEND"):
            return ask(
                "it looks like a spell, which may not always be up", OWN if power.counts else TEXT
            )
        if power.equipment or power.has("FOCUS"):
            return ask("it is a thing that protects, but is not marked as real armor", WORN)
        if power.has("ACTIVATIONROLL", "REQUIRESASKILLROLL") or not power.counts:
            return ask("it does not always protect", OWN if power.counts else TEXT)
        return OWN

    def _mass(self, ability: Ability) -> float:
        """Its own or its container's, which only the first item in that container gets."""
        for one in ability.lineage():
            if one.mass and one not in self._weighed and one.element.tag != "LIST":
                self._weighed.add(one)
                return one.mass
        return 0.0

    def _add(self, ability: Ability, item: AnyItem) -> None:
        if isinstance(item, Weapon):
            item = replace(item, mass=self._mass(ability))
        self._made_into_items.update((ability, ability.whole))
        copies = max(1, ability.quantity) if ability.equipment else 1
        # Of several alike, one is in use. A bundle, such as of arrows, is one item and its spares.
        self.items.append(item := replace(item, ready=ability.carried, carried=ability.carried))
        if copies > MOST_COPIES:
            self.items.append(
                Gear(
                    name=as_name(f"Spare {item.name}"),
                    mass=item.mass,
                    quantity=copies - 1,
                    carried=item.carried,
                )
            )
        else:
            self.items += [replace(item, ready=False)] * (copies - 1)
        if len(self.items) > MOST_ITEMS:
            raise Refused(f"It has more than {MOST_ITEMS:,} weapons and pieces of armor.")

    def _take_other_equipment(self) -> None:
        used = {one for ability in self._made_into_items for one in ability.lineage()}
        for ability in self.abilities:
            if not ability.equipment or ability.element.tag == "LIST" or ability in self._weighed:
                continue
            alone = ability.parent is None or ability.parent.element.tag == "LIST"
            if ability.mass or (alone and ability not in used):
                self.items.append(
                    Gear(
                        name=ability.name,
                        mass=ability.mass,
                        quantity=ability.quantity,
                        carried=ability.carried,
                    )
                )

    def _notes(self, character: Character, info: Element) -> Notes:
        lines: dict[str, list[str]] = {}
        for ability in self.abilities:
            if text := prose.described(ability, character):
                line = text if ability.carried else f"{text} (not carried)"
                lines.setdefault(ability.section, []).append(line)
        parts = [*prose.story(info), characteristics.others(self.own)]
        parts += [
            "\n".join([f"{heading}:", *lines[name]])
            for name, heading in HEADINGS.items()
            if name in lines
        ]
        return Notes(
            skills=as_prose("; ".join(lines.get("SKILLS", ()))),
            spells=as_prose("\n".join(lines.get("POWERS", ()))),
            notes=as_prose("\n\n".join(filter(None, parts))),
            gm_notes=as_prose(prose.campaign_use(info)),
        )

    def _portrait(self) -> bytes:
        try:
            return decode_portrait(self.root.findtext("IMAGE") or "")
        except UnreadableImage as why:
            self.guesses.pick(
                "portrait", "Portrait", str(why).rstrip("."), "left out", ("left out",)
            )
            return b""


def _points(element: Element, name: str) -> int:
    return max(0, int(number(element, f"{name}LEVELS")))
