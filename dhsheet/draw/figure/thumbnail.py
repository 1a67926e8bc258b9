"""A location in a figure so small that only its shape, colour and state can be seen.

Each shape is drawn once, which keeps a page of many foes to a small file.
"""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from dhsheet.draw.canvas import Canvas, stroke
from dhsheet.draw.figure.body import Body
from dhsheet.draw.figure.surfaces import STATE_TILES, fill_of, mixed
from dhsheet.draw.figure.tiles import paint_tiles
from dhsheet.draw.theme import colour
from dhsheet.rules.armor import ArmorState
from dhsheet.sheet.figure import Spot

SAMPLE = 16


def paint_small_location(canvas: Canvas, body: Body, spot: Spot) -> None:
    at, theme = spot.at, canvas.theme
    if spot.layers:
        top = spot.layers[0]
        shape = body.armored(at, body.cut(at, top))
        if body.art.has(body.name("open", at, body.cut(at, top))):
            _paint_flat(canvas, body.bare(at), _tone(body, at, theme.bare))
        _paint_flat(canvas, shape, fill_of(theme, top.look, top.state), top.state)
    else:
        _paint_flat(canvas, body.bare(at), _tone(body, at, theme.bare))
    if spot.gone and spot.gone.state == ArmorState.REMOVED:
        outer = body.armored(at, body.cut(at, spot.gone))
        canvas.painter.strokePath(outer, stroke(theme.alarm, 6, dashed=True))


def _paint_flat(canvas: Canvas, shape: QPainterPath, fill: QColor, state: str = "") -> None:
    painter, pallor = canvas.painter, canvas.theme.pallor
    painter.setPen(stroke(canvas.theme.outline, 2))
    painter.setBrush(mixed(fill, "#ffffff", pallor / 2))
    painter.drawPath(shape)
    if state in STATE_TILES:
        paint_tiles(painter, shape, STATE_TILES[state])


@lru_cache(512)
def _tone(body: Body, at: str, bare: str) -> QColor:
    """The average colour of the bare body there."""
    shape = body.bare(at)
    box = shape.boundingRect()
    image = QImage(SAMPLE, SAMPLE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(SAMPLE / max(box.width(), 1), SAMPLE / max(box.height(), 1))
        painter.translate(-box.topLeft())
        painter.fillPath(shape, colour(bare))
        body.art.paint(painter, body.of_build("skin", at))
    pixel = image.scaled(QSize(1, 1), mode=Qt.TransformationMode.SmoothTransformation)
    return pixel.pixelColor(0, 0)
