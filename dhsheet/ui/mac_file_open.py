"""macOS hands over a double-clicked file as an event, not as an argument."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from dhsheet.ui.main_window import MainWindow


class MacFileOpen(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.command("files.take", [Path(event.file())])
        return isinstance(event, QFileOpenEvent)
