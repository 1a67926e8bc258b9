"""The banner for trouble that must not be missed."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from dhsheet.draw.theme import colour
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.layout import row


class Banner(QWidget):
    """Stays up until its cause is gone or the GM has chosen what to do."""

    def __init__(self, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.label = QLabel(text)
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.label.setWordWrap(True)
        self.label.setFont(appearance.font(13, bold=True))
        self.buttons = {text: Button(text, work) for text, work in choices.items()}
        self.setLayout(row((self.label, 1), *self.buttons.values(), margin=8))

    def paintEvent(self, event: QPaintEvent) -> None:
        with appearance.canvas(self) as canvas:
            canvas.painter.fillRect(event.rect(), colour(canvas.theme.alarm_soft))
