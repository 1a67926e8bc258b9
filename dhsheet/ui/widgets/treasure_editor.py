"""Coins and a list of items, for an encounter's treasure or for a find."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.catalogue import offers
from dhsheet.campaign.records import Treasure
from dhsheet.campaign.state import State
from dhsheet.campaign.treasure import treasure_items
from dhsheet.models.grid import GridRow
from dhsheet.rules.names import MOST_COINS
from dhsheet.rules.refusal import Refused
from dhsheet.sheet.items import facts_of, item_line
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.fields import Field, filled, labelled
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.keys import ENTER
from dhsheet.ui.widgets.layout import column, row
from dhsheet.ui.widgets.suggesting_field import SuggestingField


class TreasureEditor(QWidget):
    """The dialog that holds it explains what was `refused`, until the list is next `changed`."""

    refused = Signal(Refused)
    changed = Signal()

    def __init__(self, state: State, treasure: Treasure) -> None:
        super().__init__()
        self._state, self._items = state, list(treasure.items)
        self.coins = filled("Coins", treasure.coins or None, "coins", 110)
        self.item = SuggestingField("An item", "item")
        self.item.setPlaceholderText("From the catalogue, or anything")
        self.item.suggest([one.name for one in offers(state, state.plan("humanoid"))])
        self.count, self.price = Field("How many", "count", 70), Field("Price new", "price", 80)
        self.count.setPlaceholderText("1")
        columns = {"Item": 0, "What it is": 170, "Price new": 80}
        self.list = Grid("Items of the treasure", columns, "No items yet.", several=True)
        buttons = row(
            Button("Add the item", lambda: self._attempt(self._add)),
            Button("Remove", lambda: self._attempt(self._remove)),
        )
        adding = row(
            (labelled(self.item), 1),
            labelled(self.count),
            labelled(self.price),
            column(None, buttons),
        )
        self.setLayout(column(row(labelled(self.coins), None), adding, (self.list, 1)))
        self._show()

    def treasure(self) -> Treasure:
        """An item that is typed counts, though it was not added."""
        coins = self.coins.maybe(most=MOST_COINS) or 0
        if self.item.text().strip():
            self._add()
        return Treasure(coins, tuple(self._items))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = self.focusWidget() in (self.item, self.count, self.price)
        if event.key() in ENTER and typing and self.item.text().strip():
            self._attempt(self._add)
        else:
            event.ignore()

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Refused as refusal:
            self.refused.emit(refusal)
        else:
            self.changed.emit()

    def _add(self) -> None:
        count, price = self.count.maybe(1) or 1, self.price.maybe(most=MOST_COINS)
        self._items += treasure_items(self._state, self.item.text(), count, price)
        for field in (self.item, self.count, self.price):
            field.clear()
        self.item.setFocus()
        self._show()

    def _remove(self) -> None:
        if not (picked := self.list.picked()):
            raise Refused("Select an item first.")
        self._items = [item for item in self._items if item.id not in picked]
        self._show()

    def _show(self) -> None:
        state = self._state
        self.list.show_rows(
            [
                GridRow.of(
                    one.id, item_line(state, one).name, facts_of(state, one), f"{one.price:,}"
                )
                for one in self._items
            ]
        )
