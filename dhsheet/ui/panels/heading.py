"""The target's name and vital figures, above the body."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from dhsheet.services.session import Session
from dhsheet.sheet.vitals import vitals
from dhsheet.ui.widgets.flow_layout import FlowLayout
from dhsheet.ui.widgets.labels import ElidedLabel
from dhsheet.ui.widgets.layout import column, holding, row
from dhsheet.ui.widgets.portrait import PortraitView

# These stand beside the name, and the other figures on the line under it.
BESIDE_THE_NAME = ("BODY", "STUN", "END", "DCV")


class Heading(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.portrait = PortraitView(42)
        self.name, self.conditions = ElidedLabel("", "name"), ElidedLabel("", "badge", "alarm")
        self.details = ElidedLabel("", "note", "muted")
        self.values = {label: ElidedLabel("", "strong") for label in BESIDE_THE_NAME}
        self._captions = {label: ElidedLabel(label, "caption", "muted") for label in self.values}
        who = holding(row(self.name, column(None, self.conditions, None), None, gap=10))
        who.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        figures = (
            holding(row(self._captions[key], self.values[key], gap=3)) for key in self.values
        )
        top = FlowLayout(who, *figures, gap=10, line_gap=0)
        self.setLayout(row(self.portrait, (column(top, self.details, gap=0), 1), margin=2))
        for signal in (session.opened, session.changed, session.target_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        character = self.session.character
        figures = vitals(self.session.world, character.id) if character else ()
        self.name.setText(character.name if character else "")
        self.conditions.setText(", ".join(character.conditions) if character else "")
        self.conditions.setVisible(bool(self.conditions.text()))
        self.portrait.show_image(self.session.portrait())
        self.portrait.setVisible(bool(self.portrait.image))
        by_label = {vital.label: vital for vital in figures}
        for label, value in self.values.items():
            vital = by_label.pop(label, None)
            self._captions[label].setText(label if vital else "")
            value.setText(vital.value if vital else "")
            value.set_tip(vital.why if vital else "")
        self.details.setText(" · ".join(f"{one.label} {one.value}" for one in by_label.values()))
        self.details.set_tip("\n".join(f"{one.label}: {one.why}" for one in by_label.values()))
