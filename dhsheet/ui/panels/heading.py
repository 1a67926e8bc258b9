"""The target's name and vital figures, above the body."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from dhsheet.draw.canvas import width_of
from dhsheet.models.base import plain_tip
from dhsheet.services.session import Session
from dhsheet.sheet.vitals import Vital, vitals
from dhsheet.ui.appearance import appearance


class Heading(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.name = self.conditions = ""
        self.portrait = b""
        self.vitals: tuple[Vital, ...] = ()
        self._spans: list[tuple[float, Vital]] = []
        self.setFixedHeight(appearance.px(42))
        self.setMouseTracking(True)
        for signal in (session.opened, session.changed, session.target_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        character, before = self.session.character, (self.name, self.conditions, self.vitals)
        self.name = character.name if character else ""
        self.conditions = ", ".join(character.conditions) if character else ""
        self.vitals = vitals(self.session.world, character.id) if character else ()
        portrait = self.session.portrait()
        if before != (self.name, self.conditions, self.vitals) or portrait != self.portrait:
            self.portrait = portrait
            figures = (f"{vital.label} {vital.value}" for vital in self.vitals)
            self.setAccessibleName(", ".join(filter(None, [self.name, self.conditions, *figures])))
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x() / appearance.zoom
        self.setToolTip(plain_tip(next((one.why for left, one in self._spans if left <= x), "")))

    def paintEvent(self, _: QPaintEvent) -> None:
        x, self._spans = self.width() / appearance.zoom + 10, []
        widths = [
            max(width_of(one.label, 10), width_of(one.value, 13, True)) for one in self.vitals
        ]
        # In a narrow window the last figures give way to the name.
        while widths and sum(widths) + 14 * len(widths) > x - 90:
            widths.pop()
        with appearance.canvas(self) as canvas, canvas.at(0, 0, appearance.zoom):
            for vital, width in reversed(list(zip(self.vitals, widths, strict=False))):
                x -= width + 14
                self._spans.append((x, vital))
                canvas.text(x, 14, vital.label, 10, canvas.theme.muted)
                canvas.text(x, 31, vital.value, 13, bold=True)
            if self.portrait:
                from dhsheet.draw.portrait import draw_portrait

                draw_portrait(canvas, QRectF(0.5, 0.5, 38, 38), self.portrait, 96)
                canvas.painter.translate(44, 0)
                x -= 44
            size = 22 if width_of(self.name, 22, True) < x - 14 and not self.conditions else 17
            canvas.text(2, 18 if self.conditions else 29, self.name, size, bold=True, room=x - 14)
            if self.conditions:
                width = min(x - 14, width_of(self.conditions, 11, True) + 12)
                canvas.box(QRectF(2, 23, width, 16), canvas.theme.alarm_soft, radius=8)
                canvas.text(
                    8, 35, self.conditions, 11, canvas.theme.alarm, bold=True, room=width - 8
                )
