"""Making and editing weapons and other gear, and opening the right editor for an item."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.catalogue import weapon_price
from dhsheet.rules.armor import Armor
from dhsheet.rules.dice import read_dice
from dhsheet.rules.items import Gear, Part
from dhsheet.rules.load import AnyItem
from dhsheet.rules.numbers import MOST
from dhsheet.rules.refusal import Refused
from dhsheet.rules.repair import keeping_ruin
from dhsheet.rules.swing import GROUPS, is_shot
from dhsheet.rules.weapons import Weapon, as_intangible, make_weapon
from dhsheet.services.session import Session
from dhsheet.ui.dialogs.armor_editor import ArmorDialog
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.items import ItemDialog, typed_mass
from dhsheet.ui.widgets.buttons import ChoiceChips, chip
from dhsheet.ui.widgets.fields import captioned, choice, field_row, filled, labelled
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.ui.widgets.layout import column, holding, row

HELD, NATURAL, INTANGIBLE = "Weapon or shield", "Part of the body", "Spell or breath"
OBJECT_FLAGS = {
    "adds_str": "STR adds damage",
    "ranged": "Shot, like a bow",
    "unbreakable": "Unbreakable",
}
ATTACK_FLAGS = {"energy": "Energy", "piercing": "Piercing", "area": "Area", "corrodes": "Corrodes"}
TIPS = {
    "energy": "It meets ED in place of PD.",
    "piercing": "It halves the defenses that it meets.",
    "area": "It strikes everyone in an area, at no one location.",
    "corrodes": "It harms gear, and not the wearer.",
}


class WeaponDialog(ItemDialog[Weapon]):
    """Also for an attack that is no object, which hides the fields that only an object has."""

    def __init__(self, parent: QWidget, session: Session, old: Weapon, owner: str) -> None:
        super().__init__(parent, session, old, owner, (640, 440))
        kind = INTANGIBLE if old.intangible else NATURAL if old.natural else HELD
        self.kind = ChoiceChips((HELD, NATURAL, INTANGIBLE), kind, self._follow_kind)
        self.damage = filled("Damage", str(old.damage or ""), "damage")
        self.damage.setPlaceholderText("1d6+1, 4d6N")
        self.stun_mod = filled("STUN modifier", old.stun_mod)
        self.ocv, self.end = filled("OCV modifier", old.ocv), filled("Own END cost", old.end)
        self.charges = filled("Charges", old.charges)
        self.charges.setPlaceholderText("no limit")
        self.group = choice(dict.fromkeys(["", *GROUPS, old.group]), old.group)
        self.group.currentTextChanged.connect(self._follow_group)

        # What is no object has none of these, and starts as a plain weapon if it becomes one.
        solid = Weapon(name="", defense=0, durability=Part(body=1)) if old.intangible else old
        self.defense = filled("DEF", _set_by_hand(solid, solid.defense))
        self.body = filled("BODY", _set_by_hand(solid, solid.durability.body))
        self.str_min = filled("STR minimum", solid.str_min)
        self.dcv = filled("DCV, as a shield", solid.dcv)
        self.mass = filled("Mass in kg", solid.mass, "mass")
        self.flags = {name: chip(text, getattr(solid, name)) for name, text in OBJECT_FLAGS.items()}
        for name, text in ATTACK_FLAGS.items():
            self.flags[name] = chip(text, getattr(old, name))
            self.flags[name].setToolTip(TIPS[name])
        advice = "Grey values come from the dice. For a shield, leave the damage blank."
        self._object_part = holding(
            column(
                field_row(self.str_min, self.defense, self.body),
                field_row(self.dcv, self.mass, self.price),
                row(*(self.flags[name] for name in OBJECT_FLAGS), None),
                paragraph(advice, "note"),
                gap=10,
            )
        )
        self._object_part.setHidden(old.intangible)
        self.fields(
            self.kind,
            row((labelled(self.name), 2), (captioned("Group", self.group), 1)),
            field_row(self.damage, self.stun_mod, self.ocv, self.end, self.charges),
            row(*(self.flags[name] for name in ATTACK_FLAGS), None),
            self._object_part,
            None,
        )

    def _follow_group(self, group: str) -> None:
        self.flags["ranged"].setChecked(is_shot(group))

    def _follow_kind(self) -> None:
        self._object_part.setHidden(self.kind.value == INTANGIBLE)
        self.refresh_quietly()

    def item(self) -> Weapon:
        attack = replace(
            self.old,
            damage=read_dice(self.damage.text()) if self.damage.text().strip() else None,
            stun_mod=self.stun_mod.maybe(-MOST) or 0,
            ocv=self.ocv.maybe(-MOST) or 0,
            end=self.end.maybe() or 0,
            charges=self.charges.maybe(1),
            group=self.group.currentText(),
            **{name: self.flags[name].isChecked() for name in ATTACK_FLAGS},
        )
        if self.kind.value != INTANGIBLE:
            return self._as_object(attack)
        if not attack.damage:
            raise Refused("Type its damage.", "damage")
        return as_intangible(attack)

    def _as_object(self, attack: Weapon) -> Weapon:
        dice, dcv = attack.damage, self.dcv.maybe() or 0
        for field in (self.defense, self.body):
            field.setPlaceholderText(str(dice.most_body) if dice else "")
        if dice:
            made = make_weapon("", dice, defense=self.defense.maybe(), body=self.body.maybe(1))
        elif dcv or self.old.name:
            made = Weapon(
                name="", defense=self.defense.number(), durability=Part(body=self.body.number(1))
            )
        else:
            raise Refused("Type its damage or, for a shield, its DCV.", "damage")
        durability = replace(attack.durability, body=made.durability.body)
        return replace(
            attack,
            defense=made.defense,
            durability=keeping_ruin(attack.durability, durability),
            str_min=self.str_min.maybe() or 0,
            dcv=dcv,
            mass=typed_mass(self.mass, self.old.mass) or 0.0,
            price=weapon_price(made),
            natural=self.kind.value == NATURAL,
            intangible=False,
            **{name: self.flags[name].isChecked() for name in OBJECT_FLAGS},
        )


def _set_by_hand(weapon: Weapon, value: int) -> int | None:
    """Nothing for a new weapon, or where the value is what the dice give."""
    from_dice = weapon.damage.most_body if weapon.damage else None
    return value if weapon.name and value != from_dice else None


class GearDialog(ItemDialog[Gear]):
    def __init__(self, parent: QWidget, session: Session, old: Gear, owner: str) -> None:
        super().__init__(parent, session, old, owner, (640, 250))
        self.quantity = filled("How many", old.quantity)
        self.mass = filled("Mass of one, in kg", old.mass, "mass")
        self.fields(labelled(self.name), field_row(self.quantity, self.mass, self.price), None)

    def item(self) -> Gear:
        mass = typed_mass(self.mass, self.old.mass) or 0.0
        return replace(self.old, quantity=self.quantity.number(), mass=mass, price=0)


def item_editor(parent: QWidget, session: Session, item: AnyItem, owner: str) -> Dialog:
    if isinstance(item, Armor):
        return ArmorDialog(parent, session, item, owner)
    if isinstance(item, Weapon):
        return WeaponDialog(parent, session, item, owner)
    return GearDialog(parent, session, item, owner)
