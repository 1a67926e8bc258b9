"""The target's weapons and shields."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.cards import WEAPON_HEIGHT, draw_weapon
from dhsheet.models.base import Index
from dhsheet.models.gear import WeaponModel
from dhsheet.services.session import Session
from dhsheet.sheet.weapon_lines import WeaponLine
from dhsheet.ui.widgets.buttons import CommandButton
from dhsheet.ui.widgets.flow_layout import FlowLayout
from dhsheet.ui.widgets.labels import ElidedLabel
from dhsheet.ui.widgets.layout import column, tab_order
from dhsheet.ui.widgets.panel import Panel
from dhsheet.ui.widgets.row_list import RowList


class WeaponList(RowList):
    current_changed = Signal()

    def __init__(self, session: Session) -> None:
        self.weapons = WeaponModel(session)
        self.block_rolls: dict[str, str] = {}
        super().__init__(self.weapons, "Weapons", WEAPON_HEIGHT, "No weapons or shields.")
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
        shown = self.weapons.rows[row]
        remark = self.block_rolls.get(shown.line.id, "")
        draw_weapon(canvas, width, shown.line, shown.after, remark)

    def show_block_rolls(self, rolls: dict[str, str]) -> None:
        """Such as "blocks on 14−", by the weapon's id."""
        if rolls != self.block_rolls:
            self.block_rolls = rolls
            self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        """All its height can be lent to another panel."""
        return QSize(super().minimumSizeHint().width(), 0)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        self.current_changed.emit()

    def _to_the_top(self) -> None:
        self.selectionModel().clear()


class WeaponPanel(Panel):
    menu_requested = Signal(QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__("Weapons")
        self.list = WeaponList(session)
        self.buttons: list[CommandButton] = []
        title = ElidedLabel("Weapons", "title")
        title.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._top = FlowLayout(title)
        self.setLayout(column(self._top, (self.list, 1), gap=4, margin=9))
        self.list.customContextMenuRequested.connect(self._request_menu)

    def add_button(self, command: QAction) -> None:
        self.buttons.append(button := CommandButton(command))
        self._top.addWidget(button)
        tab_order(self.list, *self.buttons)

    def _request_menu(self, point: QPoint) -> None:
        self.menu_requested.emit(self.list.viewport().mapToGlobal(point))
