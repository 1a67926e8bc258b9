"""What is written on a location: its number, its wound, and whether it is impaired."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from dhsheet.draw.canvas import Canvas, stroke, width_of
from dhsheet.draw.figure.body import Body
from dhsheet.draw.figure.location import BLOOD
from dhsheet.draw.figure.paths import polygon
from dhsheet.draw.theme import LIGHT, colour
from dhsheet.rules.effects import Injury
from dhsheet.sheet.figure import Spot

LABEL = 13
BADGE = 22
WHITE = "#ffffff"


def label_box(body: Body, at: str, text: str, size: int = LABEL) -> QRectF:
    point, width = body.label_point(at), max(size + 3, width_of(text, size, True) + 7)
    return QRectF(point.x() - width / 2, point.y() - size / 2 - 1, width, size + 2)


def badge_points(body: Body, spot: Spot, text: str, size: int = LABEL) -> list[QPointF]:
    """In a row from the number, away from the middle, or downward where there is no room."""
    count, box = (spot.wound > 0) + (spot.injury is not None), label_box(body, spot.at, text, size)
    side = -1 if box.center().x() < body.size.width() / 2 - 1 else 1
    start = box.width() / 2 - BADGE / 2 if text else -BADGE
    row = [box.center() + QPointF(side * (start + BADGE * (n + 1)), 0) for n in range(count)]
    if all(BADGE / 2 < point.x() < body.size.width() - BADGE / 2 for point in row):
        return row
    return [box.center() + QPointF(0, (BADGE + 3) * (n + 1)) for n in range(count)]


def badges_box(body: Body, spot: Spot) -> QRectF:
    box = label_box(body, spot.at, spot.at)
    for point in badge_points(body, spot, spot.at):
        box |= QRectF(-14, -19, 28, 32).translated(point)
    return box


def paint_badges(canvas: Canvas, body: Body, spot: Spot, text: str, size: int = LABEL) -> None:
    if text:
        box = label_box(body, spot.at, text, size)
        canvas.box(box, "#e0ffffff", "#b4b9c2", box.height() / 2, 0.7)
        baseline = box.center().y() + 0.36 * size
        canvas.text(box.center().x(), baseline, text, size, LIGHT.text, bold=True, align=0.5)
    points = badge_points(body, spot, text, size)
    if spot.wound > 0:
        with canvas.at(points[0].x(), points[0].y()):
            _paint_drop(canvas, spot.wound)
    if spot.injury:
        with canvas.at(points[-1].x(), points[-1].y()):
            _paint_injury(canvas, spot.injury)


def _paint_drop(canvas: Canvas, points: int) -> None:
    drop, text = QPainterPath(QPointF(0, -16)), str(points)
    drop.cubicTo(4, -9, 10, -5, 10, 1)
    drop.cubicTo(10, 13.5, -10, 13.5, -10, 1)
    drop.cubicTo(-10, -5, -4, -9, 0, -16)
    _paint_sign(canvas, drop, BLOOD)
    canvas.text(
        0, 5.5, text, 13 if len(text) == 1 else 24 // len(text), WHITE, bold=True, align=0.5
    )


def _paint_injury(canvas: Canvas, injury: Injury) -> None:
    if injury == Injury.IMPAIRED:
        _paint_sign(canvas, polygon([(0, -13), (12, 9), (-12, 9)]), LIGHT.text)
        canvas.text(0, 7, "!", 14, WHITE, bold=True, align=0.5)
        return
    disc = QPainterPath()
    disc.addEllipse(QPointF(), 10.5, 10.5)
    _paint_sign(canvas, disc, LIGHT.text)
    canvas.rule(-4, -4, 4, 4, WHITE, 2.6)
    canvas.rule(-4, 4, 4, -4, WHITE, 2.6)


def _paint_sign(canvas: Canvas, shape: QPainterPath, fill: str) -> None:
    canvas.painter.strokePath(shape, stroke(WHITE, 3))
    canvas.painter.fillPath(shape, colour(fill))
