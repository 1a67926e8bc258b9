"""Text fields, drop-down lists and their labels."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QLayout,
    QLineEdit,
    QWidget,
)

from dhsheet.rules.numbers import MOST, read_number
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.keys import undoing
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.layout import column, row


class Field(QLineEdit):
    """`name` is what a refusal calls it."""

    def __init__(self, label: str, name: str = "", width: int = 0, *, large: bool = False) -> None:
        super().__init__()
        self.label, self.name, self._wrong = label, name, False
        self.setAccessibleName(label)
        self.setFrame(False)
        self.setAcceptDrops(False)  # A file dropped here is for the window.
        self.setTextMargins(appearance.px(6), 0, appearance.px(4), 0)
        self.setFixedHeight(appearance.px(34 if large else 27))
        clear = QPalette()
        clear.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(clear)
        if width:
            self.setFixedWidth(appearance.px(width))
        if large:
            self.setFont(appearance.font(17, bold=True))

    def number(self, least: int = 0, most: int = MOST) -> int:
        return read_number(self.text(), self.label, self.name, least, most)

    def maybe(self, least: int = 0, most: int = MOST) -> int | None:
        return self.number(least, most) if self.text().strip() else None

    def mark(self, wrong: bool) -> None:
        if wrong != self._wrong:
            self._wrong = wrong
            self.update()

    def take_focus(self) -> None:
        self.setFocus(Qt.FocusReason.OtherFocusReason)
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With no typing of its own to take back, Undo and Redo are the campaign's.
        if undoing(event) and not (self.text() and self.isModified()):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, strong = appearance.theme, self._wrong or self.hasFocus()
        edge = theme.alarm if self._wrong else theme.accent if strong else theme.line
        inset = 1 if strong else 0.5
        with appearance.canvas(self) as canvas:
            frame = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            canvas.box(frame, theme.panel if self.isEnabled() else theme.well, edge, 6, 2 * inset)
        super().paintEvent(event)


def filled(label: str, value: str | float | None = None, name: str = "") -> Field:
    field = Field(label, name or label)
    field.setText("" if value is None else f"{value:g}" if isinstance(value, float) else str(value))
    field.setCursorPosition(0)
    return field


def labelled(field: Field, label: str = "") -> QWidget:
    holder = QWidget()
    holder.setLayout(column(Caption(label or field.label, 11, "muted"), field, gap=1))
    return holder


def field_row(*fields: Field) -> QLayout:
    return row(*((labelled(field), 1) for field in fields))


def captioned(caption: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(caption)
    return column(Caption(caption, 11, "muted"), widget, gap=1)


def choice(options: Iterable[str], current: str = "") -> QComboBox:
    box = QComboBox()
    box.addItems(list(options))
    box.setCurrentText(current)
    box.setFixedHeight(appearance.px(27))
    return box


def keyed_choice(options: Mapping[str, str], current: str = "") -> QComboBox:
    """It shows the values, and its currentData is the key."""
    box = choice(())
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(16)
    refill(box, options, current)
    return box


def refill(box: QComboBox, options: Mapping[str, str], current: str) -> None:
    box.clear()
    for key, text in options.items():
        box.addItem(text, str(key))
    box.setCurrentIndex(max(0, box.findData(str(current))))
