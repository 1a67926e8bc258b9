"""The figure. One painter draws it for the window, for paper and for phones."""

import re
from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from dhsheet.draw.canvas import NO_BRUSH, Canvas, stroke, width_of
from dhsheet.draw.outlines import outlines, render_in_place
from dhsheet.draw.theme import LIGHT, colour
from dhsheet.rules.armor import ArmorState

UNARMORED = (ArmorState.BARE, ArmorState.REMOVED)
# Each pattern is sets of parallel lines: their slant (None is level) and their spacing.
PATTERNS: dict[ArmorState, tuple[tuple[int | None, int], ...]] = {
    ArmorState.WORN: ((-1, 7),),
    ArmorState.RUINED: ((-1, 7), (1, 7)),
    ArmorState.USELESS: ((None, 4),),
    ArmorState.TRANSFORMED: ((0, 4),),
}
# Light from the viewer's left, as the lightness at each point across a plate.
SHEEN = ((0, 96), (0.28, 122), (0.62, 100), (1, 80))
# Every drawing is scaled to fit this, which is what line widths and lettering are set for.
WIDTH, HEIGHT = 300, 600
LABEL = 13


class Figure:
    """`order` is the locations from back to front. All geometry is within `size`."""

    def __init__(self, svg: str) -> None:
        self._svg = QSvgRenderer(svg.encode())
        self.order = list(dict.fromkeys(re.findall(r"""\bid\s*=\s*["']at-(\d+[LR]?)["']""", svg)))
        box = self._svg.viewBoxF()
        scale = min(WIDTH / max(box.width(), 1), HEIGHT / max(box.height(), 1))
        self.size = box.size() * scale
        self._placing = QTransform().scale(scale, scale).translate(-box.x(), -box.y())
        names = [f"{kind}-{at}" for kind in ("at", "bare") for at in self.order]
        paths = {name: self._placing.map(path) for name, path in outlines(self._svg, names).items()}
        self._armored = {at: paths[f"at-{at}"] for at in self.order}
        self._bare = {
            at: self._armored[at] if paths[f"bare-{at}"].isEmpty() else paths[f"bare-{at}"]
            for at in self.order
        }

        self._labels = {at: self.label_point(at) for at in self.order}

    def undrawn(self) -> list[str]:
        return (
            [at for at, path in self._armored.items() if path.isEmpty()]
            if self._svg.isValid()
            else self.order
        )

    def fit(self, area: QRectF) -> tuple[float, float, float]:
        """The x, y and scale that centre it in an area."""
        scale = min(area.width() / self.size.width(), area.height() / self.size.height())
        centre, size = area.center(), self.size * scale
        return centre.x() - size.width() / 2, centre.y() - size.height() / 2, scale

    def shape(self, at: str, state: ArmorState) -> QPainterPath:
        return (self._bare if state == ArmorState.BARE else self._armored)[at]

    def bounds(self, at: str) -> QRectF:
        """All that painting this location can touch, in any state."""
        both = self._armored[at].boundingRect() | self._bare[at].boundingRect()
        return both.adjusted(-4, -4, 4, 4) | self._label_box(at, at, LABEL)

    def label_point(self, at: str) -> QPointF:
        name = f"label-{at}"
        if not self._svg.elementExists(name):
            return self._armored[at].boundingRect().center()
        placing = self._svg.transformForElement(name) * self._placing
        return placing.map(self._svg.boundsOnElement(name).center())

    def location_at(self, point: QPointF, states: Mapping[str, ArmorState]) -> str:
        """What is seen there or, failing that, what would be if it were armored."""
        front_first = [at for at in reversed(self.order) if at in states]
        seen = (at for at in front_first if self.shape(at, states[at]).contains(point))
        near = (at for at in front_first if self._armored[at].contains(point))
        return next(seen, "") or next(near, "")

    def paint(
        self,
        canvas: Canvas,
        area: QRectF,
        states: Mapping[str, ArmorState],
        labels: Mapping[str, str] | None = None,
        size: int = LABEL,
    ) -> None:
        """`labels` are written on the locations in place of their numbers."""
        with canvas.at(*self.fit(area)):
            self.paint_art(canvas, "behind")
            for at in self.order:
                if at in states:
                    self.paint_location(canvas, at, states[at])
            for at, state in states.items():
                self.paint_label(
                    canvas, at, state, at if labels is None else labels.get(at, ""), size
                )

    def paint_art(self, canvas: Canvas, name: str) -> None:
        with canvas.at(0, 0):
            canvas.painter.setTransform(self._placing, True)
            render_in_place(self._svg, canvas.painter, name)

    def paint_location(self, canvas: Canvas, at: str, state: ArmorState) -> None:
        painter, theme, bare = canvas.painter, canvas.theme, state in UNARMORED
        path, base = (self._bare if bare else self._armored)[at], colour(theme.fill(state))
        if bare:
            painter.fillPath(path, base)
        else:
            box = path.boundingRect()
            sheen = QLinearGradient(box.topLeft(), box.topRight())
            sheen.setStops([(where, base.lighter(amount)) for where, amount in SHEEN])
            painter.fillPath(path, sheen)
            if state in PATTERNS:
                _hatch(canvas, path, state)
        self.paint_art(canvas, f"{'skin' if bare else 'plates'}-{at}")
        painter.strokePath(path, stroke("#8d8171", 1) if bare else stroke(theme.outline, 1.4))
        if state == ArmorState.REMOVED:
            painter.strokePath(self._armored[at], stroke(theme.alarm, 1.8, dashed=True))

    def paint_label(
        self, canvas: Canvas, at: str, state: ArmorState, text: str, size: int = LABEL
    ) -> None:
        box = self._label_box(at, text, size)
        if text and state in PATTERNS:
            canvas.box(box, "#e6ffffff", radius=box.height() / 2)
        baseline = box.center().y() + 0.35 * size
        canvas.text(box.center().x(), baseline, text, size, LIGHT.text, bold=True, align=0.5)

    def visible_outline(self, at: str, states: Mapping[str, ArmorState]) -> QPainterPath:
        """A location's shape, less what lies in front of it."""
        path = self.shape(at, states[at])
        for other in self.order[self.order.index(at) + 1 :]:
            if other in states and path.intersects(front := self.shape(other, states[other])):
                # Qt flattens curves coarsely here, so it is done at a larger size.
                large = QTransform.fromScale(8, 8)
                path = large.inverted()[0].map(large.map(path).subtracted(large.map(front)))
        return path

    def _label_box(self, at: str, text: str, size: int) -> QRectF:
        point, width = self._labels[at], width_of(text, size, True) + 8
        return QRectF(point.x() - width / 2, point.y() - size / 2 - 1, width, size + 2)


