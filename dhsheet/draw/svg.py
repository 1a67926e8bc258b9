"""The figure as SVG, for the phone page."""

import re
from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.figure import figure_of
from dhsheet.draw.theme import LIGHT
from dhsheet.rules.armor import ArmorState


@lru_cache(64)
def figure_svg(art: str, states: tuple[tuple[str, ArmorState], ...]) -> str:
    figure, target = figure_of(art), QBuffer()
    # The default version, Tiny 1.2, has no clipping, which the hatching needs.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(target)
    generator.setViewBox(area := QRectF(QPointF(), figure.size))
    with QPainter(generator) as painter:
        figure.paint(Canvas(painter, LIGHT), area, dict(states), size=16)
    text = bytes(target.data().data()).decode()
    # The generator opens a group at every change of state, and most of them stay empty.
    return re.sub(r"<g [^>]*>\s*</g>\s*", "", text[text.index("<svg") :])
