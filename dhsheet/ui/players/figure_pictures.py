"""Figures from pictures of their parts, so that a hit repaints only what it changed."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QTransform

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.figure.drawing import Drawing
from dhsheet.draw.figure.parts import Part
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.picture_cache import PictureCache

# A window full of figures takes about 15 MB on a 4K screen.
MOST_BYTES = 40 * 2**20


class FigurePictures(PictureCache):
    def __init__(self) -> None:
        super().__init__(MOST_BYTES)

    def paint(self, canvas: Canvas, drawing: Drawing, area: QRectF) -> None:
        """It copies pixel for pixel, whatever the painter's scale and the screen's."""
        painter, ratio = canvas.painter, canvas.painter.device().devicePixelRatio()
        x, y, scale = drawing.fit(area)
        to_pixels = QTransform(scale, 0, 0, scale, x, y) * painter.worldTransform()
        to_pixels *= QTransform.fromScale(ratio, ratio)
        zoom = to_pixels.m11()
        with canvas.at(0, 0):
            painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
            painter.translate(round(to_pixels.dx()), round(to_pixels.dy()))
            for part in drawing.beneath:
                pixels = QTransform.fromScale(zoom, zoom).mapRect(part.bounds).toAlignedRect()
                paint = partial(_picture_of, part, pixels, zoom)
                painter.drawImage(pixels.topLeft(), self.picture((part, zoom, canvas.theme), paint))


def _picture_of(part: Part, pixels: QRect, zoom: float) -> QImage:
    picture = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with appearance.canvas(picture) as canvas, canvas.at(-pixels.x(), -pixels.y(), zoom):
        part.paint(canvas)
    return picture
