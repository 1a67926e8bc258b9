"""The figure as a widget that can be clicked."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from dhsheet.draw.canvas import stroke
from dhsheet.draw.figure import Figure, figure_of
from dhsheet.draw.theme import colour
from dhsheet.rules.armor import ArmorState
from dhsheet.ui.appearance import appearance


class FigureView(QWidget):
    """Each location is painted once for each state, and copied to the screen from then on."""

    clicked = Signal(str)
    menu_asked = Signal(str, QPoint)
    hovered = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.figure: Figure | None = None
        self.states: dict[str, ArmorState] = {}
        self.selected = self.hover = ""
        self.lit: set[str] = set()
        self._captions = ("", "")
        self._painted_for: object = None
        self._placing = QTransform()
        self._areas: dict[str, QRect] = {}
        self._pictures: dict[tuple[str, ArmorState], QPixmap] = {}
        self._outlines: dict[object, QPainterPath] = {}
        self.setMouseTracking(True)
        self.setAccessibleName("Body diagram")

    def use(self, svg: str | None, captions: tuple[str, str] = ("", "")) -> None:
        self.figure, self._captions, self.states = figure_of(svg) if svg else None, captions, {}
        self.update()

    def show_states(self, states: Mapping[str, ArmorState]) -> None:
        for at, state in states.items():
            if self.states.get(at) != state:
                self.states[at] = state
                self._touch(at)

    def mark(self, selected: str, hover: str) -> None:
        before, self.selected, self.hover = (self.selected, self.hover), selected, hover
        for was, now in zip(before, (selected, hover), strict=True):
            if was != now:
                self._touch(was)
                self._touch(now)

    def light(self, covered: Iterable[str]) -> None:
        """Shows where a piece would go."""
        self.lit = set(covered)
        self.update()

    def point_of(self, at: str) -> QPoint:
        assert self.figure
        self._place(self.figure)
        return self._placing.map(self.figure.label_point(at)).toPoint()

    def location_at(self, point: QPointF) -> str:
        if not self.figure:
            return ""
        self._place(self.figure)
        return self.figure.location_at(self._placing.inverted()[0].map(point), self.states)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            at := self.location_at(event.position())
        ):
            self.clicked.emit(at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if at := self.location_at(QPointF(event.pos())):
            self.menu_asked.emit(at, event.globalPos())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.location_at(event.position())
        if at != self.hover:
            self.setCursor(Qt.CursorShape.PointingHandCursor if at else Qt.CursorShape.ArrowCursor)
            self.mark(self.selected, at)
            self.hovered.emit(at)

    def leaveEvent(self, _: QEvent) -> None:
        self.mark(self.selected, "")
        self.hovered.emit("")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (figure := self.figure):
            return
        self._place(figure)
        dirty = event.rect()
        with appearance.canvas(self) as canvas:
            with canvas.at(0, 0):
                canvas.painter.setTransform(self._placing, True)
                figure.paint_art(canvas, "behind")
            for at in figure.order:
                if at in self.states and dirty.intersects(area := self._areas[at]):
                    canvas.painter.drawPixmap(area.topLeft(), self._picture(figure, at))
            with canvas.at(0, 0):
                canvas.painter.setTransform(self._placing, True)
                for at in self.lit & self.states.keys():
                    outline = self._outline(figure, at)
                    canvas.painter.fillPath(outline, colour(f"#70{canvas.theme.accent[1:]}"))
                    canvas.painter.strokePath(outline, stroke(canvas.theme.accent, 2.5))
                if self.hover in self.states:
                    canvas.painter.fillPath(self._outline(figure, self.hover), colour("#55ffffff"))
                if self.selected in self.states:
                    outline = self._outline(figure, self.selected)
                    canvas.painter.strokePath(outline, stroke(canvas.theme.panel, 6))
                    canvas.painter.strokePath(outline, stroke(canvas.theme.accent, 3.5))
            whole = self._placing.mapRect(QRectF(QPointF(), figure.size))
            if dirty.bottom() > whole.bottom():
                with canvas.at(
                    whole.center().x(), whole.bottom(), min(appearance.zoom, self.width() / 200)
                ):
                    for side, caption in zip((-1, 1), self._captions, strict=True):
                        canvas.text(side * 16, 12, caption, 11, canvas.theme.muted, align=side < 0)

    def _touch(self, at: str) -> None:
        if at in self._areas:
            self.update(self._areas[at])

    def _place(self, figure: Figure) -> None:
        painted_for = figure, self.size(), self.devicePixelRatioF(), appearance.theme
        if painted_for != self._painted_for:
            self._painted_for, self._pictures, self._outlines = painted_for, {}, {}
            x, y, scale = figure.fit(QRectF(self.rect()).adjusted(2, 0, -2, -appearance.px(16)))
            self._placing = QTransform(scale, 0, 0, scale, x, y)
            areas = {at: self._placing.mapRect(figure.bounds(at)) for at in figure.order}
            self._areas = {at: _on_whole_pixels(area) for at, area in areas.items()}

    def _picture(self, figure: Figure, at: str) -> QPixmap:
        key, area = (at, self.states[at]), self._areas[at]
        if key not in self._pictures:
            picture = self._pictures[key] = QPixmap(area.size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            picture.fill(Qt.GlobalColor.transparent)
            with appearance.canvas(picture) as canvas:
                canvas.painter.translate(-area.topLeft())
                canvas.painter.setTransform(self._placing, True)
                figure.paint_location(canvas, *key)
                figure.paint_label(canvas, *key, at)
        return self._pictures[key]

    def _outline(self, figure: Figure, at: str) -> QPainterPath:
        key = at, tuple(state == ArmorState.BARE for state in self.states.values())
        if key not in self._outlines:
            self._outlines[key] = figure.visible_outline(at, self.states)
        return self._outlines[key]


def _on_whole_pixels(area: QRectF) -> QRect:
    """Multiples of 4 are whole device pixels at 125%, 150% and 175% too."""
    rect = area.toAlignedRect()
    rect.setTopLeft(QPoint(rect.x() // 4 * 4, rect.y() // 4 * 4))
    return rect
