"""The figure, with a ring where it took the last blow."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRectF

from dhsheet.draw.badged_figure import draw_badges
from dhsheet.draw.canvas import NO_BRUSH, Canvas, stroke
from dhsheet.draw.figure.drawing import Drawing, drawing_of
from dhsheet.draw.theme import LIGHT
from dhsheet.sheet.on_show import OnShow

# Paints a figure without its numbers, as draw_unbadged does.
FigurePainter = Callable[[Canvas, Drawing, QRectF], None]


def draw_figure(
    canvas: Canvas,
    paint: FigurePainter,
    area: QRectF,
    shown: OnShow,
    labels: Mapping[str, str],
    size: float,
) -> None:
    drawing = drawing_of(shown.sheet.figure)
    paint(canvas, drawing, area)
    x, y, scale = drawing.fit(area)
    radius = max(52, 26 / scale)
    with canvas.at(x, y, scale):
        canvas.painter.setBrush(NO_BRUSH)
        for key in shown.ringed:
            if key in drawing.held:
                centre = drawing.held[key].head.boundingRect().center()
            elif key in drawing.spots:
                centre = drawing.body.bare(key).boundingRect().center()
            else:
                continue
            for ink, weight in ((LIGHT.panel, 9), (LIGHT.alarm, 5)):
                canvas.painter.setPen(stroke(ink, weight / scale))
                canvas.painter.drawEllipse(centre, radius, radius)
    draw_badges(canvas, drawing, area, labels, size)
