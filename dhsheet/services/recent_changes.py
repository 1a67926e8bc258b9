"""What just changed for each character, as the players may hear it."""

from PySide6.QtCore import QObject, Signal

from dhsheet.campaign.campaign import Update
from dhsheet.campaign.records import Change
from dhsheet.services.session import Session
from dhsheet.sheet.audience import recent_changes_for


class RecentChanges(QObject):
    """`stale` carries the ids whose sheets differ now, or None for everyone's."""

    stale = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self._changes: dict[str, tuple[Change, ...]] = {}
        self.latest: set[str] = set()
        session.changed.connect(self._follow)
        session.opened.connect(self._forget)

    def about(self, key: str) -> list[str]:
        return recent_changes_for(key, self._changes.get(key, ()), self.session.world)

    def _follow(self, update: Update) -> None:
        owners, before = update.owners, self.latest
        self._changes.update(dict.fromkeys(owners, update.changes))
        self.latest = owners or before
        shared = any(change.id.startswith(("settings", "plan:")) for change in update.changes)
        self.stale.emit(None if shared else owners)

    def _forget(self) -> None:
        self._changes, self.latest = {}, set()
        self.stale.emit(None)
