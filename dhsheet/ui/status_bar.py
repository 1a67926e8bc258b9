"""The status bar: the latest message, whether all is saved, and whether phones are served."""

from collections.abc import Callable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QStatusBar

from dhsheet.services.session import Session
from dhsheet.services.sharing import Sharing
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.labels import ElidedLabel, Label


class StatusBar(QStatusBar):
    def __init__(self, session: Session, sharing: Sharing, set_up: Callable[[], object]) -> None:
        """`set_up` is what a click on the sharing badge does."""
        super().__init__()
        self._session, self._sharing = session, sharing
        self.notice, self.saved = ElidedLabel("", "note", "accent"), Label("", "note", "muted")
        self.badge = Button("", set_up, "badge", "Phones can see the party")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.notice, 1)
        self.addPermanentWidget(self.badge)
        self.addPermanentWidget(self.saved)
        session.message_posted.connect(self._show_message)
        session.changed.connect(self._clear_message)
        session.storage_error_changed.connect(self._show_saved)
        sharing.changed.connect(self._show_sharing)
        self._show_saved()
        self._show_sharing()

    def _show_message(self, text: str, alarming: bool) -> None:
        self.notice.setText(text)
        self.notice.set_ink("alarm" if alarming else "accent")
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _clear_message(self) -> None:
        self.notice.setText("")

    def _show_saved(self) -> None:
        failing = self._session.storage_error is not None
        self.saved.setText("Not saving" if failing else "All saved")
        self.saved.set_ink("alarm" if failing else "muted")

    def _show_sharing(self) -> None:
        publisher = self._sharing.publisher
        self.badge.relabel(f"Sharing on {publisher.host}" if publisher else "")
        self.badge.setVisible(publisher is not None)
