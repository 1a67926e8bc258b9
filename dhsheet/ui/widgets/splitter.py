"""A splitter that shares out its room by a plan, until the GM drags it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from dhsheet.ui.appearance import appearance


class Splitter(QSplitter):
    """`plan` has each panel's size at the normal text size, and its part of any more room."""

    def __init__(self, way: Qt.Orientation, plan: Sequence[tuple[int, float]]) -> None:
        super().__init__(way)
        self._plan, self.dragged = plan, False
        self.setChildrenCollapsible(False)
        self.setHandleWidth(6)
        self.splitterMoved.connect(self._note_drag)

    def share_room(self) -> None:
        if self.dragged:
            return
        room = self.width() if self.orientation() == Qt.Orientation.Horizontal else self.height()
        spare = max(0, room - sum(appearance.px(size) for size, _ in self._plan))
        self.setSizes([appearance.px(size) + int(spare * part) for size, part in self._plan])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_room()

    def _note_drag(self) -> None:
        self.dragged = True
