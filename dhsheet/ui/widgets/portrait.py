"""A character's portrait."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from dhsheet.draw.portrait import draw_portrait
from dhsheet.ui.appearance import appearance


class PortraitView(QLabel):
    """A square, `side` long at the normal text size."""

    def __init__(self, side: int, image: bytes = b"") -> None:
        super().__init__()
        self.image, self._side = image, side
        self.setAccessibleName("Portrait")
        appearance.changed.connect(self._draw)
        self._draw()

    def show_image(self, image: bytes) -> None:
        if image != self.image:
            self.image = image
            self._draw()

    def _draw(self) -> None:
        side, ratio = appearance.px(self._side), self.devicePixelRatioF()
        picture = QPixmap(QSize(side, side) * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with appearance.canvas(picture) as canvas:
            draw_portrait(canvas, QRectF(0.5, 0.5, side - 1, side - 1), self.image, 3 * self._side)
        self.setPixmap(picture)
