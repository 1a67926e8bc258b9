"""The speed chart: the segment, who acts now, and who is next."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from dhsheet.services.session import Session
from dhsheet.sheet.order import Order, order_of
from dhsheet.ui.widgets.labels import ElidedLabel
from dhsheet.ui.widgets.layout import row


class TurnOrderStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.order: Order | None = None
        self.clock, self.acting = ElidedLabel("", "strong"), ElidedLabel("", "section", "accent")
        self.remark = ElidedLabel("", "plain", "muted")
        self.setLayout(row(None, self.clock, self.acting, self.remark, gap=10, margin=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        session.changed.connect(self._refresh)
        session.opened.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.order = order = order_of(self.session.world)
        self.clock.setText(f"Turn {order.turn} · segment {order.segment}" if order else "")
        self.acting.setText(order.acting if order else "")
        self.remark.setText(order.remark if order else "")
