"""The surface that a group of controls lies on."""

from PySide6.QtWidgets import QFrame


class Panel(QFrame):
    """`name` is what a screen reader, and a tab in a small window, call it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
