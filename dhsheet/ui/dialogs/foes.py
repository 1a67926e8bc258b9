"""Adding foes from the bestiary."""

from PySide6.QtGui import QKeyEvent

from dhsheet.campaign.actions.library import RemoveFromLibrary
from dhsheet.exchange.bestiary import BestiaryEntry, add_foes_action, bestiary, read_order
from dhsheet.models.grid import Cell, GridRow
from dhsheet.rules.armor import Armor
from dhsheet.rules.names import best_matches
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.steps import listed
from dhsheet.sheet.lines import location_lines
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.buttons import ChoiceChips
from dhsheet.ui.widgets.fields import Field, captioned, labelled
from dhsheet.ui.widgets.figure_view import FigureView
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.layout import column, row

SHOWN = ("STR", "DEX", "BODY", "STUN", "SPD")


class FoesDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Add foes", (1060, 540), "Add")
        self._beasts: dict[str, BestiaryEntry] = {}
        self.order = Field("Who, and how many", "foes", large=True)
        self.order.setPlaceholderText("orc x 12, ogre, warhorse")
        self.gear = ChoiceChips(("Fresh", "Battered"), "Fresh")
        columns = {"Name": 140, **dict.fromkeys(SHOWN, 48), "Gear": 0, "From": 80}
        self.list, self.figure = Grid("Bestiary", columns, "No foe of that name."), FigureView()
        self.order.textChanged.connect(self._follow)
        self.list.moved.connect(self._draw)
        self.list.doubleClicked.connect(lambda: self.attempt(self.enter))
        left = column(row((labelled(self.order), 1), captioned("Their gear", self.gear)), self.list)
        forget = self.button("Remove template", self._forget)
        self.arrange((row((left, 3), (self.figure, 1), gap=12), 1), extra=[forget])
        self.order.setFocus()

    def refresh(self) -> None:
        self._beasts = {beast.name: beast for beast in bestiary(self.world)}
        rows = []
        for beast in self._matching(read_order(self._terms()[-1])[0]):
            character, gear = (
                beast.dossier.character,
                ", ".join(one.name for one in beast.dossier.items),
            )
            source = Cell("yours" if beast.key else "suggested", "muted")
            numbers = (str(character[name]) for name in SHOWN)
            rows.append(GridRow.of(beast.name, Cell(beast.name, bold=True), *numbers, gear, source))
        self.list.show_rows(rows, from_the_top=True)
        self._orders()

    def confirm(self) -> bool:
        action = add_foes_action(
            self._orders(), self.main.die if self.gear.value == "Battered" else None
        )
        self.do(action)
        self.session.aim(action.dossiers[0].character.id)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.order.hasFocus() and self.list.step(event)):
            super().keyPressEvent(event)

    def _terms(self) -> list[str]:
        return [term for term in self.order.text().split(",") if term.strip()] or [""]

    def _matching(self, name: str) -> list[BestiaryEntry]:
        beasts = list(self._beasts.values())
        return [beasts[place] for place in best_matches(name, list(self._beasts))]

    def _orders(self) -> list[tuple[BestiaryEntry, int]]:
        """The last one typed is whichever the list is on."""
        orders = []
        for name, count in map(read_order, self._terms()):
            if not (found := self._matching(name)):
                raise Refused(f"There is no foe called {quoted(name)}.", "foes")
            orders.append((found[0], count))
        orders[-1] = self._beasts.get(self.list.key(), orders[-1][0]), orders[-1][1]
        self.say(f"Adds {listed([f'{beast.name} × {count}' for beast, count in orders])}.")
        return orders

    def _draw(self) -> None:
        if beast := self._beasts.get(self.list.key()):
            plan = self.world.plan(beast.dossier.character.plan)
            pieces = [item for item in beast.dossier.items if isinstance(item, Armor)]
            self.figure.use(self.world.plan_files(plan.name).svg)
            self.figure.show_states(
                {one.id: one.state for one in location_lines(plan, pieces, self.world.rules)}
            )
            self.attempt(self._orders, quietly=True)

    def _forget(self) -> None:
        beast = self._beasts.get(self.list.key())
        self.do(RemoveFromLibrary(beast.key if beast else ""))
