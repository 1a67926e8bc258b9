"""Keys that mean the same in every form and dialog."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

Key = Qt.Key


ENTER = (Key.Key_Return, Key.Key_Enter)


def undoing(event: QKeyEvent) -> Literal["undo", "redo", ""]:
    both = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    if event.matches(QKeySequence.StandardKey.Redo) or (
        event.key() == Key.Key_Z and event.modifiers() == both
    ):
        return "redo"
    return "undo" if event.matches(QKeySequence.StandardKey.Undo) else ""
