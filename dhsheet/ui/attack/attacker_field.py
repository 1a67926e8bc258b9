"""The field that names an attacker and a weapon: "Orc 1, Battle axe"."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.steps import folded, listed
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.keys import ENTER, Key

if TYPE_CHECKING:
    from dhsheet.ui.widgets.grid import Grid

MOST_OFFERED, ROWS_SHOWN = 200, 9
UNARMED = "no weapon"


def choices_of(state: State, character: Character) -> dict[str, tuple[str, str]]:
    armed = state.weapon_labels(character.id).items()
    choices = {
        f"{character.name}, {label}": (character.id, weapon.id)
        for label, weapon in sorted(armed, key=lambda pair: not pair[1].ready)
        if weapon.damage
    }
    choices[f"{character.name}, {UNARMED}"] = character.id, ""
    # A useless weapon comes last, so that it is never the default.
    broken = {weapon.id for _, weapon in armed if weapon.durability.spent}
    return dict(sorted(choices.items(), key=lambda pair: pair[1][1] in broken))


class AttackerField(Field):
    def __init__(self, session: Session) -> None:
        super().__init__("By (optional)", "by", large=True)
        self.session = session
        self.setFont(appearance.font(14))
        self.setPlaceholderText("Attacker, weapon")
        self.setToolTip("Type a few letters, or press Down (Alt+B)")
        self._known: dict[str, tuple[str, str]] = {}
        self._listed_at: object = None
        self._matched: dict[str, dict[str, tuple[str, str]]] = {}
        self.offers: Grid | None = None
        self.textEdited.connect(self._typed)

    def choose(self, attacker: str, weapon: str | None = None) -> None:
        """With no weapon given, the first that is at hand."""
        character = self.session.world.find(attacker, Character)
        choices = choices_of(self.session.world, character) if character else {}
        label = next((k for k, ids in choices.items() if weapon in (None, ids[1])), "")
        self._known = {label: choices[label]} if label else {}
        if label != self.text():
            self.setText(label)
            self.setCursorPosition(0)

    def chosen(self) -> tuple[str, str] | None:
        """The ids of the attacker and the weapon. Any words that fit only one attacker will do."""
        typed = self.text().strip()
        if not typed:
            return None
        if typed not in self._known:
            self._known = {typed: self._resolve(typed)}
        return self._known[typed]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.selectAll()
        self._offer("")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.offers:
            self.offers.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        offers, key = self.offers, event.key()
        if not (offers and offers.isVisible()):
            if key == Key.Key_Down:
                self._offer("")
            else:
                super().keyPressEvent(event)
        # Enter and Esc close the list, and must not also apply or clear the hit.
        elif key in ENTER:
            self._take()
        elif key == Key.Key_Escape:
            offers.hide()
        elif not offers.step(event):
            super().keyPressEvent(event)

    def _matching(self, typed: str) -> dict[str, tuple[str, str]]:
        campaign = self.session.campaign
        if self._listed_at != campaign.revision:
            self._listed_at, self._matched = campaign.revision, {}
            self._all = [
                (label, f" {folded(label.replace(',', ' '))} ", ids)
                for character in campaign.world.characters()
                for label, ids in choices_of(self.session.world, character).items()
            ]
        # The preview, the weapon and the list each ask after the same key.
        if typed not in self._matched:
            self._matched = {typed: self._search(typed)}
        return self._matched[typed]

    def _search(self, typed: str) -> dict[str, tuple[str, str]]:
        words = folded(typed.replace(",", " ")).split()
        # A number must match whole, or "Orc 1" would also be Orc 12.
        starts = [f" {word} " if word.isdigit() else f" {word}" for word in words]
        found = [one for one in self._all if all(start in one[1] for start in starts)]
        exact = " ".join(words)
        named = [
            one for one in found if exact in (one[1].strip(), folded(one[0].rpartition(",")[0]))
        ]
        return {label: ids for label, _, ids in named or found}

    def _resolve(self, typed: str) -> tuple[str, str]:
        found = self._matching(typed)
        attackers = list(dict.fromkeys(attacker for attacker, _ in found.values()))
        if not attackers:
            raise Refused(f"No attacker or weapon matches {quoted(typed)}.", "by")
        if attackers[1:]:
            names = listed([self.session.world.character(key).name for key in attackers], 4)
            raise Refused(f"{quoted(typed)} fits {names}. Type more, or pick one.", "by")
        return next(iter(found.values()))

    def _typed(self, text: str) -> None:
        if text.strip():
            self._offer(text)
        elif self.offers:
            self.offers.hide()

    def _offer(self, typed: str) -> None:
        """A list inside the window: a popup would swallow the GM's next click or key."""
        from dhsheet.models.grid import GridRow
        from dhsheet.ui.widgets.grid import Grid

        if self.offers is None:
            self.offers = Grid("Attackers", {"": 0})
            self.offers.setParent(self.window())
            self.offers.setProperty("floating", True)
            self.offers.horizontalHeader().hide()
            self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.offers.clicked.connect(self._take)
            self.destroyed.connect(self.offers.deleteLater)
        labels = list(self._matching(typed))[:MOST_OFFERED]
        self.offers.show_rows([GridRow.of(label, label) for label in labels], from_the_top=True)
        corner = self.mapTo(self.window(), self.rect().bottomLeft())
        height = appearance.px(25) * min(len(labels), ROWS_SHOWN) + 4
        self.offers.setGeometry(corner.x(), corner.y() + 3, self.width(), height)
        self.offers.raise_()
        self.offers.setVisible(bool(labels))

    def _take(self) -> None:
        if self.offers:
            self.setText(self.offers.key())
            self.offers.hide()
