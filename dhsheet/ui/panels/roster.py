"""The roster: who is there, how they fare, and which of them is the target."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from dhsheet.draw.canvas import Canvas
from dhsheet.draw.cards import draw_roster_card
from dhsheet.models.roster import HEADINGS, RosterModel
from dhsheet.rules.refusal import quoted
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.keys import ENTER, Key, with_key
from dhsheet.ui.widgets.layout import column
from dhsheet.ui.widgets.panel import Panel
from dhsheet.ui.widgets.row_list import RowList

HEIGHT, HEADING_HEIGHT = 54, 22
EMPTY = "Nobody is here yet. The Characters menu adds the party and their foes."


class RosterList(RowList):
    def __init__(self, session: Session) -> None:
        self.roster = RosterModel(session)
        super().__init__(self.roster, "Roster", HEIGHT, EMPTY)
        self.session = session
        self._short: list[int] = []
        self.found: list[str] | None = None
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.roster.modelReset.connect(self._arrange)
        session.target_changed.connect(self._show_target)
        self.selectionModel().currentChanged.connect(self._aim)
        self._arrange()

    def picked(self) -> list[str]:
        """Those who are highlighted, in the roster's order: the target and the selected."""
        keys = {
            self.session.target,
            *(self.roster.rows[one.row()] for one in self.selectedIndexes()),
        }
        return sorted(keys & self.roster.row_of.keys(), key=self.roster.row_of.__getitem__)

    def pick_only(self, key: str) -> None:
        model = self.selectionModel()
        model.setCurrentIndex(
            self.roster.index(self.roster.row_of[key]), model.SelectionFlag.ClearAndSelect
        )

    def paint_row(self, canvas: Canvas, row: int, width: float, height: float) -> None:
        theme, line = canvas.theme, self.roster.line(row)
        if line is None:
            canvas.text(8, height - 5, self.roster.rows[row], 11, theme.muted, bold=True)
            return
        if self.found is not None:
            if self.found[:1] == [line.id]:
                self.highlight(canvas, width, height)
            canvas.painter.setOpacity(1 if line.id in self.found else 0.3)
        elif line.id == self.session.target or self.selectionModel().isRowSelected(row):
            self.highlight(canvas, width, height, current=line.id == self.session.target)
        draw_roster_card(canvas, width, line)

    def follow_text_size(self) -> None:
        super().follow_text_size()
        self._arrange()

    def _arrange(self) -> None:
        # A reset leaves each row with the height that it had.
        for row in self._short:
            self.setRowHeight(row, appearance.px(HEIGHT))
        self._short = [
            row for key in HEADINGS.values() if (row := self.roster.row_of.get(key, -1)) >= 0
        ]
        for row in self._short:
            self.setRowHeight(row, appearance.px(HEADING_HEIGHT))
        self._show_target()

    def _show_target(self) -> None:
        row = self.roster.row_of.get(self.session.target)
        if row is not None and row != self.currentIndex().row():
            self.pick_only(self.session.target)

    def _aim(self, index: QModelIndex) -> None:
        if index.isValid() and self.roster.line(index.row()):
            self.session.aim(self.roster.rows[index.row()])


class RosterPanel(Panel):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("Roster")
        self.session = session
        self.search = Field("Find a character")
        self.search.setPlaceholderText(with_key("Find", "Ctrl+F"))
        self.list = RosterList(session)
        self.setLayout(column(self.search, self.list, gap=2, margin=7))
        self.setMinimumWidth(150)
        self.search.textChanged.connect(self._search)
        self.list.roster.modelReset.connect(self._search)
        self.list.clicked.connect(self._clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found, key = self.list.found, event.key()
        if key in ENTER and found == []:
            self.session.message_posted.emit(
                f"Nobody is called {quoted(self.search.text())}.", True
            )
        elif key in ENTER:
            if found:
                self.list.pick_only(found[0])
            self.search.clear()
            self.chosen.emit()
        elif key in (Key.Key_Down, Key.Key_Up) and found:
            step = 1 if key == Key.Key_Down else -1
            self._point([*found[step:], *found[:step]])
        elif key == Key.Key_Down and found is None:
            self.list.setFocus()
        elif key == Key.Key_Escape and found is not None:
            self.search.clear()
        else:
            event.ignore()

    def _clicked(self, index: QModelIndex) -> None:
        model = self.list.selectionModel()
        if model.hasSelection() and not model.isSelected(index):
            # One who is taken out of the selection stops being the target too.
            model.setCurrentIndex(model.selectedIndexes()[-1], model.SelectionFlag.NoUpdate)
        if len(self.list.picked()) == 1:
            self.search.clear()
            self.chosen.emit()

    def _search(self) -> None:
        typed = self.search.text().strip()
        self._point(self.list.roster.matches(typed) if typed else None)

    def _point(self, found: list[str] | None) -> None:
        self.list.found = found
        self.search.mark(found == [])
        row = self.list.roster.row_of.get(found[0] if found else self.session.target)
        if row is not None:
            self.list.scrollTo(self.list.roster.index(row))
        self.list.viewport().update()
