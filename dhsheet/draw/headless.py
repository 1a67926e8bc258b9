"""Qt for drawing alone, where there may be no display."""

import os
import sys

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFontInfo, QGuiApplication

from dhsheet.draw.canvas import font
from dhsheet.rules.refusal import Refused


def start_drawing() -> QCoreApplication:
    # Elsewhere there is always a display, and the offscreen platform would find no fonts.
    if sys.platform not in ("win32", "darwin") and not QCoreApplication.instance():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QCoreApplication.instance() or QGuiApplication(["dhsheet"])
    # Qt would draw empty boxes and say nothing.
    if not QFontInfo(font(12)).family():
        raise Refused("No font is installed. Install one, such as fonts-dejavu-core.")
    return application
