"""Small helpers for shapes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker, QPolygonF, QTransform

# Qt flattens curves coarsely when it combines shapes, so that is done at a larger size.
LARGER, SMALLER = QTransform.fromScale(2, 2), QTransform.fromScale(0.5, 0.5)


def polygon(points: Iterable[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def without(shape: QPainterPath, others: Iterable[QPainterPath]) -> QPainterPath:
    for other in others:
        if shape.contains(other):
            # A plain hole keeps the curves, which are far fewer points.
            shape = QPainterPath(shape)
            shape.addPath(other)
        elif shape.intersects(other):
            shape = SMALLER.map(LARGER.map(shape).subtracted(LARGER.map(other)))
    return shape


def within(shape: QPainterPath, other: QPainterPath) -> QPainterPath:
    return SMALLER.map(LARGER.map(shape).intersected(LARGER.map(other)))


def border(shape: QPainterPath, reach: float) -> QPainterPath:
    """All that is within reach of the outline, on either side."""
    stroker = QPainterPathStroker()
    stroker.setWidth(2 * reach)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return stroker.createStroke(shape)


@contextmanager
def clipped(painter: QPainter, shape: QPainterPath) -> Iterator[None]:
    painter.save()
    painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
    try:
        yield
    finally:
        painter.restore()
