"""The form for anything that needs only a number or two, in the hit form's place."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.action import Action
from dhsheet.rules.steps import Step, Tone
from dhsheet.services.session import Session
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.fields import Field, labelled
from dhsheet.ui.widgets.flow_layout import FlowLayout
from dhsheet.ui.widgets.form import Form
from dhsheet.ui.widgets.labels import paragraph


class Question(Struct, frozen=True):
    """`build` gets a field for each label. With `at_once`, blank fields are an answer.

    The fields start with the `answers`, where there are any.
    """

    title: str
    help: str
    labels: tuple[str, ...]
    build: Callable[..., Action]
    at_once: bool = False
    width: int = 110
    answers: tuple[str, ...] = ()


class AmountForm(Form):
    ended = Signal()

    def __init__(self, session: Session, question: Question) -> None:
        super().__init__(session)
        self._question = question
        self.title.setText(question.title)
        self.fields = [
            Field(label, label.lower(), question.width, large=True) for label in question.labels
        ]
        for field, answer in zip(self.fields, question.answers, strict=False):
            field.setText(answer)
        for field in self.fields:
            field.textChanged.connect(self.refresh)
        self._cancel = Button("Cancel", self.ended.emit, tip="Back to hits (Esc)")
        advice = paragraph(question.help, "note")
        self.arrange([self._cancel], FlowLayout(*map(labelled, self.fields), gap=6), advice)
        advice.setVisible(question.at_once and bool(question.help))
        session.changed.connect(self.refresh)

    def tab_stops(self) -> list[QWidget]:
        return [*self.fields, self.apply, self._cancel, self.preview]

    def action(self) -> Action:
        return self._question.build(*self.fields)

    def started(self) -> bool:
        return self._question.at_once or any(field.text().strip() for field in self.fields)

    def prompt(self) -> Iterable[Step]:
        return [Step(self._question.help, Tone.ASIDE)]

    def finish(self) -> None:
        self.ended.emit()
