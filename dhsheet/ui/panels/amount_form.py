"""The form for anything that needs only a number or two, in the hit form's place."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from PySide6.QtCore import Signal

from dhsheet.campaign.action import Action
from dhsheet.rules.steps import Step, Tone
from dhsheet.services.session import Session
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.fields import Field, labelled
from dhsheet.ui.widgets.form import Form
from dhsheet.ui.widgets.layout import column, row


class Question(Struct, frozen=True):
    """`build` gets a field for each label. With `at_once`, blank fields are an answer."""

    title: str
    help: str
    labels: tuple[str, ...]
    build: Callable[..., Action]
    at_once: bool = False
    width: int = 110


class AmountForm(Form):
    ended = Signal()

    def __init__(self, session: Session, ask: Question) -> None:
        super().__init__(session)
        self._ask = ask
        self.title.say(ask.title)
        self.watch(*(Field(label, label.lower(), ask.width, large=True) for label in ask.labels))
        cancel = Button("Cancel (Esc)", self.ended.emit)
        self.setLayout(
            column(
                row((self.title, 1), cancel, self.apply),
                row(*map(labelled, self.fields), None),
                (self.preview, 1),
            )
        )
        self.stops = [*self.fields, self.apply, cancel]
        session.changed.connect(self.refresh)

    def action(self) -> Action:
        return self._ask.build(*self.fields)

    def started(self) -> bool:
        return self._ask.at_once or any(field.text().strip() for field in self.fields)

    def prompt(self) -> Iterable[Step]:
        return [Step(self._ask.help, Tone.ASIDE)]

    def finish(self) -> None:
        self.ended.emit()
