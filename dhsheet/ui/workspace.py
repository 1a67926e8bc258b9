"""The GM's desk: the panels, placed and joined up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSplitter, QWidget

from dhsheet.draw.theme import colour
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.panels.body import BodyView
from dhsheet.ui.panels.form_panel import FormPanel
from dhsheet.ui.panels.heading import Heading
from dhsheet.ui.panels.log import LogPanel
from dhsheet.ui.panels.roster import RosterPanel
from dhsheet.ui.panels.weapons import WeaponPanel
from dhsheet.ui.widgets.layout import column, tab_order
from dhsheet.ui.widgets.panel import Panel


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.roster = RosterPanel(session)
        self.heading, self.body = Heading(session), BodyView(session)
        self.entry = FormPanel(session, self.body.model)
        self.weapons, self.log = WeaponPanel(session), LogPanel(session)
        middle = Panel()
        middle.setLayout(column(self.heading, (self.body, 1), gap=0, margin=8))
        right = _split(
            Qt.Orientation.Vertical, {self.entry: 350, self.weapons: 138, self.log: 165}, 2
        )
        whole = _split(Qt.Orientation.Horizontal, {self.roster: 196, middle: 672, right: 472}, 1)
        self.splits = {"across": whole, "down": right}
        self.setLayout(column(whole, margin=6))
        weapons = self.weapons.list, *self.weapons.buttons.values()
        stops = self.roster.search, self.roster.list, self.body, *self.entry.hit.stops, *weapons
        tab_order(*stops, self.log.list, self.log.fix, self.log.search)
        self.body.picked.connect(self.point_at)
        self.roster.chosen.connect(self._go_to_location)

    def wire(self, command: Callable[..., None]) -> None:
        """Joins the panels' buttons and menus to the commands."""
        roster, log = self.roster.list, self.log.list
        self.body.menu_asked.connect(partial(command, "gear.location_menu"))
        self.weapons.menu_asked.connect(partial(command, "gear.weapon_menu"))
        self.weapons.used.connect(partial(command, "gear.use_weapon"))
        self.entry.hit.roll.clicked.connect(lambda: command("dice.attack"))
        roster.customContextMenuRequested.connect(partial(command, "characters.roster_menu"))
        roster.doubleClicked.connect(lambda: command("characters.edit"))
        log.customContextMenuRequested.connect(partial(command, "past.log_menu", log))
        self.log.fix.clicked.connect(lambda: command("past.amend", False))
        self.log.search.clicked.connect(lambda: command("past.history"))

    def point_at(self, at: str) -> None:
        self.entry.hits().point_at(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        with appearance.canvas(self) as canvas:
            canvas.painter.fillRect(event.rect(), colour(canvas.theme.window))

    def _go_to_location(self) -> None:
        self.entry.hits().location.take_focus()


def _split(way: Qt.Orientation, sizes: dict[QWidget, int], stretchy: int) -> QSplitter:
    splitter = QSplitter(way)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(6)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setStretchFactor(stretchy, 1)
    splitter.setSizes([appearance.px(size) for size in sizes.values()])
    return splitter
