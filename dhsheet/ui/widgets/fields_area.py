"""Where a form's fields lie: as tall as they are, and scrolling only where it cannot be."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QLayout, QSizePolicy

from dhsheet.ui.widgets.layout import ScrollArea


class FieldsArea(ScrollArea):
    """`refitted` says that the fields need another height."""

    refitted = Signal()

    def __init__(self, fields: QLayout) -> None:
        super().__init__(fields)
        self._fields, self._needed = fields, 0
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self.show_focused)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self._needed)

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), 0)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        if event.type() == QEvent.Type.Resize:
            self.show_focused()
        return handled

    def show_focused(self) -> None:
        if (focused := self.focusWidget()) and focused.hasFocus():
            middle = focused.mapTo(self._fields.parentWidget() or self, focused.rect().center())
            self.ensureVisible(middle.x(), middle.y(), 0, focused.height() // 2 + 1)

    def _fit(self) -> None:
        # Measured without the scroll bar, which would wrap the fields and so keep itself needed.
        needed = self._fields.totalHeightForWidth(self.width())
        if self._fields.minimumSize().width() > self.width():
            needed += self.horizontalScrollBar().sizeHint().height()
        policy = Qt.ScrollBarPolicy
        fits = needed <= self.height()
        wanted = policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAsNeeded
        if wanted != self.verticalScrollBarPolicy():
            self.setVerticalScrollBarPolicy(wanted)
        if needed != self._needed:
            self._needed = needed
            self.updateGeometry()
            self.refitted.emit()
            self.show_focused()
