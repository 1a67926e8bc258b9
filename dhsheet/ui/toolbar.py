"""The row of the most used commands, with the turn order at its end."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dhsheet.services.session import Session
from dhsheet.ui.commands import HOLD, NEXT, TOOLBAR, Command
from dhsheet.ui.panels.turn_order import TurnOrderStrip
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.layout import row


class Toolbar(QWidget):
    def __init__(self, session: Session, run: Callable[[Command], None]) -> None:
        super().__init__()
        self.session = session
        self.tools = {
            text: Button(text, partial(run, command), "flat", command.keys.partition(";")[0])
            for text, command in TOOLBAR.items()
        }
        self.strip = TurnOrderStrip(session)
        self.hold = Button("Hold", partial(run, HOLD), "flat", HOLD.keys, "Hold the action")
        self.advance = Button("", partial(run, NEXT), "plain", NEXT.keys, "The next phase")
        layout = row(*self.tools.values(), (self.strip, 1), self.hold, self.advance, gap=2)
        layout.setContentsMargins(6, 0, 8, 4)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        session.opened.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.tools["Undo"].setEnabled(self.session.campaign.head > 0)
        self.tools["Redo"].setEnabled(self.session.campaign.can_redo)
        running = self.session.world.turn is not None
        self.hold.setVisible(running)
        self.advance.relabel("Next phase" if running else "Start turns")
