"""A table of plain cells, for the dialogs. Its owner derives the rows from the campaign."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from dhsheet.models.base import DISPLAY, ROOT, SPOKEN, TOOLTIP, Index, plain_tip

_EDIT, _CHECK = Qt.ItemDataRole.EditRole, Qt.ItemDataRole.CheckStateRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _PLAIN | Qt.ItemFlag.ItemIsEditable
_CHECKABLE = _PLAIN | Qt.ItemFlag.ItemIsUserCheckable


class Cell(Struct, frozen=True, gc=False):
    """`ink` names a theme colour. A cell with a `hint`, shown while it is blank, is editable."""

    text: str = ""
    ink: str = "text"
    bold: bool = False
    tick: bool | None = None
    hint: str | None = None
    tip: str = ""
    choices: tuple[str, ...] = ()

    @property
    def editable(self) -> bool:
        return self.hint is not None


class GridRow(Struct, frozen=True, gc=False):
    key: str
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, key: str, *cells: Cell | str) -> "GridRow":
        return cls(key, tuple(Cell(cell) if isinstance(cell, str) else cell for cell in cells))


class GridModel(QAbstractTableModel):
    """An edit changes nothing here: the owner hears of it, and shows new rows."""

    edited = Signal(str, int, str)
    ticked = Signal(str, int)

    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings = headings
        self.rows: Sequence[GridRow] = ()

    def show(self, rows: Sequence[GridRow]) -> bool:
        """Whether these are other rows, as opposed to the same ones changed."""
        if [row.key for row in rows] != [row.key for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return True
        changed = [place for place, row in enumerate(rows) if row != self.rows[place]]
        self.rows = rows
        if changed:
            last = self.createIndex(changed[-1], len(self.headings) - 1)
            self.dataChanged.emit(self.createIndex(changed[0], 0), last)
        return False

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()].cells[index.column()]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, way: Qt.Orientation, role: int = DISPLAY) -> object:
        across = role == DISPLAY and way == Qt.Orientation.Horizontal
        return self.headings[section] if across and 0 <= section < len(self.headings) else None

    def data(self, index: Index, role: int = DISPLAY) -> object:
        if not index.isValid():
            return None
        cell = self.cell(index)
        if role in (DISPLAY, _EDIT):
            return cell.text
        if role == SPOKEN:
            return cell.text or cell.hint
        if role == _CHECK and cell.tick is not None:
            return Qt.CheckState.Checked if cell.tick else Qt.CheckState.Unchecked
        return plain_tip(cell.tip or cell.text) if role == TOOLTIP else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if self.cell(index).tick is not None:
            return _CHECKABLE
        return _EDITABLE if self.cell(index).editable else _PLAIN

    def setData(self, index: Index, value: object, role: int = _EDIT) -> bool:
        if not index.isValid():
            return False
        cell, key = self.cell(index), self.rows[index.row()].key
        if role == _EDIT and cell.editable:
            self.edited.emit(key, index.column(), str(value))
        elif role == _CHECK and cell.tick is not None:
            self.ticked.emit(key, index.column())
        else:
            return False
        return True
