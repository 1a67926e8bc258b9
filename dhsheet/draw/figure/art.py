"""An SVG drawing, whose parts are found by id."""

from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.draw.figure.outlines import outline, render_in_place


class Art:
    """`placing` takes the drawing's units to those of everything that is returned or painted."""

    def __init__(self, svg: str) -> None:
        self.renderer = QSvgRenderer(svg.encode())
        self.placing = QTransform()
        self._shapes: dict[str, QPainterPath] = {}

    def has(self, name: str) -> bool:
        return self.renderer.elementExists(name)

    def shape(self, name: str) -> QPainterPath:
        """Empty where there is no such part."""
        if name not in self._shapes:
            self._shapes[name] = self.placing.map(outline(self.renderer, name))
        return self._shapes[name]

    def bounds(self, name: str) -> QRectF:
        if not self.has(name):
            return QRectF()
        placing = self.renderer.transformForElement(name) * self.placing
        return placing.mapRect(self.renderer.boundsOnElement(name))

    def paint(self, painter: QPainter, name: str) -> None:
        painter.save()
        painter.setTransform(self.placing, True)
        render_in_place(self.renderer, painter, name)
        painter.restore()


@cache
def bundled_art(name: str) -> Art:
    return Art((RESOURCES / "figure" / f"{name}.svg").read_text("utf-8"))
