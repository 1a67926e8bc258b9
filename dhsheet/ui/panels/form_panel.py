"""The panel where the GM types: the hit form, or a short question in its place."""

from PySide6.QtCore import Qt, Signal

from dhsheet.models.gear import LocationModel
from dhsheet.services.session import Session
from dhsheet.ui.attack.hit_form import HitForm
from dhsheet.ui.panels.amount_form import AmountForm, Question
from dhsheet.ui.widgets.form import Form
from dhsheet.ui.widgets.layout import column, tab_order
from dhsheet.ui.widgets.panel import Panel

MARGIN = 9


class FormPanel(Panel):
    """`wanted` says that the GM is about to type here, so it must not be behind a tab."""

    wanted = Signal()
    refitted = Signal()

    def __init__(self, session: Session, locations: LocationModel) -> None:
        super().__init__("Hit")
        self.session = session
        self.hit = HitForm(session, locations)
        self.form: Form = self.hit
        self._layout = column(self.hit, margin=MARGIN)
        self.setLayout(self._layout)
        self.hit.refitted.connect(self.refitted)
        self.hit.fields.changed.connect(self.refitted)
        session.target_changed.connect(self.back_to_hits)
        session.opened.connect(self.back_to_hits)

    def ask(self, question: Question) -> None:
        self.wanted.emit()
        form = AmountForm(self.session, question)
        form.ended.connect(self.back_to_hits)
        self._layout.addWidget(form)
        tab_order(self.hit.tab_stops()[-1], *form.tab_stops())
        self._show(form)
        form.tab_stops()[0].setFocus(Qt.FocusReason.TabFocusReason)  # Which selects its text.

    def back_to_hits(self) -> None:
        if self.form is not self.hit:
            self._show(self.hit)
            self.hit.fields.body.setFocus()

    def hits(self) -> HitForm:
        self.wanted.emit()
        self.back_to_hits()
        return self.hit

    def height_wanted(self) -> int:
        """0 for a plain hit, during which nothing may move."""
        if self.form is self.hit and self.hit.fields.opened_up():
            return 2 * (MARGIN + self.frameWidth()) + self.hit.roomy_height()
        return 0

    def _show(self, form: Form) -> None:
        old, self.form = self.form, form
        old.active = False
        old.hide()
        if old is not self.hit:
            old.deleteLater()
        form.active = True
        form.show()
        form.refresh()
        self.refitted.emit()
