"""The open campaign and what the GM is pointing at, as signals that every view follows."""

from collections.abc import Callable

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from dhsheet.campaign.action import Action, Outcome
from dhsheet.campaign.campaign import Campaign, Update
from dhsheet.campaign.entries import Entry
from dhsheet.campaign.errors import StorageError
from dhsheet.campaign.state import World
from dhsheet.rules.characters import Character
from dhsheet.rules.refusal import Refused
from dhsheet.sheet.audience import Audience, cast


class Session(QObject):
    """`target` and `location` are ids, or "". `pending` is the outcome being previewed."""

    opened = Signal()
    changed = Signal(object)
    target_changed = Signal()
    location_changed = Signal()
    previewed = Signal()
    message_posted = Signal(str, bool)
    storage_error_changed = Signal(object)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._watcher: QFileSystemWatcher | None = None
        self.campaign = campaign
        self._begin()

    def _begin(self) -> None:
        self.campaign.listeners.append(self._announce)
        self.target = self._first()
        self.location = self.layer = ""
        self.pending: Outcome | None = None
        self.storage_error: StorageError | None = None

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def character(self) -> Character | None:
        return self.world.find(self.target, Character)

    def portrait(self) -> bytes:
        """The target's. It is read from the file, and the sheet is still of use without it."""
        try:
            return self.world.portrait(self.target)
        except StorageError:
            return b""

    def need_target(self) -> Character:
        if (character := self.character) is None:
            raise Refused("There is nobody here yet. Add a character first.")
        return character

    def open(self, campaign: Campaign, *, same_table: bool = False) -> None:
        """`same_table` keeps what the GM is pointing at and typing, for a copy of this campaign."""
        self.campaign.close()
        self.campaign = campaign
        if same_table:
            campaign.listeners.append(self._announce)
            self._announce(Update((), rewritten=True))
        else:
            self._begin()
            self.opened.emit()
        self.report(None)
        if self._watcher:
            self.follow()

    def follow(self) -> None:
        """From now on, what other processes commit shows up by itself."""
        if self._watcher is None:
            self._watcher = QFileSystemWatcher(self)
            self._watcher.fileChanged.connect(self.refresh)
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if self.campaign.path.exists():
            self._watcher.addPath(str(self.campaign.path))
        self.refresh()

    def refresh(self) -> None:
        try:
            self.campaign.refresh()
        except StorageError as storage_error:
            if str(storage_error) != str(self.storage_error):
                self.report(storage_error)

    def close(self) -> None:
        if self._watcher:
            self._watcher.blockSignals(True)
        self.campaign.close()

    def aim(self, target: str) -> None:
        if target != self.target:
            self.target, self.layer, self.pending = target, "", None
            self.target_changed.emit()

    def point_at(self, location: str, layer: str = "") -> None:
        if (location, layer) != (self.location, self.layer):
            self.location, self.layer = location, layer
            self.location_changed.emit()

    def preview(self, outcome: Outcome | None) -> None:
        if outcome is not self.pending:
            self.pending = outcome
            self.previewed.emit()

    def do(self, action: Action) -> Entry:
        return self.write(lambda: self.campaign.do(action))

    def announce(self, action: Action) -> None:
        """For a command whose effect might go unnoticed."""
        self.say(f"{self.do(action).text}. Ctrl+Z takes it back.")

    def undo(self) -> None:
        entry = self.write(lambda: self.campaign.undo(self.campaign.revision))
        self.say(f"Undone: {entry.text}")

    def redo(self) -> None:
        entry = self.write(lambda: self.campaign.redo(self.campaign.revision))
        self.say(f"Redone: {entry.text}")

    def write(self, commit: Callable[[], Entry]) -> Entry:
        try:
            entry = commit()
        except StorageError as storage_error:
            self.report(storage_error)
            raise
        self.report(None)
        return entry

    def attempt(self, work: Callable[[], object]) -> bool:
        """For commands that have no field to show a refusal beside."""
        try:
            work()
        except Refused as refusal:
            self.message_posted.emit(str(refusal), True)
            return False
        return True

    def say(self, text: str) -> None:
        self.message_posted.emit(text, False)

    def report(self, storage_error: StorageError | None) -> None:
        if storage_error or self.storage_error:
            self.storage_error = storage_error
            self.storage_error_changed.emit(storage_error)

    def _announce(self, update: Update) -> None:
        self.pending = None
        lost = self.character is None
        if lost:
            self.target, self.layer = self._first(), ""
        self.changed.emit(update)
        if lost:
            self.target_changed.emit()

    def _first(self) -> str:
        return next((character.id for character in cast(self.world, Audience.GM)), "")
