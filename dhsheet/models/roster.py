"""The party and the foes, in an order that wounds never change."""

from PySide6.QtCore import Qt

from dhsheet.campaign.campaign import Update
from dhsheet.models.base import Index, ListModel
from dhsheet.rules.characters import Character, Side
from dhsheet.rules.names import NameIndex
from dhsheet.services.session import Session
from dhsheet.sheet.audience import Audience, cast
from dhsheet.sheet.lines import RosterLine, roster_line

HEADINGS = {Side.PARTY: "PARTY", Side.FOE: "FOES"}
_PICKABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RosterModel(ListModel[str]):
    """A row is a character's id, or a heading."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lines: dict[str, RosterLine] = {}
        self.row_of: dict[str, int] = {}
        self._rebuild()
        session.opened.connect(self._rebuild)
        session.changed.connect(self._follow)

    def line(self, row: int) -> RosterLine | None:
        key = self.rows[row]
        if key in HEADINGS.values():
            return None
        if key not in self._lines:
            self._lines[key] = roster_line(self.session.world, key)
        return self._lines[key]

    def describe(self, row: int) -> str:
        line = self.line(row)
        return line.description if line else self.rows[row]

    def flags(self, index: Index) -> Qt.ItemFlag:
        pickable = index.isValid() and self.rows[index.row()] not in HEADINGS.values()
        return _PICKABLE if pickable else Qt.ItemFlag.NoItemFlags

    def matches(self, typed: str) -> list[str]:
        """The best first and, among those alike, the standing before the fallen."""
        everyone = cast(self.session.world, Audience.GM)
        ranked = NameIndex(one.name for one in everyone).ranked(typed)
        ranked.sort(key=lambda found: (found[0], everyone[found[1]].fallen))
        return [everyone[place].id for _, place in ranked]

    def _rebuild(self) -> None:
        rows, everyone = [], self.session.world.characters()
        for side, heading in HEADINGS.items():
            if ids := [character.id for character in everyone if character.side == side]:
                rows += [heading, *ids]
        self._lines = {}
        self.row_of = {key: row for row, key in enumerate(rows)}
        self.reset(rows)

    def _follow(self, update: Update) -> None:
        for change in update.changes:
            sides = [
                one.side for one in (change.before, change.after) if isinstance(one, Character)
            ]
            if len(sides) == 1 or len(set(sides)) == 2:
                self._rebuild()
                return
        for key in update.owners & self.row_of.keys():
            self._lines.pop(key, None)
            self.touch(self.row_of[key])
