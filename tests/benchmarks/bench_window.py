"""Start-up, memory and a hit, each beside its baseline."""

import itertools
import sqlite3

from measure import medians, show, timed, window_start
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from dhsheet.ui.look import look

from driver import Gm


def start_up(files):
    found = medians(21, bare=window_start, demo=lambda: window_start(files.copy("demo")))
    bare, demo = found["bare"], found["demo"]
    show("start-up to first frame", demo[0], against=(bare[0], "bare window"), most=1.5)
    show("start-up to menus ready", demo[2], against=(bare[0], "bare window"))
    show("peak memory", demo[1], "MB", against=(bare[1], "bare window"), most=1.5)


def key_to_screen(key, modifier=Qt.KeyboardModifier.NoModifier):
    def work():
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        QApplication.processEvents()
        QApplication.processEvents()

    return timed(work)


def hitter(gm):
    """Each call aims and types a hit that wears armor, and times its Enter."""
    names = ["Aldous", "Tyleet", "Orc 1", "Grond"]
    hits = itertools.cycle(itertools.product(["10", "11", "12", "13"], names))

    def hit():
        at, name = next(hits)
        gm.activate(gm.window)
        gm.session.aim(gm.world.named(name).id)
        gm.click_location(at)
        gm.type(10)
        enter = key_to_screen(Qt.Key.Key_Return)
        assert gm.last.changes
        return enter, key_to_screen(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    return hit


class PlainFigure(QWidget):
    """The window's figure at the same size, painted whole with no cache."""

    def __init__(self, view):
        super().__init__(view)
        self.view = view
        self.resize(view.size())

    def paintEvent(self, _):
        with look.pen(self) as pen:
            self.view.figure.paint(pen, QRectF(self.rect()), self.view.states)


def hit(files):
    gm = Gm(files.copy("demo"))
    db = sqlite3.connect(files.folder / "bare.db", isolation_level=None)
    db.executescript("PRAGMA synchronous = EXTRA; CREATE TABLE t (data)")
    plain = PlainFigure(gm.desk.body.figure)
    plain.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def repaint():
        plain.show()
        gm.settle()
        took = timed(plain.repaint)
        plain.hide()
        return took

    found = medians(
        60,
        commit=lambda: timed(lambda: db.execute("INSERT INTO t VALUES (zeroblob(500))")),
        repaint=repaint,
        hit=hitter(gm),
    )
    show("one bare SQLite commit", found["commit"])
    show("one figure repaint, uncached", found["repaint"])
    baseline = found["commit"] + found["repaint"], "commit + repaint"
    show("Enter to saved and repainted", found["hit"][0], against=baseline, most=3)
    db.close()
    gm.quit()


BENCHMARKS = [start_up, hit]
