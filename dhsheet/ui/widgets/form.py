"""What every entry form does: preview while the GM types, and apply on Enter."""

from collections.abc import Iterable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.action import Action
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone
from dhsheet.services.session import Session
from dhsheet.ui.widgets.buttons import Button, press_focused
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.keys import ENTER, Key
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.steps_view import StepsView


class Form(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.fields: list[Field] = []
        self.active = True
        self.title = Caption("", 16, bold=True)
        self.preview = StepsView()
        self.preview.setMinimumHeight(160)  # The longest hit, in the smallest text.
        self.apply = Button("Apply (Enter)", self.submit, "primary")

    def action(self) -> Action:
        """Raises Refused where what is typed makes no action."""
        raise NotImplementedError

    def started(self) -> bool:
        """Whether enough is typed to preview, or to complain of."""
        raise NotImplementedError

    def prompt(self) -> Iterable[Step]:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def watch(self, *fields: Field) -> None:
        self.fields += fields
        for field in fields:
            field.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        if not self.active:
            return
        try:
            outcome = self.session.campaign.preview(self.action()) if self.started() else None
            steps = outcome.steps if outcome else tuple(self.prompt())
        except Refused as refusal:
            self.session.preview(None)
            self.complain(refusal)
            return
        self._mark("")
        self.preview.show_steps(steps)
        self.session.preview(outcome)

    def submit(self) -> None:
        # The form rests until it is cleared, or it would preview the same hit a second time.
        self.active = False
        try:
            self.session.do(self.action())
        except Refused as refusal:
            self.complain(refusal)
            for field in self.fields:
                if field.name == refusal.field:
                    field.take_focus()
            return
        finally:
            self.active = True
        self.finish()

    def complain(self, refusal: Refused) -> None:
        self._mark(refusal.field)
        self.preview.show_steps([Step(str(refusal), Tone.ALARM)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat() and not press_focused(self):
                self.enter()
        elif event.key() == Key.Key_Escape:
            self.finish()
        else:
            event.ignore()

    def enter(self) -> None:
        self.submit()

    def _mark(self, name: str) -> None:
        for field in self.fields:
            field.mark(field.name == name)
