"""What to do next in a new campaign. It goes once there is a party, and foes to meet."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from dhsheet.models.roster import RosterModel
from dhsheet.sheet.roster import PARTY
from dhsheet.ui.widgets.buttons import CommandButton
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.ui.widgets.layout import column

NO_PARTY = "Start with the party: make each character, or import them from files or a campaign."
NO_FOES = "When the party is complete, add foes. Name an encounter to keep them for later."


class FirstSteps(QWidget):
    def __init__(self, roster: RosterModel) -> None:
        super().__init__()
        self._roster = roster
        self._commands: tuple[QAction, ...] = ()
        self.hide()
        roster.modelReset.connect(self._follow)

    def offer(self, *commands: QAction) -> None:
        self._commands = commands
        self._follow()

    def _follow(self) -> None:
        groups = self._roster.groups
        wanted = bool(self._commands) and not (PARTY in groups and len(groups) > 1)
        if wanted:
            if self.layout() is None:
                self._build()
            self.advice.setText(NO_FOES if PARTY in groups else NO_PARTY)
        self.setVisible(wanted)

    def _build(self) -> None:
        """Not before it is needed, since most starts do without it."""
        self.advice = paragraph("", "note")
        buttons = [CommandButton(command) for command in self._commands]
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.advice, *buttons, margin=4))
