"""The log: a sentence for each entry, which opens to its steps."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from dhsheet.campaign.entries import Status
from dhsheet.draw.canvas import Canvas
from dhsheet.draw.steps import Row, draw_steps, leading, step_rows
from dhsheet.models.log import LogModel
from dhsheet.rules.steps import Step, Tone, capital
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.keys import ENTER, Key
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.layout import column, row
from dhsheet.ui.widgets.panel import Panel
from dhsheet.ui.widgets.row_list import RowList

HEIGHT = 36
INDENT = 8


class LogList(RowList):
    empty_text = "Every action is listed here, and saved as it happens."

    def __init__(self, log: LogModel) -> None:
        self.log = log
        super().__init__(self.log, "Log", HEIGHT)
        self.opened = 0
        self.opened_rows: list[Row] = []
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.clicked.connect(self._toggle)
        for signal in (self.log.modelAboutToBeReset, self.log.rowsAboutToBeRemoved):
            signal.connect(self._close)
        self.log.rowsAboutToBeInserted.connect(self._make_room)
        self.log.rowsInserted.connect(self._to_the_newest)

    def number(self) -> int:
        """The entry that the GM is on, or else the newest; 0 if there is none."""
        return self.log.rows[max(0, self.currentIndex().row())] if self.log.rows else 0

    def paint_row(self, canvas: Canvas, row: int, width: float, height: float) -> None:
        theme, line = canvas.theme, self.log.line(self.log.rows[row])
        if line.number == self.opened or row == self.currentIndex().row():
            self.highlight(canvas, width, height, current=row == self.currentIndex().row())
        right = width - 8
        used = canvas.text(right, 15, str(line.number), 11, theme.muted, align=1)
        dated = 0.0
        if night := self.log.night(row):
            dated = 8 + canvas.text(right, height - 6, night, 11, theme.accent, align=1)
            canvas.rule(INDENT, height - 0.5, right, height - 0.5, theme.accent)
        if line.status != Status.APPLIED:
            ink = theme.caution if line.in_force else theme.alarm
            used += 6 + canvas.text(right - used - 6, 15, line.status, 11, ink, bold=True, align=1)
        ink = theme.text if line.in_force else theme.muted
        drawn = canvas.text(
            INDENT, 15, line.summary, 13, ink, bold=row == 0, room=right - used - 16
        )
        if not line.in_force:
            canvas.rule(INDENT, 10.5, INDENT + drawn, 10.5, theme.muted)
        if line.number == self.opened:
            draw_steps(canvas, INDENT, 18, self.opened_rows, 12)
        else:
            canvas.text(
                INDENT, 30, capital(line.result), 12, theme.muted, room=right - INDENT - dated
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Key.Key_Space) and self.log.rows:
            self._toggle(self.log.index(max(0, self.currentIndex().row())))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.opened and event.size().width() != event.oldSize().width():
            self._open(self.log.rows.index(self.opened))

    def _make_room(self, _: QModelIndex, first: int) -> None:
        if first == 0:
            self._close()

    def _to_the_newest(self, _: QModelIndex, first: int) -> None:
        """Older rows that a search adds at the end leave the GM's place alone."""
        if first == 0:
            self.selectionModel().clear()
            self.scrollToTop()

    def _toggle(self, index: QModelIndex) -> None:
        was = self.opened
        self._close()
        if self.log.rows[index.row()] != was:
            self._open(index.row())
            self.scrollTo(index)

    def _open(self, row: int) -> None:
        self.opened = self.log.rows[row]
        line = self.log.line(self.opened)
        steps = [Step(capital(line.result), Tone.ASIDE)] * bool(line.result)
        width = self.viewport().width() / appearance.zoom - 2 * INDENT
        self.opened_rows = step_rows([*steps, *self.log.steps(self.opened)], 12, width)
        self.setRowHeight(row, appearance.px(max(HEIGHT, 24 + leading(12) * len(self.opened_rows))))

    def _close(self) -> None:
        if self.opened:
            row, self.opened = self.log.rows.index(self.opened), 0
            self.setRowHeight(row, appearance.px(HEIGHT))


class LogPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.list = LogList(LogModel(session))
        self.saved = Caption("Not saving", 12, "muted")
        self.fix = Button(
            "Fix…", None, "flat", "Ctrl+Shift+F", "Correct or void the selected entry"
        )
        self.search = Button("Search…", None, "flat", "Ctrl+L", "The whole log, with filters")
        title = row(Caption("Log", 16, bold=True), self.saved, None, self.fix, self.search)
        self.setLayout(column(title, self.list, gap=2, margin=10))
        self.saved.setFixedWidth(self.saved.sizeHint().width())
        session.storage_error_changed.connect(self._show_saved)
        self._show_saved(session.storage_error)

    def _show_saved(self, storage_error: object) -> None:
        self.saved.say(
            "Not saving" if storage_error else "All saved", "alarm" if storage_error else "muted"
        )
