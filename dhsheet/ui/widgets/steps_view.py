"""The preview: every step of an outcome, or why there is none."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from dhsheet.draw.steps import draw_steps, leading, step_rows
from dhsheet.models.base import plain_tip
from dhsheet.rules.steps import Step
from dhsheet.ui.appearance import appearance

PAD = 8


class StepsView(QWidget):
    """Long outcomes are set smaller so that they fit; past that, the wheel scrolls them."""

    def __init__(self, height: int = 90) -> None:
        super().__init__()
        self.steps: tuple[Step, ...] = ()
        self._skipped = 0
        self.setMinimumHeight(appearance.px(height))
        self.setMouseTracking(True)
        self.setAccessibleName("Preview")

    @property
    def text(self) -> str:
        return "\n".join(step.text for step in self.steps)

    def show_steps(self, steps: Iterable[Step]) -> None:
        if (steps := tuple(steps)) != self.steps:
            self.steps, self._skipped = steps, 0
            self.setAccessibleDescription(self.text)
            self.update()

    def mouseMoveEvent(self, _: QMouseEvent) -> None:
        self.setToolTip(plain_tip(self.text) if len(self.steps) > 8 else "")

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._skipped += -1 if event.angleDelta().y() > 0 else 1
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        width, height = self.width() / appearance.zoom, self.height() / appearance.zoom
        for size in (13, 12, 11):
            rows = step_rows(self.steps, size, width - 2 * PAD)
            if len(rows) <= (fits := int((height - PAD) / leading(size))):
                break
        self._skipped = max(0, min(self._skipped, len(rows) - fits))
        with appearance.canvas(self) as canvas, canvas.at(0, 0, appearance.zoom):
            canvas.box(QRectF(0, 0, width, height), canvas.theme.well, radius=6)
            draw_steps(canvas, PAD + 2, PAD - 3, rows[self._skipped :][:fits], size)
            if len(rows) > fits:
                thumb = QRectF(
                    width - 6, height * self._skipped / len(rows), 4, height * fits / len(rows)
                )
                canvas.box(thumb, canvas.theme.muted, radius=2)
