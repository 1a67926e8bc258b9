"""A painter that knows the theme, and sets one line of text at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from dhsheet.draw.theme import Theme, colour

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush


@cache
def font(size: int, bold: bool = False) -> QFont:
    """Sized in the painter's units. Unhinted widths stay true when the painter is scaled."""
    made = QFont()
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(4096)
def width_of(text: str, size: int, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


@lru_cache(1024)
def wrapped(text: str, size: int, bold: bool, width: float) -> tuple[str, ...]:
    """The lines of one paragraph."""
    if width_of(text, size, bold) <= width:
        return (text,)
    layout, option = QTextLayout(text, font(size, bold)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units.
    units, lines = text.encode("utf-16-le", "replace"), []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return tuple(lines)


@cache
def stroke(name: str, width: float = 1, dashed: bool = False) -> QPen:
    made = QPen(colour(name), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([2.5, 2.5])
    return made


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme = painter, theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(scale, scale)
        try:
            yield
        finally:
            self.painter.restore()

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: int,
        ink: str = "",
        *,
        bold: bool = False,
        room: float | None = None,
        align: float = 0,
    ) -> float:
        """Returns the width. `align` is 0 to start at x, 0.5 to centre on it, 1 to end there."""
        if not text:
            return 0
        width = width_of(text, size, bold)
        if room is not None and width > room:
            text = _metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)
            width = width_of(text, size, bold)
        self.painter.setFont(font(size, bold))
        self.painter.setPen(colour(ink or self.theme.text))
        self.painter.drawText(QPointF(x - align * width, baseline), text)
        return width

    def box(
        self, rect: QRectF, fill: str = "", edge: str = "", radius: float = 0, width: float = 1
    ) -> None:
        self.painter.setPen(stroke(edge, width) if edge else NO_PEN)
        self.painter.setBrush(colour(fill) if fill else NO_BRUSH)
        self.painter.drawRoundedRect(rect, radius, radius)

    def rule(
        self, x1: float, y1: float, x2: float, y2: float, ink: str = "", width: float = 1
    ) -> None:
        self.painter.setPen(stroke(ink or self.theme.line, width))
        self.painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))

    def bar(self, x: float, y: float, width: float, height: float, part: float, fill: str) -> None:
        self.box(QRectF(x, y, width, height), self.theme.line, radius=height / 2)
        if part:
            self.box(QRectF(x, y, max(height, width * part), height), fill, radius=height / 2)
