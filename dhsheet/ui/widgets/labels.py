"""Labels."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

from dhsheet.draw.canvas import width_of
from dhsheet.ui.appearance import appearance


class Caption(QWidget):
    """One line of plain text, cut short where it does not fit. `ink` names a theme colour."""

    def __init__(
        self, text: str = "", size: int = 13, ink: str = "text", bold: bool = False
    ) -> None:
        super().__init__()
        self.text, self._size, self._ink, self._bold = "", size, ink, bold
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.say(text)

    def say(self, text: str, ink: str = "") -> None:
        if (text, ink or self._ink) != (self.text, self._ink):
            self.text, self._ink = text, ink or self._ink
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(
            appearance.px(width_of(self.text, self._size, self._bold) + 2),
            appearance.px(self._size + 5),
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        with appearance.canvas(self) as canvas, canvas.at(0, 0, appearance.zoom):
            ink, room = getattr(canvas.theme, self._ink), self.width() / appearance.zoom
            canvas.text(0, self._size, self.text, self._size, ink, bold=self._bold, room=room)


def paragraph(text: str, size: int = 13) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setFont(appearance.font(size))
    return label


def section(title: str) -> Caption:
    return Caption(title, 14, bold=True)
