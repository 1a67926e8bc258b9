"""The outlines of an SVG's shapes, as Qt's own renderer reads them.

Qt has no call that returns a shape's path, so the shape is rendered to a device that keeps it.
"""

from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintDevice, QPaintEngine, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from dhsheet.draw.figure.paths import polygon


class _Engine(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.paths: list[QPainterPath] = []

    def begin(self, _: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def updateState(self, _: object) -> None:
        pass

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def drawPath(self, path: QPainterPath) -> None:
        placed = self.painter().transform().map(path)
        # A shape comes once for its fill and again for its stroke.
        if placed not in self.paths:
            self.paths.append(placed)

    def drawPolygon(self, points: Iterable[QPointF], _: object) -> None:
        # Qt's own two forms of this call each other without end.
        self.drawPath(polygon((point.x(), point.y()) for point in points))


class _Device(QPaintDevice):
    def __init__(self) -> None:
        super().__init__()
        self.engine = _Engine()

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, _: object) -> int:
        return 1


def render_in_place(svg: QSvgRenderer, painter: QPainter, name: str) -> None:
    """One element, where it is in the whole drawing."""
    if svg.elementExists(name):
        painter.save()
        painter.setTransform(svg.transformForElement(name), True)
        svg.render(painter, name, svg.boundsOnElement(name))
        painter.restore()


def outline(svg: QSvgRenderer, name: str) -> QPainterPath:
    device, found = _Device(), QPainterPath()
    with QPainter(device) as painter:
        render_in_place(svg, painter, name)
    for path in device.engine.paths:
        found.addPath(path)
    return found