@lru_cache(8)
def figure_of(svg: str) -> Figure:
    return Figure(svg)


def draw_swatch(canvas: Canvas, box: QRectF, state: ArmorState) -> None:
    """A sample of a state, for a legend."""
    removed, path = state == ArmorState.REMOVED, QPainterPath()
    path.addRoundedRect(box, 2, 2)
    canvas.painter.fillPath(path, colour(canvas.theme.fill(state)))
    if state in PATTERNS:
        _hatch(canvas, path, state)
    canvas.painter.strokePath(
        path, stroke(canvas.theme.alarm if removed else canvas.theme.muted, 1, removed)
    )


def _hatch(canvas: Canvas, path: QPainterPath, state: ArmorState) -> None:
    box, lines = path.boundingRect(), []
    left, top, right, bottom = (int(edge) for edge in box.getCoords())  # type: ignore[attr-defined]
    height = bottom - top + 1
    for slant, spacing in PATTERNS[state]:
        if slant is None:
            lines += [QLineF(left, y, right + 1, y) for y in range(top, bottom + 1, spacing)]
        else:
            starts = range(left - height * (slant > 0), right + height * (slant < 0), spacing)
            lines += [QLineF(x, top, x + slant * height, top + height) for x in starts]
    with canvas.at(0, 0):
        canvas.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        canvas.painter.setPen(
            stroke("#70301400" if state != ArmorState.USELESS else "#a0000000", 1.1)
        )
        canvas.painter.setBrush(NO_BRUSH)
        canvas.painter.drawLines(lines)
