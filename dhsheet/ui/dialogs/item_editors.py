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
from dhsheet.rules.swing import GROUPS, is_shot
from dhsheet.rules.weapons import Weapon, make_weapon
from dhsheet.services.session import Session
from dhsheet.ui.dialogs.armor_editor import ArmorDialog
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.items import ItemDialog, typed_mass
from dhsheet.ui.widgets.buttons import chip
from dhsheet.ui.widgets.fields import captioned, choice, field_row, filled, labelled
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.ui.widgets.layout import row


class WeaponDialog(ItemDialog[Weapon]):
    def __init__(self, parent: QWidget, session: Session, old: Weapon, owner: str) -> None:
        super().__init__(parent, session, old, owner, (640, 330))
        derived = old.damage.most_body if old.damage else None
        self.damage = filled("Damage", str(old.damage or ""), "damage")
        self.damage.setPlaceholderText("1d6+1, 4d6N")
        self.defense = filled("DEF", old.defense if old.name and old.defense != derived else None)
        self.body = filled(
            "BODY", old.durability.body if old.name and old.durability.body != derived else None
        )
        self.str_min, self.stun_mod = (
            filled("STR minimum", old.str_min),
            filled("STUN modifier", old.stun_mod),
        )
        self.dcv, self.mass = (
            filled("DCV, as a shield", old.dcv),
            filled("Mass in kg", old.mass, "mass"),
        )
        self.group = choice(dict.fromkeys(["", *GROUPS, old.group]), old.group)
        self.flags = {
            name: chip(text, getattr(old, name))
            for name, text in (
                ("adds_str", "STR adds damage"),
                ("ranged", "Shot, like a bow"),
                ("unbreakable", "Unbreakable"),
                ("natural", "Part of the body"),
            )
        }
        self.group.currentTextChanged.connect(self._follow_group)
        self.fields(
            row((labelled(self.name), 2), (captioned("Group", self.group), 1)),
            field_row(self.damage, self.str_min, self.defense, self.body),
            field_row(self.stun_mod, self.dcv, self.mass, self.price),
            row(*self.flags.values(), None),
            paragraph(
                "Grey values come from the dice. For a shield, leave the damage blank.", "note"
            ),
            None,
        )

    def _follow_group(self, group: str) -> None:
        self.flags["ranged"].setChecked(is_shot(group))

    def item(self) -> Weapon:
        dice, dcv = (
            read_dice(self.damage.text()) if self.damage.text().strip() else None,
            self.dcv.maybe() or 0,
        )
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
        return replace(
            self.old,
            damage=dice,
            defense=made.defense,
            durability=replace(self.old.durability, body=made.durability.body),
            str_min=self.str_min.maybe() or 0,
            stun_mod=self.stun_mod.maybe(-MOST) or 0,
            dcv=dcv,
            mass=typed_mass(self.mass, self.old.mass) or 0.0,
            group=self.group.currentText(),
            price=weapon_price(made),
            **{name: flag.isChecked() for name, flag in self.flags.items()},
        )


class GearDialog(ItemDialog[Gear]):
    def __init__(self, parent: QWidget, session: Session, old: Gear, owner: str) -> None:
        super().__init__(parent, session, old, owner, (640, 180))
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
