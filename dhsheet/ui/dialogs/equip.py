"""A character's gear, beside the catalogue."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.actions.gear import CreateItems, DropItems, SetReady, held
from dhsheet.campaign.actions.library import RemoveFromLibrary
from dhsheet.campaign.catalogue import Offer, offers
from dhsheet.models.grid import Cell, GridRow
from dhsheet.rules.armor import Armor
from dhsheet.rules.items import Gear, Part
from dhsheet.rules.load import AnyItem
from dhsheet.rules.names import NameIndex
from dhsheet.rules.numbers import kilos
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.steps import folded
from dhsheet.rules.weapons import Weapon
from dhsheet.services.session import Session
from dhsheet.sheet.figure import figure_in
from dhsheet.sheet.items import facts_of, item_line, offer_line
from dhsheet.sheet.vitals import vitals
from dhsheet.ui.appearance import appearance
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.item_editors import item_editor
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.figure_view import FigureView
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.labels import ElidedLabel, section
from dhsheet.ui.widgets.layout import column, row


class EquipDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, owner: str) -> None:
        character = session.world.character(owner)
        super().__init__(parent, session, f"{character.name}'s gear", (1300, 640))
        self.owner, self.plan = owner, self.world.plan(character.plan)
        self._stock: object = None
        self._offers: dict[str, Offer] = {}
        self._rows: list[GridRow] = []
        self.search = Field("Search the catalogue")
        self.search.setPlaceholderText(
            "Type to search, Enter to add: chain hauberk, knight's kit, axe"
        )
        columns = {"Name": 0, "What it is": 150, "Mass": 62, "Price": 48, "Source": 102}
        self.catalogue = Grid("Catalogue", columns, "Nothing matches. Try a custom item.")
        columns = {"In use": 0, "What it is": 138, "Condition": 116}
        self.carried = Grid("Carried", columns, "Nothing yet.", several=True)
        self.figure, self.load = FigureView(), ElidedLabel("", "plain", "muted")
        self.figure.setMinimumWidth(appearance.px(220))
        blanks: dict[str, AnyItem] = {
            "Custom armor…": Armor(name="", defense=0, body=1, plates={}, plan=self.plan.name),
            "Custom weapon…": Weapon(name="", defense=0, durability=Part(body=1)),
            "Other gear…": Gear(name=""),
        }
        left = column(
            row(
                (section("Catalogue"), 1),
                *(
                    self.button(text, partial(self._edit, blank, owner))
                    for text, blank in blanks.items()
                ),
            ),
            self.search,
            self.catalogue,
            row(
                self.button("Add (Enter)", self.enter, primary=True),
                None,
                self.button("Edit the entry…", self._edit_offer),
                self.button("Remove the entry", self._forget),
            ),
        )
        own_buttons = row(
            self.button("Edit…", self._edit_own),
            self.button("Drop", lambda: self.do(DropItems(owner, self.carried.picked()))),
            None,
        )
        title = row(section("Carried"), None, self.load)
        right = column(title, self.carried, own_buttons)
        self.search.textChanged.connect(self._search)
        self.catalogue.moved.connect(partial(self._light, own=False))
        self.carried.moved.connect(self._light_own)
        self.catalogue.doubleClicked.connect(lambda: self.attempt(self.enter))
        self.carried.ticked.connect(self._toggle)
        self.arrange((row((left, 11), (self.figure, 5), (right, 9), gap=12), 1))
        self.say(
            "Tick an item to wear or draw it. Every change is saved, and Ctrl+Z takes it back."
        )
        self.search.setFocus()

    def refresh(self) -> None:
        world = self.world
        if world.get(self.owner) is None:
            self.reject()
            return
        if (stock := world.collection("stock:")) != self._stock:
            self._stock = stock
            self._offers = {offer.name: offer for offer in offers(world, self.plan)}
            self._rows = [
                GridRow.of(name, *offer_line(world, one)) for name, one in self._offers.items()
            ]
            self._search()
        rows = []
        for item in world.items(self.owner):
            line = item_line(world, item)
            name = Cell(line.name, tick=None if isinstance(item, Gear) else item.ready)
            ink = "muted" if line.condition == "intact" else "caution"
            facts = facts_of(world, item)
            tip = ", ".join(
                filter(None, [facts, "suggested" if item.suggested else "", kilos(line.mass)])
            )
            rows.append(
                GridRow.of(
                    item.id,
                    name,
                    Cell(facts, tip=tip),
                    Cell(line.condition, ink),
                )
            )
        self.carried.show_rows(rows)
        self.figure.show_figure(figure_in(world, self.owner), self.plan.captions)
        self.load.setText(f"Load {vitals(world, self.owner)[-1].value}")

    def enter(self) -> None:
        if self.carried.hasFocus():
            self._edit_own()
            return
        self.do(CreateItems.of(self.owner, self._offer().items))
        self.search.clear()
        self.figure.light(())
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.search.hasFocus() and self.catalogue.step(event)):
            super().keyPressEvent(event)

    def _offer(self) -> Offer:
        if not self.catalogue.picked():
            typed = self.search.text().strip()
            raise Refused(
                f"Nothing matches {quoted(typed)}." if typed else "Type or pick what to add."
            )
        return self._offers[self.catalogue.key()]

    def _search(self) -> None:
        places = NameIndex(self._offers).matches(self.search.text())
        self.catalogue.show_rows([self._rows[place] for place in places], from_the_top=True)
        if not self.search.text().strip():
            self.catalogue.clearSelection()

    def _light_own(self) -> None:
        if self.carried.hasFocus():
            self._light(own=True)

    def _light(self, *, own: bool) -> None:
        if own:
            items = [self.world.get(key) for key in self.carried.picked()]
        else:
            items = [item for key in self.catalogue.picked() for item in self._offers[key].items]
        self.figure.light(at for item in items if isinstance(item, Armor) for at in item.plates)

    def _toggle(self, key: str) -> None:
        self.attempt(lambda: self.do(SetReady(self.owner, (key,), not self.world.item(key).ready)))

    def _edit(self, item: AnyItem, owner: str) -> None:
        item_editor(self, self.session, item, owner).open()

    def _edit_own(self) -> None:
        self._edit(held(self.world, self.carried.picked(), self.owner)[0], self.owner)

    def _edit_offer(self) -> None:
        item, *more = self._offer().items
        if more:
            raise Refused("A kit follows its pieces. Edit those.")
        self._edit(item, "")

    def _forget(self) -> None:
        self.do(RemoveFromLibrary(f"stock:{folded(self._offer().name)}"))
