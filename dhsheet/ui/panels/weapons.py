"""The target's weapons and shields."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.cards import WEAPON_HEIGHT, draw_weapon
from dhsheet.models.base import Index
from dhsheet.models.gear import WeaponModel
from dhsheet.services.session import Session
from dhsheet.sheet.lines import WeaponLine
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.layout import column, row
from dhsheet.ui.widgets.panel import Panel
from dhsheet.ui.widgets.row_list import RowList

BUTTONS = {
    "attack": ("Attack with", "Name it as the weapon of the next hit"),
    "struck": ("Strike it", "An opponent strikes it"),
    "tool": ("As tool", "It levers a boulder or hammers a nail"),
    "wear": ("Wear", "Take BODY off directly"),
}


class WeaponList(RowList):
    empty_text = "No weapons or shields."

    def __init__(self, session: Session) -> None:
        self.weapons = WeaponModel(session)
        super().__init__(self.weapons, "Weapons", WEAPON_HEIGHT)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves a typed hit ready for Enter.
        session.target_changed.connect(self._to_the_top)

    @property
    def row(self) -> int:
        return max(0, self.currentIndex().row())

    def current(self) -> WeaponLine | None:
        return self.weapons.rows[self.row].line if self.weapons.rows else None

    def paint_row(self, canvas: Canvas, row: int, width: float, height: float) -> None:
        if row == self.row:
            self.highlight(canvas, width, height)
        draw_weapon(canvas, width, self.weapons.rows[row].line, self.weapons.rows[row].after)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def _to_the_top(self) -> None:
        if self.row:
            self.select(0)


class WeaponPanel(Panel):
    used = Signal(str)
    menu_asked = Signal(QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.list = WeaponList(session)
        self.buttons = {
            name: Button(text, partial(self.used.emit, name), tip=tip)
            for name, (text, tip) in BUTTONS.items()
        }
        title = Caption("Weapons", 16, bold=True)
        self.setLayout(
            column(row((title, 1), *self.buttons.values(), gap=4), self.list, gap=4, margin=10)
        )
        self.list.customContextMenuRequested.connect(self._menu)

    def _menu(self, point: QPoint) -> None:
        self.menu_asked.emit(self.list.viewport().mapToGlobal(point))
