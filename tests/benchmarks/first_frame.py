"""Run as a child: opens a window, and prints the clock and its peak memory at the first frame.

With no argument the window is a bare one. With --floor it is the least that could do dhsheet's job:
the libraries, a menu, a field, an empty table and the figure's SVG, with none of its logic. With a
campaign it is dhsheet's, which prints again once its menus and shortcuts are ready.
"""

import gc
import os
import resource
import sys
import time


def report():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "linux":
        # ru_maxrss would be the parent's, where that was larger before the exec.
        with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would be timed too
            peak = next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024
    print(time.time(), peak, flush=True)


def bare(furnish=None):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Bare(QMainWindow):
        def paintEvent(self, _):
            QTimer.singleShot(0, lambda: (report(), os._exit(0)))

    application = QApplication([])
    window = Bare()
    if furnish:
        furnish(window)
    window.resize(1366, 740)
    window.show()
    application.exec()


def stock_widgets(window):
    for module in ("msgspec", "platformdirs", "sqlite3", "tomllib"):
        __import__(module)
    import dhsheet.resources
    from PySide6.QtCore import Qt
    from PySide6.QtSvgWidgets import QSvgWidget
    from PySide6.QtWidgets import QLineEdit, QSplitter, QTableView

    window.menuBar().addMenu("File")
    window.setCentralWidget(split := QSplitter(Qt.Orientation.Horizontal))
    split.addWidget(QTableView())
    split.addWidget(QSvgWidget(f"{dhsheet.resources.__path__[0]}/plans/humanoid.svg"))
    split.addWidget(QLineEdit("A line of text"))


def as_dhsheet_starts():
    gc.disable()
    from dhsheet.draw.loading import load_qt

    load_qt()


def ours(path):
    from dhsheet.cli.main import main
    from dhsheet.ui.main_window import MainWindow

    finish = MainWindow._finish_starting
    MainWindow._finish_starting = lambda self: (report(), finish(self), report(), os._exit(0))
    main([path])


if sys.argv[1:]:
    as_dhsheet_starts()
    bare(stock_widgets) if sys.argv[1] == "--floor" else ours(sys.argv[1])
else:
    bare()
