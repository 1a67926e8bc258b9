"""An area attack: several targets, one BODY, a preview row for each."""

from functools import partial

from dhsheet.campaign.actions.attacks import Blast, BlastTarget
from dhsheet.models.grid import Cell, GridRow
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Side, new_conditions, wound_summary
from dhsheet.rules.dice import read_dice
from dhsheet.rules.locations import read_coverage
from dhsheet.rules.numbers import read_number
from dhsheet.rules.refusal import Refused
from dhsheet.rules.rolling import roll_area
from dhsheet.rules.steps import Step, Tone, counted
from dhsheet.sheet.audience import Audience, cast
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.buttons import chip
from dhsheet.ui.widgets.fields import Field, labelled
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.layout import column, row
from dhsheet.ui.widgets.steps_view import StepsView

BODY, STUN, DEF, EXEMPT = 1, 2, 3, 4


class AreaDialog(Dialog):
    def __init__(self, window: MainWindow, picked: list[str]) -> None:
        super().__init__(window, "Area attack", (1200, 640), "Apply (Enter)")
        self.picked = set(picked)
        self.typed: dict[tuple[str, int], str] = {}
        self.rolls: tuple[str, ...] = ()
        self._steps: dict[str, tuple[Step, ...]] = {}
        self.body, self.stun = (
            Field("BODY", "body", 84, large=True),
            Field("STUN in all", "stun", 84, large=True),
        )
        self.dice = Field("Or roll dice", "damage", 96, large=True)
        self.dice.setPlaceholderText("3d6K")
        self.flags = {
            name: chip(name.title(), run=self._follow) for name in ("normal", "piercing", "energy")
        }
        self.everyone = Grid("Who is caught", {"Who is caught": 0})
        columns = {
            "Target": 130,
            "BODY": 56,
            "STUN": 56,
            "DEF": 50,
            "Exempt": 86,
            "Takes": 250,
            "Armor": 0,
        }
        self.rows, self.steps = (
            Grid("Preview", columns, "Tick those who are caught."),
            StepsView(132),
        )
        sides = {"Foes": Side.FOE, "Party": Side.PARTY, "None": None}
        quick = (self.button(text, partial(self._pick_side, side)) for text, side in sides.items())
        buttons = column(None, row(self.button("Roll", self._roll), *self.flags.values()))
        top = row(labelled(self.body), labelled(self.stun), labelled(self.dice), buttons, None)
        left, right = (
            column(self.everyone, row(*quick, None)),
            column(top, (self.rows, 1), self.steps),
        )
        self.body.textEdited.connect(self._body_typed)
        self.stun.textEdited.connect(self._typed_over)
        self.everyone.ticked.connect(self._toggle)
        self.rows.table.edited.connect(self._adjust)
        self.rows.moved.connect(self._show_steps)
        self.session.changed.connect(self._list_everyone)
        self._list_everyone()
        self.arrange((row((left, 1), (right, 5), gap=12), 1))
        self.body.setFocus()

    def refresh(self) -> None:
        blow, storage_error = None, None
        try:
            blow = self._blow() if self.body.text().strip() else None
        except Refused as refusal:
            storage_error = refusal
        self._steps = {}
        self.rows.show_rows([self._row(key, blow) for key in self._targets()])
        self._show_steps()
        if storage_error:
            raise storage_error
        self.say(
            " ".join(self.rolls)
            or f"{counted(len(self._steps), 'target')}. Type in a row to change it for one."
        )

    def enter(self) -> None:
        if self.dice.hasFocus():
            self._roll()
        else:
            super().enter()

    def confirm(self) -> bool:
        return self.do(Blast(self._blow(), tuple(map(self._caught, self._targets())), self.rolls))

    def _targets(self) -> list[str]:
        return [key for key in self._order if key in self.picked]

    def _blow(self) -> Blow:
        flags = {name: flag.isChecked() for name, flag in self.flags.items()}
        return Blow(self.body.number(), self.stun.maybe(), **flags)

    def _caught(self, key: str) -> BlastTarget:
        character = self.world.character(key)
        typed = {
            place: self.typed.get((key, place), "").strip() for place in (BODY, STUN, DEF, EXEMPT)
        }
        body, stun, defense = (
            read_number(typed[place], f"{character.name}'s {label}") if typed[place] else None
            for place, label in ((BODY, "BODY"), (STUN, "STUN"), (DEF, "DEF"))
        )
        exempt = (
            read_coverage(self.world.plan(character.plan), typed[EXEMPT]) if typed[EXEMPT] else ()
        )
        return BlastTarget(key, exempt, body, stun, defense)

    def _row(self, key: str, blow: Blow | None) -> GridRow:
        character, mean, takes, armor = self.world.character(key), "", Cell(), ""
        self._steps[key] = (Step("Type the BODY rolled.", Tone.ASIDE),)
        try:
            result = self._caught(key).resolve(self.world, blow or Blow(0))
            mean = str(result.mean_defense)
            if blow:
                self._steps[key], armor = result.steps, result.armor_summary
                ink = "alarm" if new_conditions(character, result.wearer) else "text"
                takes = Cell(wound_summary(character, result.wearer), ink, bold=True)
                if result.wearer == character:
                    takes = Cell(result.steps[1].text, "muted")
        except Refused as refusal:
            takes, self._steps[key] = Cell(str(refusal), "alarm"), (Step(str(refusal), Tone.ALARM),)
        hints = {BODY: self.body.text(), STUN: self.stun.text(), DEF: mean, EXEMPT: "none"}
        cells = (Cell(self.typed.get((key, place), ""), hint=hint) for place, hint in hints.items())
        return GridRow.of(
            key,
            character.name,
            *cells,
            takes,
            Cell(armor, "alarm" if " ruined" in armor else "text"),
        )

    def _list_everyone(self) -> None:
        everyone = cast(self.world, Audience.GM)
        self._order = [one.id for one in everyone]
        cells = (
            Cell(one.name, "muted" if one.fallen else "text", tick=one.id in self.picked)
            for one in everyone
        )
        self.everyone.show_rows(
            [GridRow.of(key, cell) for key, cell in zip(self._order, cells, strict=True)]
        )

    def _pick(self, picked: set[str]) -> None:
        self.picked = picked
        self._list_everyone()
        self._follow()

    def _pick_side(self, side: Side | None) -> None:
        there = {
            one.id
            for one in self.world.characters()
            if one.side == side and not (one.dead or one.away)
        }
        self._pick(there | self.picked if side else set())

    def _toggle(self, key: str) -> None:
        self._pick(self.picked ^ {key})

    def _adjust(self, key: str, place: int, text: str) -> None:
        self.typed[key, place] = text
        self._follow()

    def _body_typed(self) -> None:
        # STUN that was rolled came from the BODY that is being replaced.
        if self.rolls:
            self.stun.clear()
        self._typed_over()

    def _typed_over(self) -> None:
        self.rolls = ()
        self._follow()

    def _show_steps(self) -> None:
        self.steps.show_steps(self._steps.get(self.rows.key(), ()))

    def _roll(self) -> None:
        dice = read_dice(self.dice.text())
        rolled = roll_area(self.main.die, dice)
        self.rolls = (rolled.words,)
        self.flags["normal"].setChecked(dice.normal)
        self.body.setText(str(rolled.body))
        self.stun.setText(str(rolled.stun))
        self.body.take_focus()
        self.refresh()
