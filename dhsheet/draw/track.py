"""The damage track: 2B boxes, with a gap where BODY passes 0."""

from PySide6.QtCore import QLineF, QRectF

from dhsheet.draw.canvas import NO_PEN, Canvas, stroke
from dhsheet.draw.theme import colour
from dhsheet.sheet.tracks import Track

SMALLEST_BOX = 4


def draw_track(
    canvas: Canvas, area: QRectF, track: Track, state: str, after: Track | None = None
) -> None:
    """Boxes that the previewed `after` would cross out or restore are marked."""
    theme, painter = canvas.theme, canvas.painter
    x, y, height = area.x(), area.y(), area.height()
    count, gap = 2 * track.body, height / 2
    step = min(height + 2, (area.width() - gap) / count)
    if step < SMALLEST_BOX:
        canvas.bar(
            x, y + height / 4, area.width(), height / 2, track.left / count, theme.fill(state)
        )
        return
    step = int(step)
    side = step - (2 if step > 6 else 1)
    lefts = [x + index * step + int(gap) * (index >= track.body) for index in range(count)]
    boxes = [QRectF(left, y, side, height) for left in lefts]
    low, high = sorted((track.lost, after.lost if after else track.lost))

    painter.setPen(NO_PEN)
    painter.setBrush(colour(theme.fill(state)))
    painter.drawRects(boxes[high:])
    if low != high:
        painter.setBrush(colour(theme.accent))
        painter.drawRects(boxes[low:high])
    if low:
        painter.setPen(stroke(theme.line))
        painter.setBrush(colour(theme.panel))
        painter.drawRects([box.adjusted(0.5, 0.5, -0.5, -0.5) for box in boxes[:low]])
    if high:
        slashes = [
            QLineF(left + 1.5, y + height - 1.5, left + side - 1.5, y + 1.5)
            for left in lefts[:high]
        ]
        for ink, lines in ((theme.alarm, slashes[:low]), (theme.on_accent, slashes[low:])):
            painter.setPen(stroke(ink, 1.3))
            painter.drawLines(lines)
