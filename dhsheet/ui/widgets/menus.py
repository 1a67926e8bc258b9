"""Menus that are filled when they open."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


def popup_menu(parent: QWidget, point: QPoint, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(point)


class LiveMenu(QMenu):
    """`fill` is given the empty menu each time that it opens."""

    def __init__(self, title: str, fill: Callable[[QMenu], object], parent: QWidget) -> None:
        super().__init__(title, parent)
        self._fill = fill
        self.aboutToShow.connect(self._refill)

    def _refill(self) -> None:
        self.clear()
        self._fill(self)
