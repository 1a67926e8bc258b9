"""The parts of the hit form that are seldom needed, and so are built when first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dhsheet.rules.armor import Fate
from dhsheet.rules.numbers import MOST
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.fields import Field, labelled
from dhsheet.ui.widgets.layout import row, tab_order

MORE = {
    "str_push": ("STR push", "STR push roll (3d6)"),
    "extra_dc": ("Extra DC", "Extra DC"),
    "armor": ("Armor loses", "Armor's loss"),
    "body": ("BODY lost", "BODY lost"),
    "stun": ("STUN lost", "STUN lost"),
    "weapon": ("Weapon loses", "Weapon's loss"),
}


class MoreFields(QWidget):
    """They count only while they are shown."""

    def __init__(self, after: QWidget, watch: Callable[..., None]) -> None:
        super().__init__()
        self._after, self._watch = after, watch
        self.fields: dict[str, Field] = {}

    def offer(self, shown: bool) -> None:
        if shown and not self.fields:
            self.fields = {name: Field(label, f"more_{name}") for name, (_, label) in MORE.items()}
            boxes = (labelled(self.fields[name], caption) for name, (caption, _) in MORE.items())
            self.setLayout(row(*boxes, gap=4))
            tab_order(self._after, *self.fields.values())
            self._watch(*self.fields.values())
        self.setVisible(shown)

    def number(self, name: str, least: int = 0, most: int = MOST) -> int | None:
        return None if self.isHidden() else self.fields[name].maybe(least, most)


class FateChips(QWidget):
    """What a critical does to ruined armor."""

    def __init__(self, after: QWidget, changed: Callable[[], None]) -> None:
        super().__init__()
        self._after, self._changed = after, changed
        self._chips: dict[Fate, Button] = {}

    @property
    def fate(self) -> Fate:
        return next((fate for fate, chip in self._chips.items() if chip.isChecked()), Fate.REMOVE)

    def offer(self, shown: bool) -> None:
        if shown and not self._chips:
            tip = "What the critical does to the ruined armor (Alt+M for the next)"
            self._chips = {
                fate: Button(fate.title(), self._changed, "chip", tip=tip) for fate in Fate
            }
            self.setLayout(row(*self._chips.values(), gap=2))
            for chip in self._chips.values():
                chip.setAutoExclusive(True)
            tab_order(self._after, *self._chips.values())
            self.choose(Fate.REMOVE)
        self.setVisible(shown)

    def choose(self, fate: Fate) -> None:
        if self._chips:
            self._chips[fate].setChecked(True)

    def step(self) -> None:
        if self.isVisible():
            fates = list(Fate)
            self._chips[fates[(fates.index(self.fate) + 1) % len(fates)]].click()
