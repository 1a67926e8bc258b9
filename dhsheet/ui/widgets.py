"""The small parts that the panels are built from."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from dhsheet.draw.pen import width_of
from dhsheet.draw.theme import colour
from dhsheet.rules.numbers import MOST, read_number
from dhsheet.ui.look import look

Key = Qt.Key
ENTER = (Key.Key_Return, Key.Key_Enter)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    """None is a stretch, and a pair is a part with its share of the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int, margin: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(look.px(gap))
    box.setContentsMargins(*[look.px(margin)] * 4)
    for part in parts:
        child, stretch = part if isinstance(part, tuple) else (part, 0)
        if child is None:
            box.addStretch(1)
        elif isinstance(child, QLayout):
            box.addLayout(child, stretch)
        else:
            box.addWidget(child, stretch)
    return box


def tab_order(*widgets: QWidget) -> None:
    for index in range(1, len(widgets)):
        QWidget.setTabOrder(widgets[index - 1], widgets[index])


class Panel(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with look.pen(self) as pen:
            if self.rect().adjusted(3, 3, -3, -3).contains(event.rect()):
                pen.painter.fillRect(event.rect(), colour(pen.theme.panel))
            else:
                edge = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                pen.box(edge, pen.theme.panel, pen.theme.line, 7)


class Caption(QWidget):
    """One line of plain text, cut short where it does not fit. `ink` names a theme colour."""

    def __init__(
        self, text: str = "", size: int = 13, ink: str = "text", bold: bool = False
    ) -> None:
        super().__init__()
        self.text, self._size, self._ink, self._bold = "", size, ink, bold
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.say(text)

    def say(self, text: str, ink: str = "") -> None:
        if (text, ink or self._ink) != (self.text, self._ink):
            self.text, self._ink = text, ink or self._ink
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(
            look.px(width_of(self.text, self._size, self._bold) + 2), look.px(self._size + 5)
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        with look.pen(self) as pen, pen.at(0, 0, look.zoom):
            ink, room = getattr(pen.theme, self._ink), self.width() / look.zoom
            pen.text(0, self._size, self.text, self._size, ink, bold=self._bold, room=room)


class Button(QAbstractButton):
    """A click leaves the keyboard where it was, so that the GM can go on typing."""

    def __init__(
        self,
        text: str,
        run: Callable[[], object] | None = None,
        kind: Literal["plain", "flat", "primary", "chip", "lit"] = "plain",
        keys: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        self._kind, self._label, self._run = kind, text, run
        self._size = 12 if kind in ("chip", "lit") else 13
        self.setAccessibleName(text)
        self.setCheckable(kind == "chip")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._pressed)
        self.keys = keys
        self.setToolTip(f"{tip or text} ({keys})" if keys else tip)

    def _pressed(self) -> None:
        if self._run:
            self._run()

    def text(self) -> str:
        return self._label

    def relabel(self, text: str) -> None:
        if text != self._label:
            self._label = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = width_of(self._label, self._size, self._kind == "primary")
        chip = self._kind == "chip"
        return QSize(
            look.px(width + (17 if chip else 22)),
            look.px({"chip": 25, "lit": 20}.get(self._kind, 28)),
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, kind = look.theme, self._kind
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        fill, edge, ink = theme.well if lit else "", theme.line * (kind != "flat"), theme.text
        if not self.isEnabled():
            ink = f"#90{theme.muted[1:]}"
        elif kind in ("primary", "lit") or self.isChecked():
            fill, edge, ink = theme.accent, theme.accent, theme.on_accent
        width, height = self.width() / look.zoom, self.height() / look.zoom
        radius = height / 2 - 0.5 if kind == "chip" else 6
        with look.pen(self) as pen, pen.at(0, 0, look.zoom):
            pen.box(QRectF(0.5, 0.5, width - 1, height - 1), fill, edge, radius)
            if self.hasFocus():
                ring = theme.text if fill == theme.accent else theme.accent
                pen.box(QRectF(1, 1, width - 2, height - 2), "", ring, radius, 2)
            baseline = int(height / 2 + self._size * 0.38)
            pen.text(
                width / 2, baseline, self._label, self._size, ink, bold=kind == "primary", align=0.5
            )


class Field(QLineEdit):
    """`name` is what a refusal calls it."""

    def __init__(self, label: str, name: str = "", width: int = 0, *, large: bool = False) -> None:
        super().__init__()
        self.label, self.name, self._wrong = label, name, False
        self.setAccessibleName(label)
        self.setFrame(False)
        self.setAcceptDrops(False)  # A file dropped here is for the window.
        self.setTextMargins(look.px(6), 0, look.px(4), 0)
        self.setFixedHeight(look.px(34 if large else 27))
        clear = QPalette()
        clear.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(clear)
        if width:
            self.setFixedWidth(look.px(width))
        if large:
            self.setFont(look.font(17, bold=True))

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
        theme, strong = look.theme, self._wrong or self.hasFocus()
        edge = theme.alarm if self._wrong else theme.accent if strong else theme.line
        inset = 1 if strong else 0.5
        with look.pen(self) as pen:
            frame = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            pen.box(frame, theme.panel if self.isEnabled() else theme.well, edge, 6, 2 * inset)
        super().paintEvent(event)


def undoing(event: QKeyEvent) -> Literal["undo", "redo", ""]:
    both = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    if event.matches(QKeySequence.StandardKey.Redo) or (
        event.key() == Key.Key_Z and event.modifiers() == both
    ):
        return "redo"
    return "undo" if event.matches(QKeySequence.StandardKey.Undo) else ""


def labelled(field: Field, label: str = "") -> QWidget:
    holder = QWidget()
    holder.setLayout(column(Caption(label or field.label, 11, "muted"), field, gap=1))
    return holder


def soon(owner: QWidget, work: Callable[[], object]) -> None:
    """After the screen has been brought up to date, unless the owner is gone by then."""
    QTimer.singleShot(0, owner, work)


def filled(label: str, value: str | float | None = None, name: str = "") -> Field:
    field = Field(label, name or label)
    field.setText("" if value is None else f"{value:g}" if isinstance(value, float) else str(value))
    field.setCursorPosition(0)
    return field


def press_focused(within: QWidget) -> bool:
    """For Enter: presses the button that has the keyboard, unless it is a chip."""
    button = within.focusWidget()
    if pressable := isinstance(button, Button) and not button.isCheckable():
        button.click()
    return pressable
