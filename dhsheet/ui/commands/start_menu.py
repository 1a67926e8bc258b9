"""Putting the Windows bundle in the Start menu, and taking it out again."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QStatusBar

from dhsheet.services.start_menu import StartMenuEntry
from dhsheet.ui.commands.command import Command, Context
from dhsheet.ui.widgets.buttons import Button

ADD, REMOVE = "Add dhsheet to the &Start menu", "Remove dhsheet from the &Start menu"
TIP = "Campaigns will also open with a double-click. The Help menu can do this later, or undo it."


class StartMenuCommands(QObject):
    """The menu always has the command. A button offers it once, and goes when play begins."""

    def __init__(
        self, context: Context, entry: StartMenuEntry, menu: QMenu, status: QStatusBar
    ) -> None:
        super().__init__(context)
        self._session, self._entry = context.session, entry
        self._command = Command(context, ADD, self._add_or_remove)
        menu.insertAction(menu.actions()[-1], self._command)
        menu.aboutToShow.connect(self._relabel)
        self._offer = Button("Add to the Start menu", self._command.trigger, "badge", TIP)
        status.insertPermanentWidget(1, self._offer)
        self._offer.hide()
        self._session.changed.connect(self._offer.hide)
        if self._should_offer(context.preferences.start_menu_offered_for):
            self._offer.show()
            context.preferences.start_menu_offered_for = str(entry.program)
            context.preferences.save()

    def _should_offer(self, offered_for: str) -> bool:
        entry = self._entry
        if self._session.world.turn or entry.is_added():
            return False
        # Only someone who took the offer hears it again, from a copy in a new place.
        return not offered_for or (offered_for != str(entry.program) and entry.leads_elsewhere())

    def _relabel(self) -> None:
        self._command.setText(REMOVE if self._entry.is_added() else ADD)

    def _add_or_remove(self) -> None:
        self._offer.hide()
        if self._entry.is_added():
            self._entry.remove()
            self._session.say("dhsheet has left the Start menu. Your campaigns are untouched.")
        else:
            self._entry.add()
            self._session.say("dhsheet is in the Start menu, and a double-click opens a campaign.")
