"""How many of a stack to give, sell or drop."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from dhsheet.campaign.state import State
from dhsheet.rules.items import Gear
from dhsheet.ui.widgets.fields import Field, label_for
from dhsheet.ui.widgets.layout import row


class StackCount(QWidget):
    """It is shown only while one stack is selected, and forgets its number with that stack."""

    def __init__(self) -> None:
        super().__init__()
        self._stack: Gear | None = None
        self.field = Field("How many", "count", 64)
        self.setLayout(row(label_for(self.field, self.field.label), self.field, gap=3))
        self.hide()

    def follow(self, state: State, ids: Sequence[str]) -> None:
        stack = state.find(ids[0], Gear) if len(ids) == 1 else None
        if stack != self._stack:
            self._stack = stack
            self.field.clear()
            self.field.setPlaceholderText(f"all {stack.quantity:,}" if stack else "")
            self.setVisible(stack is not None and stack.quantity > 1)

    def count(self) -> int | None:
        """None is all that is selected. A stack has its number, which no later fix can raise."""
        if self._stack is None or not self._stack.quantity:
            return None
        return self.field.maybe(1, self._stack.quantity) or self._stack.quantity
