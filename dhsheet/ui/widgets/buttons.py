"""Buttons and chips."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QSizePolicy,
    QWidget,
)

from dhsheet.draw.canvas import width_of
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.layout import row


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
            appearance.px(width + (17 if chip else 22)),
            appearance.px({"chip": 25, "lit": 20}.get(self._kind, 28)),
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, kind = appearance.theme, self._kind
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        fill, edge, ink = theme.well if lit else "", theme.line * (kind != "flat"), theme.text
        if not self.isEnabled():
            ink = f"#90{theme.muted[1:]}"
        elif kind in ("primary", "lit") or self.isChecked():
            fill, edge, ink = theme.accent, theme.accent, theme.on_accent
        width, height = self.width() / appearance.zoom, self.height() / appearance.zoom
        radius = height / 2 - 0.5 if kind == "chip" else 6
        with appearance.canvas(self) as canvas, canvas.at(0, 0, appearance.zoom):
            canvas.box(QRectF(0.5, 0.5, width - 1, height - 1), fill, edge, radius)
            if self.hasFocus():
                ring = theme.text if fill == theme.accent else theme.accent
                canvas.box(QRectF(1, 1, width - 2, height - 2), "", ring, radius, 2)
            baseline = int(height / 2 + self._size * 0.38)
            canvas.text(
                width / 2, baseline, self._label, self._size, ink, bold=kind == "primary", align=0.5
            )


def press_focused(within: QWidget) -> bool:
    """For Enter: presses the button that has the keyboard, unless it is a chip."""
    button = within.focusWidget()
    if pressable := isinstance(button, Button) and not button.isCheckable():
        button.click()
    return pressable


def chip(text: str, on: bool = False, run: Callable[[], object] | None = None) -> Button:
    button = Button(text, run, "chip")
    button.setChecked(on)
    return button


class ChoiceChips(QWidget):
    """Chips of which one is always on."""

    def __init__(
        self, texts: Iterable[str], current: str, run: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self.chips = [chip(text, text == current, run) for text in texts]
        self.setLayout(row(*self.chips, None, gap=4))
        for one in self.chips:
            one.setAutoExclusive(True)

    @property
    def value(self) -> str:
        return next(one.text() for one in self.chips if one.isChecked())
