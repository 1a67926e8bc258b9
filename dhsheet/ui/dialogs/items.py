"""Making and editing armor, weapons and other gear."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from dhsheet.campaign.action import Action
from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.gear import Make
from dhsheet.campaign.actions.library import KeepItem
from dhsheet.campaign.catalogue import armor_price, substance_in, substances, weapon_price
from dhsheet.rules.armor import Armor, ArmorState
from dhsheet.rules.chart import make_armor
from dhsheet.rules.dice import read_dice
from dhsheet.rules.items import Gear, Part
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import read_coverage, write_coverage
from dhsheet.rules.names import MOST_COINS, clean_name
from dhsheet.rules.numbers import MOST, read_mass
from dhsheet.rules.refusal import Refused
from dhsheet.rules.repair import reshaped
from dhsheet.rules.steps import Tone
from dhsheet.rules.swing import GROUPS
from dhsheet.rules.weapons import Weapon, make_weapon
from dhsheet.ui.dialogs.base import Dialog, captioned, chip, choice, paragraph
from dhsheet.ui.figure_view import FigureView
from dhsheet.ui.widgets import Field, column, filled, labelled, row
from dhsheet.ui.widgets import Part as LayoutPart
from dhsheet.ui.window import Window

T = TypeVar("T", Armor, Weapon, Gear)


class ItemDialog(Dialog, Generic[T]):
    """An item with an id is edited in place. With no `owner`, the catalogue is what is edited."""

    def __init__(self, window: Window, old: T, owner: str, size: tuple[int, int]) -> None:
        title = f"Edit {old.name}" if old.name else f"Custom {type(old).__name__.lower()}"
        super().__init__(window, title + " in the catalogue" * (not owner), size, "Save")
        self.old: T = old
        self.owner, self._warned = owner, ""
        self.name = filled("Name", old.name, "name")
        self.price = filled("Price new", old.price if old.name else None)
        self.keep = chip("Keep in the catalogue too")

    def item(self) -> T:
        """From the fields, all but the name and the price. It also fills in the grey values."""
        raise NotImplementedError

    def fields(self, *parts: LayoutPart) -> None:
        self.arrange(*parts, extra=[self.keep] if self.owner else [])
        for field in self.findChildren(Field):
            field.textChanged.connect(self._follow)
        self.name.setFocus()

    def refresh(self) -> None:
        self.say("")
        if self.ok:
            self.ok.relabel("Save")
        self._warned = ""
        if (self.old.name or self.isVisible()) and (ruin := self._ruin(self._priced())):
            self.say(f"{ruin}.", "alarm")

    def confirm(self) -> bool:
        item = replace(self._priced(), name=clean_name(self.name.text()))
        if (ruin := self._ruin(item)) != self._warned and ruin and self.ok:
            self._warned = ruin
            self.say(f"{ruin}. Save again to accept that.", "alarm")
            self.ok.relabel("Save anyway")
            return False
        if item != self.old:
            item = replace(item, suggested=False)
        for action in self._actions(item):
            self.do(action)
        return True

    def _priced(self) -> T:
        item = self.item()
        self.price.setPlaceholderText(str(item.price))
        price = self.price.maybe(most=MOST_COINS)
        return item if price is None else replace(item, price=price)

    def _actions(self, item: T) -> Iterable[Action]:
        if self.old.id and item != self.old:
            yield Edit.between((self.old, item))
        elif self.owner and not self.old.id:
            yield Make.of(self.owner, (item,))
        if self.keep.isChecked() or not self.owner:
            yield KeepItem(item)

    def _ruin(self, item: T) -> str:
        if not self.old.id:
            return ""
        steps = self.session.campaign.preview(Edit.between((self.old, item))).steps
        return next((step.text for step in steps if step.tone == Tone.ALARM), "")


def _line(*fields: Field) -> QLayout:
    return row(*((labelled(field), 1) for field in fields))


def _mass(field: Field, shown: float | None = None) -> float | None:
    """`shown` is the value that the field started with, to more figures than it shows."""
    if not field.text().strip():
        return None
    return shown if shown is not None and field.text() == f"{shown:g}" else read_mass(field.text())


class ArmorDialog(ItemDialog[Armor]):
    def __init__(self, window: Window, old: Armor, owner: str) -> None:
        super().__init__(window, old, owner, (720, 560))
        self.plan = plan = self.world.plan(old.plan)
        covered = list(old.plates)
        mass = body = whole = None
        if covered:
            chart = make_armor("", old.defense, plan, covered)
            if any(chart.plates[at].mass != old.plates[at].mass for at in covered):
                mass = sum(plate.mass for plate in old.plates.values())
                chart = make_armor("", old.defense, plan, covered, mass=mass)
            if any(chart.plates[at].body != old.plates[at].body for at in covered):
                body = max(plate.body for plate in old.plates.values())
                chart = make_armor("", old.defense, plan, covered, mass=mass, body=body)
            whole = None if chart.body == old.body else old.body
        self.substance = choice(dict.fromkeys(["", *substances(), old.substance]), old.substance)
        plain = old.defense == substances().get(old.substance) or not covered
        self.defense = filled("DEF", None if plain else old.defense)
        self.coverage = filled("Locations", write_coverage(plan, covered), "locations")
        self.coverage.setPlaceholderText("Click the figure, or type 9-13")
        self.body, self.mass = (
            filled("BODY of each location", body),
            filled("Mass in kg", mass, "mass"),
        )
        self.whole = filled("BODY of the whole piece", whole)
        self._shape = self._typed_shape()
        self.figure = FigureView()
        self.figure.use(self.world.plan_files(plan.name).svg, plan.captions)
        self.figure.clicked.connect(self._toggle)
        self.substance.currentTextChanged.connect(self._follow)
        self._draw(covered)
        form = column(
            labelled(self.name),
            row((captioned("Substance", self.substance), 2), (labelled(self.defense), 1)),
            labelled(self.coverage),
            _line(self.body, self.whole),
            _line(self.mass, self.price),
            paragraph("Grey values come from the chart. Type over one to set it by hand.", 11),
            None,
            gap=10,
        )
        self.fields((row((form, 1), (self.figure, 1), gap=16), 1))

    def item(self) -> Armor:
        covered = (
            read_coverage(self.plan, self.coverage.text()) if self.coverage.text().strip() else ()
        )
        self._draw(covered)
        substance = self.substance.currentText() or substance_in(self.name.text())
        defense = substances().get(substance)
        self.defense.setPlaceholderText("" if defense is None else str(defense))
        if not covered:
            raise Refused("Click the locations that it covers.", "locations")
        if defense is None or self.defense.text().strip():
            defense = self.defense.number()
        made = make_armor(
            "", defense, self.plan, covered, mass=_mass(self.mass), body=self.body.maybe(1)
        )
        bodies = sorted({plate.body for plate in made.plates.values()})
        self.body.setPlaceholderText(f"{bodies[0]}" + f" to {bodies[-1]}" * bool(bodies[1:]))
        self.mass.setPlaceholderText(f"{made.mass:.2f}")
        self.whole.setPlaceholderText(str(made.body))
        # Unless their shape is edited, locations keep any values that were set one by one.
        plates = self.old.plates
        if self._typed_shape() != self._shape or defense != self.old.defense:
            plates = reshaped(plates, made.plates)
        piece = replace(self.old, defense=defense, substance=substance, plates=plates)
        return replace(
            piece, body=self.whole.maybe(1) or made.body, price=armor_price(piece, self.plan)
        )

    def _typed_shape(self) -> list[str]:
        return [field.text() for field in (self.coverage, self.body, self.mass)]

    def _draw(self, covered: Iterable[str]) -> None:
        self._covered = set(covered)
        ids = [at.id for at in self.plan.locations]
        self.figure.show_states(
            {at: ArmorState.INTACT if at in self._covered else ArmorState.BARE for at in ids}
        )

    def _toggle(self, at: str) -> None:
        self.coverage.setText(write_coverage(self.plan, self._covered ^ {at}))


class WeaponDialog(ItemDialog[Weapon]):
    def __init__(self, window: Window, old: Weapon, owner: str) -> None:
        super().__init__(window, old, owner, (560, 330))
        derived = old.damage.most_body if old.damage else None
        self.damage = filled("Damage", str(old.damage or ""), "damage")
        self.damage.setPlaceholderText("1d6+1, 4d6N")
        self.defense = filled("DEF", old.defense if old.name and old.defense != derived else None)
        self.body = filled(
            "BODY", old.fabric.body if old.name and old.fabric.body != derived else None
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
        self.fields(
            row((labelled(self.name), 2), (captioned("Group", self.group), 1)),
            _line(self.damage, self.str_min, self.defense, self.body),
            _line(self.stun_mod, self.dcv, self.mass, self.price),
            row(*self.flags.values(), None),
            paragraph("Grey values come from the dice. For a shield, leave the damage blank.", 11),
            None,
        )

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
                name="", defense=self.defense.number(), fabric=Part(body=self.body.number(1))
            )
        else:
            raise Refused("Type its damage or, for a shield, its DCV.", "damage")
        return replace(
            self.old,
            damage=dice,
            defense=made.defense,
            fabric=replace(self.old.fabric, body=made.fabric.body),
            str_min=self.str_min.maybe() or 0,
            stun_mod=self.stun_mod.maybe(-MOST) or 0,
            dcv=dcv,
            mass=_mass(self.mass, self.old.mass) or 0.0,
            group=self.group.currentText(),
            price=weapon_price(made),
            **{name: flag.isChecked() for name, flag in self.flags.items()},
        )


class GearDialog(ItemDialog[Gear]):
    def __init__(self, window: Window, old: Gear, owner: str) -> None:
        super().__init__(window, old, owner, (560, 180))
        self.quantity = filled("How many", old.quantity)
        self.mass = filled("Mass of one, in kg", old.mass, "mass")
        self.fields(labelled(self.name), _line(self.quantity, self.mass, self.price), None)

    def item(self) -> Gear:
        mass = _mass(self.mass, self.old.mass) or 0.0
        return replace(self.old, quantity=self.quantity.number(), mass=mass, price=0)


def edit_item(window: Window, item: AnyItem, owner: str) -> None:
    if isinstance(item, Armor):
        ArmorDialog(window, item, owner).open()
    elif isinstance(item, Weapon):
        WeaponDialog(window, item, owner).open()
    else:
        GearDialog(window, item, owner).open()
