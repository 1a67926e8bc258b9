"""The row of the most used commands, with the turn order at its end."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolBar

from dhsheet.services.session import Session
from dhsheet.ui.commands.turns import TurnCommands
from dhsheet.ui.panels.turn_order import TurnOrderStrip
from dhsheet.ui.widgets.buttons import CommandButton


class Toolbar(QToolBar):
    def __init__(self, session: Session, tools: Iterable[QAction], turns: TurnCommands) -> None:
        super().__init__("Commands")
        self._turns = turns
        self.setMovable(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.addActions(list(tools))
        self.strip = TurnOrderStrip(session)
        self.strip.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(self.strip)
        self.hold = CommandButton(turns.hold, "flat")
        self._hold_slot = self.addWidget(self.hold)
        self.addWidget(CommandButton(turns.next_phase))
        session.changed.connect(self._follow)
        session.opened.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        running = self._turns.running()
        self._hold_slot.setVisible(running)
        self._turns.next_phase.setIconText("Next phase" if running else "Start turns")
