"""The figure as SVG, for the phone page."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.compact_svg import compact_svg
from dhsheet.draw.figure.drawing import drawing_of
from dhsheet.draw.theme import LIGHT
from dhsheet.sheet.figure import Figure

MOST_BYTES = 120_000


@lru_cache(64)
def figure_svg(figure: Figure) -> str:
    """One that is in tatters all over is drawn in flat colours, so that the page stays quick."""
    svg = _drawn(figure, fine=True)
    return svg if len(svg) <= MOST_BYTES else _drawn(figure, fine=False)


def _drawn(figure: Figure, *, fine: bool) -> str:
    drawing, target = drawing_of(figure), QBuffer()
    # The default version, Tiny 1.2, has no clipping.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(target)
    generator.setViewBox(area := QRectF(QPointF(), drawing.size))
    with QPainter(generator) as painter:
        drawing.paint(Canvas(painter, LIGHT), area, size=16, fine=fine)
    return compact_svg(bytes(target.data().data()))
