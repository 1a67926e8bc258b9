"""The table that the dialogs use."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from dhsheet.draw.canvas import Canvas, stroke
from dhsheet.models.base import Index
from dhsheet.models.grid import Cell, GridModel, GridRow
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.keys import ENTER, Key
from dhsheet.ui.widgets.row_list import paint_empty


class Grid(QTableView):
    """`widths` maps each heading to its width; 0 takes the spare room."""

    ticked = Signal(str, int)
    moved = Signal()

    def __init__(
        self, name: str, widths: Mapping[str, int], empty: str = "", *, several: bool = False
    ) -> None:
        super().__init__()
        self.table, self.empty_text = GridModel(list(widths), self), empty
        self.setModel(self.table)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setStyleSheet(appearance.framed())
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        mode, trigger = QTableView.SelectionMode, QTableView.EditTrigger
        self.setSelectionMode(mode.ExtendedSelection if several else mode.SingleSelection)
        self.setEditTriggers(trigger.AnyKeyPressed | trigger.EditKeyPressed)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(appearance.px(25))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for place, width in enumerate(widths.values()):
            header.resizeSection(place, appearance.px(width))
            if not width:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self.moved)

    def show_rows(self, rows: Sequence[GridRow], *, from_the_top: bool = False) -> None:
        """The GM stays on the same row or, if that has gone, in the same place."""
        key, place = self.key(), max(0, self.currentIndex().row())
        if self.table.show(rows) or from_the_top:
            keys = [row.key for row in rows]
            place = 0 if from_the_top else keys.index(key) if key in keys else place
            self.setCurrentIndex(self.table.index(min(place, len(rows) - 1), 0))
            self.moved.emit()

    def key(self) -> str:
        row = self.currentIndex().row()
        return self.table.rows[row].key if 0 <= row < len(self.table.rows) else ""

    def picked(self) -> tuple[str, ...]:
        rows = sorted({index.row() for index in self.selectedIndexes()})
        return tuple(self.table.rows[row].key for row in rows)

    def step(self, event: QKeyEvent) -> bool:
        """For Up and Down typed in a search field."""
        if steers := event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown):
            super().keyPressEvent(event)
        return steers

    def moveCursor(self, move: QTableView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes from one cell that can be typed in to the next."""
        index = super().moveCursor(move, keys)
        way = {move.MoveNext: 1, move.MovePrevious: -1}.get(move)
        if way and index.isValid():
            across = len(self.table.headings)
            for place in range(
                index.row() * across + index.column(),
                len(self.table.rows) * across if way > 0 else -1,
                way,
            ):
                if (
                    self.table.cell(found := self.table.index(*divmod(place, across))).hint
                    is not None
                ):
                    return found
        return index

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._use(self.indexAt(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Key.Key_Space and index.isValid():
            cells = enumerate(self.table.rows[index.row()].cells)
            usable = [
                place for place, cell in cells if cell.tick is not None or cell.hint is not None
            ]
            if usable:
                self._use(
                    index.siblingAtColumn(index.column() if index.column() in usable else usable[0])
                )
        elif event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.table.rows:
            paint_empty(self.viewport(), self.empty_text)

    def _use(self, index: QModelIndex) -> None:
        if index.isValid() and self.table.cell(index).tick is not None:
            self.ticked.emit(self.table.rows[index.row()].key, index.column())
        elif index.isValid() and self.table.cell(index).hint is not None:
            self.edit(index)


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, rect, canvas = (
            self._grid.table.cell(index),
            option.rect,
            Canvas(painter, appearance.theme),
        )
        width, height, x = rect.width() / appearance.zoom, rect.height() / appearance.zoom, 5
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        with canvas.at(rect.x(), rect.y(), appearance.zoom):
            if cell.hint is not None:
                edge = canvas.theme.accent if focused else canvas.theme.line
                canvas.box(QRectF(1.5, 2.5, width - 5, height - 5), canvas.theme.panel, edge, 4)
            if cell.tick is not None:
                _draw_tick(canvas, cell, focused)
                x = 25
            ink = getattr(canvas.theme, cell.ink if cell.text else "muted")
            text = cell.text or cell.hint or ""
            canvas.text(x, 17, text, 13, ink, bold=cell.bold, room=width - x - 4)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if choices := self._grid.table.cell(index).choices:
            box = QComboBox(parent)
            box.addItems(choices)
            box.activated.connect(lambda: self.commitData.emit(box))
            return box
        editor = Field(str(self._grid.table.headings[index.column()]))
        editor.setParent(parent)
        editor.setFixedHeight(option.rect.height())
        # The preview follows each key, and nothing typed waits on a second Enter.
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in ENTER and isinstance(editor, Field):
            # Qt would close it later, by when the dialog has acted on the same key.
            if event.type() == QEvent.Type.KeyPress:
                self.closeEditor.emit(editor)
            return False
        return super().eventFilter(editor, event)


def _draw_tick(canvas: Canvas, cell: Cell, focused: bool) -> None:
    theme = canvas.theme
    edge = theme.text if focused else theme.accent if cell.tick else theme.muted
    canvas.box(
        QRectF(5.5, 5.5, 14, 14), theme.accent if cell.tick else theme.panel, edge, 3, 1 + focused
    )
    if cell.tick:
        canvas.painter.setPen(stroke(theme.on_accent, 2))
        canvas.painter.drawPolyline([QPointF(9, 12.5), QPointF(11.5, 15.5), QPointF(16, 9.5)])
