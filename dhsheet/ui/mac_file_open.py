"""macOS hands over a double-clicked file as an event, not as an argument."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QFileOpenEvent


class MacFileOpen(QObject):
    """An event filter for the application. `opened` carries a list of paths."""

    opened = Signal(object)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.opened.emit([Path(event.file())])
        return isinstance(event, QFileOpenEvent)
