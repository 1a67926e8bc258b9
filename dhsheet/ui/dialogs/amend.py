"""Correcting or voiding an old entry, with what would change shown first."""

from dhsheet.campaign.amend import Past, amendment, rewind
from dhsheet.campaign.entries import Entry
from dhsheet.rules.refusal import Refused
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.correction import Correction
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.buttons import chip
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.ui.widgets.layout import column, row
from dhsheet.ui.widgets.steps_view import StepsView
from dhsheet.ui.widgets.task_runner import TaskRunner


class AmendDialog(Dialog):
    def __init__(self, window: MainWindow, number: int, *, void: bool) -> None:
        super().__init__(window, f"Fix entry {number}", (760, 480), "Confirm")
        self.number = number
        self.past: Past | None = None
        self.entry: Entry | None = None
        self.correction: Correction | None = None
        self.void = chip("Void it: it never happened", void, self._follow)
        self.original, self.steps = paragraph(""), StepsView(160)
        self.runner = TaskRunner(lambda work: self.attempt(work, quietly=True), self.reject)
        self.finished.connect(self.runner.stop)
        self._slot = column()
        self.arrange(self.original, self._slot, row(self.void, None), (self.steps, 1), self.runner)

    def refresh(self) -> None:
        self.entry = None
        self.steps.show_steps(())
        self.say("")
        if self.past is None or self.past.seen != self.session.campaign.revision:
            self.runner.start(rewind(self.session.campaign, self.number), self._rewound)
        elif self.correction:
            self.runner.stop()
            self.correction.setEnabled(not self.void.isChecked())
            corrected = None if self.void.isChecked() else self.correction.action()
            if corrected == self.past.action and self.past.entries[0].in_force:
                self.say("Change what was wrong, or void it.")
            else:
                self.runner.start(amendment(self.past, corrected), self._worked_out)

    def confirm(self) -> bool:
        if self.runner.busy:
            raise Refused("It is still being worked out. Look at the result, then confirm.")
        if not (self.past and (entry := self.entry)):
            self.refresh()
            return False
        seen = self.past.seen
        self.session.write(lambda: self.session.campaign.commit_amendment(entry, seen))
        self.session.say(f"{entry.text}. Ctrl+Z takes it back.")
        return True

    def _rewound(self, past: Past) -> None:
        self.past = past
        self.original.setText(f"{self.number}. {past.entries[0].text}")
        if self.correction is None:
            self.correction = Correction(past.action, past.then, self._follow)
            self._slot.addWidget(self.correction)
            if self.correction.fields:
                self.correction.fields["body"].take_focus()
            elif past.entries[0].in_force:
                self.void.setChecked(True)
        self.refresh()

    def _worked_out(self, entry: Entry) -> None:
        self.entry = entry
        self.steps.show_steps(entry.steps)
        self.say("Nothing changes until you confirm.")
