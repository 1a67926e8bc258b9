"""Running the turn order."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.turns import ActHeld, EndFight, NextPhase
from dhsheet.ui.commands.command import Command, Context
from dhsheet.ui.widgets.menus import LiveMenu


class TurnCommands:
    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session
        session, command = context.session, partial(Command, context)
        self.next_phase = command(
            "&Next phase", lambda: session.do(NextPhase()), "F2", applies=context.has_target
        )
        self.hold = command(
            "H&old the action",
            lambda: session.do(NextPhase(hold=True)),
            "Shift+F2",
            short="Hold",
            applies=self.running,
        )
        end = command("&End the fight", lambda: session.announce(EndFight()), applies=self.running)
        held = LiveMenu("&Use a held action", self._fill_held, context.window)
        self.entries: list[QAction | QMenu] = [self.next_phase, self.hold, held, end]

    def running(self) -> bool:
        return self._session.world.turn is not None

    def _fill_held(self, menu: QMenu) -> None:
        session, turn = self._session, self._session.world.turn
        holders = [one for one in session.world.characters() if turn and one.id in turn.holding]
        for holder in holders:
            self._context.offer(menu, holder.name, partial(session.do, ActHeld(holder.id)))
        if not holders:
            menu.addAction("Nobody is holding").setEnabled(False)
