"""The surface that a group of controls lies on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QWidget,
)

from dhsheet.draw.theme import colour
from dhsheet.ui.appearance import appearance


class Panel(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with appearance.canvas(self) as canvas:
            if self.rect().adjusted(3, 3, -3, -3).contains(event.rect()):
                canvas.painter.fillRect(event.rect(), colour(canvas.theme.panel))
            else:
                edge = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                canvas.box(edge, canvas.theme.panel, canvas.theme.line, 7)
