"""The log's commands."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from dhsheet.rules.refusal import Refused
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import add, popup
from dhsheet.ui.panels.log import LogList


def history(window: MainWindow, item: str = "", at: str = "") -> None:
    from dhsheet.ui.dialogs.history import HistoryDialog

    HistoryDialog(window, item, at).open()


def amend(window: MainWindow, void: bool, log: LogList | None = None) -> None:
    from dhsheet.ui.dialogs.amend import AmendDialog

    if not (number := (log or window.workspace.log.list).number()):
        raise Refused("There is no entry to fix.")
    AmendDialog(window, number, void=void).open()


def log_menu(window: MainWindow, log: LogList, point: QPoint) -> None:
    def fill(menu: QMenu) -> None:
        line = log.log.line(log.number())
        text = "\n  ".join([line.text, *(step.text for step in log.log.steps(line.number))])
        verb = "Correct" if line.in_force else "Restore"
        add(window, menu, f"{verb} entry {line.number}…", partial(amend, window, False, log))
        add(window, menu, f"Void entry {line.number}…", partial(amend, window, True, log))
        add(window, menu, "Copy with its steps", partial(QGuiApplication.clipboard().setText, text))

    if log.number():
        popup(log, log.viewport().mapToGlobal(point), fill)
