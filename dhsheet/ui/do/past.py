"""The log's commands."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from dhsheet.rules.refusal import Refused
from dhsheet.ui.log import LogList
from dhsheet.ui.menus import add, popup
from dhsheet.ui.window import Window


def history(window: Window, item: str = "", at: str = "") -> None:
    from dhsheet.ui.dialogs.history import HistoryDialog

    HistoryDialog(window, item, at).open()


def amend(window: Window, void: bool, log: LogList | None = None) -> None:
    from dhsheet.ui.dialogs.amend import AmendDialog

    if not (number := (log or window.desk.log.list).number()):
        raise Refused("There is no entry to fix.")
    AmendDialog(window, number, void=void).open()


def log_menu(window: Window, log: LogList, point: QPoint) -> None:
    def fill(menu: QMenu) -> None:
        line = log.log.line(log.number())
        text = "\n  ".join([line.text, *(step.text for step in log.log.steps(line.number))])
        verb = "Correct" if line.in_force else "Restore"
        add(window, menu, f"{verb} entry {line.number}…", partial(amend, window, False, log))
        add(window, menu, f"Void entry {line.number}…", partial(amend, window, True, log))
        add(window, menu, "Copy with its steps", partial(QGuiApplication.clipboard().setText, text))

    if log.number():
        popup(log, log.viewport().mapToGlobal(point), fill)
