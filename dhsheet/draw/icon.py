"""The app's icon."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from dhsheet.campaign.bundled import RESOURCES


def app_icon() -> QPixmap:
    """Drawn here, since QIcon would load two more plugins to read the SVG."""
    picture = QPixmap(128, 128)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(RESOURCES / "icon.svg")).render(painter)
    return picture
