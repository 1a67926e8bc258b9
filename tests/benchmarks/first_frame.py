"""Run as a child: opens a window, and prints the clock and its peak memory at the first frame.

With no argument the window is a bare one. With --floor it also loads dhsheet's libraries and has a
menu, a field and an empty table, but none of dhsheet's code. With a campaign it is dhsheet's, which
prints again once its menus and shortcuts are ready.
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


def bare(floor):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Bare(QMainWindow):
        def paintEvent(self, _):
            QTimer.singleShot(0, lambda: (report(), os._exit(0)))

    application = QApplication([])
    window = Bare()
    if floor:
        for module in ("msgspec", "platformdirs", "sqlite3", "tomllib", "PySide6.QtSvg"):
            __import__(module)
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QLineEdit, QSplitter, QTableView

        window.menuBar().addMenu("File")
        window.setCentralWidget(split := QSplitter(Qt.Orientation.Vertical))
        split.addWidget(QLineEdit("A line of text"))
        split.addWidget(QTableView())
    window.resize(1366, 740)
    window.show()
    application.exec()


def ours(path):
    # As the dhsheet script does, before it imports the window.
    gc.disable()
    from dhsheet.cli.main import main
    from dhsheet.draw.loading import load_qt

    load_qt()
    from dhsheet.ui.window import Window

    finish = Window._finish_starting
    Window._finish_starting = lambda self: (report(), finish(self), report(), os._exit(0))
    main([path])


bare(sys.argv[1:]) if sys.argv[1:] in ([], ["--floor"]) else ours(sys.argv[1])
