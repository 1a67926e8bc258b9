"""Run as a child: opens a window, and prints the clock and its peak memory at the first frame.

With no argument the window is a bare one. With a campaign it is dhsheet's.
"""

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
    os._exit(0)


def report_once_painted(*_):
    from PySide6.QtCore import QTimer

    QTimer.singleShot(0, report)


def bare():
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Bare(QMainWindow):
        paintEvent = report_once_painted

    application = QApplication([])
    window = Bare()
    window.resize(1366, 740)
    window.show()
    application.exec()


def ours(path):
    from dhsheet.cli.main import main
    from dhsheet.ui.panels.body import Card

    def paint_and_report(card, event, paint=Card.paintEvent):
        paint(card, event)
        report_once_painted()

    Card.paintEvent = paint_and_report
    main([path])


ours(sys.argv[1]) if sys.argv[1:] else bare()
