"""Turning commands into menus and shortcuts."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from dhsheet.ui.commands import Command, Submenu

if TYPE_CHECKING:
    from dhsheet.ui.main_window import MainWindow


def action_for(window: "MainWindow", command: Command, owner: QWidget) -> QAction:
    action = QAction(command.text, owner)
    if command.keys:
        action.setShortcuts(QKeySequence.listFromString(command.keys))
        # A held key must not run through a whole fight.
        action.setAutoRepeat(False)
    action.triggered.connect(lambda: command.run(window))
    return action


def fill(window: "MainWindow", menu: QMenu, entries: Iterable[Command | Submenu | None]) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            submenu = menu.addMenu(entry.fill.text)
            submenu.aboutToShow.connect(partial(_refill, window, submenu, entry.fill))
        else:
            menu.addAction(action_for(window, entry, menu))


def add(
    window: "MainWindow", menu: QMenu, text: str, work: Callable[[], object], why_not: str = ""
) -> QAction:
    """`text` may hold users' text. A forbidden choice is greyed, with the reason in its place."""
    label = f"{text}: {why_not}" if why_not else text
    action = menu.addAction(label.replace("&", "&&"), lambda: window.session.attempt(work))
    action.setEnabled(not why_not)
    return action


def popup(parent: QWidget, point: QPoint, build: Callable[[QMenu], None]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    build(menu)
    menu.popup(point)


def _refill(window: "MainWindow", menu: QMenu, command: Command) -> None:
    menu.clear()
    command.run(window, menu)
