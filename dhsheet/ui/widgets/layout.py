"""Rows, columns and the order of Tab."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QLayout,
    QWidget,
)

from dhsheet.ui.appearance import appearance

LayoutPart = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*parts: LayoutPart, gap: int = 6, margin: int = 0) -> QBoxLayout:
    """None is a stretch, and a pair is a part with its share of the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: LayoutPart, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[LayoutPart, ...], gap: int, margin: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(appearance.px(gap))
    box.setContentsMargins(*[appearance.px(margin)] * 4)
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


def soon(owner: QWidget, work: Callable[[], object]) -> None:
    """After the screen has been brought up to date, unless the owner is gone by then."""
    QTimer.singleShot(0, owner, work)
