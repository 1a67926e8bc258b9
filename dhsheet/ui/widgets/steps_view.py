"""The steps of an outcome, as text that can be focused, selected and copied."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from dhsheet.draw.theme import colour
from dhsheet.rules.steps import Step, Tone
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.keys import ENTER


class StepsView(QPlainTextEdit):
    """`height` is the least that it needs, at the normal text size."""

    def __init__(self, height: int = 90, name: str = "Preview") -> None:
        super().__init__()
        self.steps: tuple[Step, ...] = ()
        self._height = height
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.document().setDocumentMargin(7)
        appearance.changed.connect(self._write)

    @property
    def text(self) -> str:
        return self.toPlainText()

    def show_steps(self, steps: Iterable[Step]) -> None:
        if (steps := tuple(steps)) != self.steps:
            self.steps = steps
            self._write()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(appearance.px(120), appearance.px(self._height))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _write(self) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for place, step in enumerate(self.steps):
            if place:
                cursor.insertBlock()
            cursor.insertText(step.text, _format(step.tone))
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)


def _format(tone: Tone) -> QTextCharFormat:
    theme, text_format = appearance.theme, QTextCharFormat()
    inks = {Tone.ALARM: theme.alarm, Tone.ASIDE: theme.muted}
    text_format.setForeground(colour(inks.get(tone, theme.text)))
    if tone in (Tone.RESULT, Tone.ALARM):
        text_format.setFontWeight(QFont.Weight.Bold)
    return text_format
