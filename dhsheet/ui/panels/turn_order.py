"""The speed chart as a strip: the segment, who acts now, and who is next."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from dhsheet.draw.canvas import width_of
from dhsheet.models.base import plain_tip
from dhsheet.rules.turns import SEGMENTS
from dhsheet.services.session import Session
from dhsheet.sheet.order import Order, order_of
from dhsheet.ui.appearance import appearance


class TurnOrderStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.order: Order | None = None
        session.changed.connect(self._refresh)
        session.opened.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (order := order_of(self.session.world)) != self.order:
            self.order = order
            said = (
                f"Turn {order.turn}, segment {order.segment}: {order.acting}; {order.remark}"
                if order
                else ""
            )
            self.setAccessibleName(said)
            self.setToolTip(plain_tip(said))
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        if not (order := self.order):
            return
        theme, right = appearance.theme, self.width() / appearance.zoom - 6
        with appearance.canvas(self) as canvas, canvas.at(0, 0, appearance.zoom):
            x = 20 + canvas.text(12, 19, f"Turn {order.turn}", 13, bold=True)
            for segment in SEGMENTS if right > 480 else (order.segment,):
                now, own = segment == order.segment, segment in order.phases
                fill = theme.accent if now else theme.accent_soft if own else theme.well
                canvas.box(QRectF(x, 5, 17, 19), fill, radius=4)
                ink = theme.on_accent if now else theme.accent if own else theme.muted
                canvas.text(x + 8.5, 18.5, str(segment), 11, ink, bold=now or own, align=0.5)
                x += 19
            width = min(width_of(order.acting, 14, True) + 18, max(40, right - x - 70))
            canvas.box(QRectF(x + 6, 2, width, 25), theme.accent_soft, radius=6)
            canvas.text(x + 15, 19.5, order.acting, 14, theme.accent, bold=True, room=width - 16)
            canvas.text(
                x + width + 14, 19, order.remark, 13, theme.muted, room=right - x - width - 14
            )
