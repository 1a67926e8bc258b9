"""An SVG drawing, whose parts are found by id."""

import re
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.draw.figure.outlines import outline, render_in_place

ELEMENT = re.compile(r'<(path|g) id="([^"]*)"')
REFERENCE = re.compile(r'href="#([^"]*)"')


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
            self._shapes[name] = self.placing.map(outline(self._holding(name), name))
        return self._shapes[name]

    def bounds(self, name: str) -> QRectF:
        if not self.has(name):
            return QRectF()
        renderer = self._holding(name)
        placing = renderer.transformForElement(name) * self.placing
        return placing.mapRect(renderer.boundsOnElement(name))

    def paint(self, painter: QPainter, name: str) -> None:
        painter.save()
        painter.setTransform(self.placing, True)
        render_in_place(self._holding(name), painter, name)
        painter.restore()

    def _holding(self, name: str) -> QSvgRenderer:
        return self.renderer


class ChangedArt(Art):
    """Each part is changed and read when it is first needed, since a figure uses few of them.

    The drawing must be a flat list of paths and groups, each with its id first.
    """

    def __init__(self, svg: str, change: Callable[[str], str]) -> None:
        self._opening, self._change = svg[: svg.index(">") + 1], change
        super().__init__(f"{self._opening}</svg>")
        self._texts: dict[str, str] = {}
        self._renderers: dict[str, QSvgRenderer] = {}
        for found in ELEMENT.finditer(svg):
            closing = "</g>" if found[1] == "g" else "/>"
            end = svg.index(closing, found.end()) + len(closing)
            self._texts[found[2]] = svg[found.start() : end]

    def has(self, name: str) -> bool:
        return name in self._texts

    def _holding(self, name: str) -> QSvgRenderer:
        if not self.has(name):
            return self.renderer
        if name not in self._renderers:
            text = self._texts[name]
            used = "".join(self._texts[other] for other in REFERENCE.findall(text))
            svg = f"{self._opening}{self._change(used + text)}</svg>"
            self._renderers[name] = QSvgRenderer(svg.encode())
        return self._renderers[name]


@cache
def bundled_art(name: str) -> Art:
    return Art((RESOURCES / "figure" / f"{name}.svg").read_text("utf-8"))
