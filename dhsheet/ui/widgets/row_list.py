"""A list whose rows are painted by a method, and that costs the same at any length.

It is a one-column table: unlike QListView, that lays out without asking every row its size.
"""

from PySide6.QtCore import QAbstractItemModel, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from dhsheet.draw.canvas import Canvas, wrapped
from dhsheet.models.base import Index
from dhsheet.ui.appearance import appearance


class RowList(QTableView):
    empty_text = ""

    def __init__(self, model: QAbstractItemModel, name: str, row_height: int) -> None:
        super().__init__()
        # Handed a plain QWidget that Qt made, PySide would load every widget class to name it.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(appearance.px(100), appearance.px(row_height))
        # Rows paint their own highlight.
        clear = QPalette()
        clear.setColor(QPalette.ColorRole.Highlight, Qt.GlobalColor.transparent)
        self.setPalette(clear)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.hide()
        across.setStretchLastSection(True)
        down.hide()
        down.setMinimumSectionSize(1)
        down.setDefaultSectionSize(appearance.px(row_height))
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(_Delegate(self))

    def paint_row(self, canvas: Canvas, row: int, width: float, height: float) -> None:
        raise NotImplementedError

    def highlight(
        self, canvas: Canvas, width: float, height: float, *, current: bool = True
    ) -> None:
        edge = canvas.theme.accent * (current and self.hasFocus())
        canvas.box(QRectF(0.5, 0.5, width - 1, height - 1), canvas.theme.accent_soft, edge, 6)

    def select(self, row: int) -> None:
        self.setCurrentIndex(self.model().index(row, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.verticalHeader().count():
            paint_empty(self.viewport(), self.empty_text)


def paint_empty(viewport: QWidget, text: str) -> None:
    with appearance.canvas(viewport) as canvas, canvas.at(0, 0, appearance.zoom):
        for index, line in enumerate(
            wrapped(text, 12, False, viewport.width() / appearance.zoom - 16)
        ):
            canvas.text(8, 18 + 17 * index, line, 12, canvas.theme.muted)


class _Delegate(QAbstractItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, canvas = option.rect, Canvas(painter, appearance.theme)
        with canvas.at(rect.x(), rect.y(), appearance.zoom):
            size = rect.width() / appearance.zoom, rect.height() / appearance.zoom
            self._view.paint_row(canvas, index.row(), *size)

    def sizeHint(self, option: QStyleOptionViewItem, _: Index) -> QSize:
        return QSize(1, self._view.verticalHeader().defaultSectionSize())
