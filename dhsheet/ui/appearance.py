"""The theme and text size in force, and the style that follows from them."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QGuiApplication, QPaintDevice, QPainter, QPalette
from PySide6.QtWidgets import QApplication

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.theme import DARK, LIGHT, Theme, colour


class Appearance:
    theme: Theme = LIGHT
    zoom: float = 1

    def px(self, size: float) -> int:
        return int(size * self.zoom + 0.5)

    def font(self, size: int, bold: bool = False) -> QFont:
        font = QFont()
        font.setPixelSize(self.px(size))
        font.setBold(bold)
        return font

    @contextmanager
    def canvas(self, device: QPaintDevice) -> Iterator[Canvas]:
        with QPainter(device) as painter:
            yield Canvas(painter, self.theme)

    def apply(self, name: str, text_size: int) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme = DARK if name == "dark" or (name == "system" and system_dark) else LIGHT
        self.zoom = min(text_size, largest_text()) / 100
        QApplication.setPalette(_palette(self.theme))
        QApplication.setFont(self.font(13))

    def framed(self) -> str:
        """A style sheet for a table or a text box, to match the fields that paint themselves."""
        t = self.theme
        return f"""
        QTableView, QPlainTextEdit, QTextBrowser {{ border: 1px solid {t.line}; border-radius: 6px;
            background: {t.panel}; }}
        QTableView:focus, QTableView[floating="true"], QPlainTextEdit:focus {{
            border-color: {t.accent}; }}
        QTableView {{ selection-background-color: {t.accent_soft}; selection-color: {t.text}; }}
        QHeaderView {{ background: transparent; }}
        QHeaderView::section {{ background: transparent; color: {t.muted}; border: 0;
            border-bottom: 1px solid {t.line}; padding: {self.px(4)}px 2px; }}
        """


def largest_text() -> int:
    """In percent. Past this the window would not fit on the screen."""
    room = QGuiApplication.primaryScreen().availableSize()
    return int(100 * max(1.25, min(room.width() / 1090, room.height() / 580)))


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(colour(theme.well), colour(theme.panel)), QPalette.ColorRole
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for name, roles in (
        (theme.text, inks),
        (theme.panel, (role.Base, role.ToolTipBase)),
        (theme.well, (role.AlternateBase,)),
        (f"#c0{theme.muted[1:]}", (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, colour(name))
    for one in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, one, colour(theme.muted))
    return palette


appearance = Appearance()
