"""The field that names an attacker and a weapon: "Orc 1, Battle axe"."""

from PySide6.QtGui import QKeyEvent, QMouseEvent

from dhsheet.campaign.state import State
from dhsheet.models.session import Session
from dhsheet.rules.characters import Character
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.steps import folded, listed
from dhsheet.ui.look import look
from dhsheet.ui.widgets import ENTER, Field, Key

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
    broken = {weapon.id for _, weapon in armed if weapon.fabric.spent}
    return dict(sorted(choices.items(), key=lambda pair: pair[1][1] in broken))


class AttackerField(Field):
    def __init__(self, session: Session) -> None:
        super().__init__("By (optional)", "by", large=True)
        self.session = session
        self.setFont(look.font(14))
        self.setPlaceholderText("Attacker, weapon")
        self.setToolTip("Type a few letters, or press Down (Alt+B)")
        self._known: dict[str, tuple[str, str]] = {}
        self._listed_at: object = None
        self.textEdited.connect(self._offer)

    def choose(self, attacker: str, weapon: str | None = None) -> None:
        """With no weapon given, the first that is at hand."""
        character = self.session.world.find(attacker, Character)
        choices = choices_of(self.session.world, character) if character else {}
        label = next((k for k, ids in choices.items() if weapon in (None, ids[1])), "")
        self._known = {label: choices[label]} if label else {}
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer() and self.completer().popup()
        offering = bool(popup and popup.isVisible())
        if event.key() == Key.Key_Down and not offering:
            self._offer("")
        elif popup and offering and event.key() in (*ENTER, Key.Key_Escape, Key.Key_Tab):
            # These keys close the list, and must not also apply or clear the hit.
            if event.key() != Key.Key_Escape and popup.currentIndex().isValid():
                self.setText(popup.currentIndex().data())
            popup.hide()
            event.accept()
        else:
            super().keyPressEvent(event)

    def _matching(self, typed: str) -> dict[str, tuple[str, str]]:
        campaign = self.session.campaign
        if self._listed_at != campaign.revision:
            self._listed_at = campaign.revision
            self._all = [
                (label, f" {folded(label.replace(',', ' '))} ", ids)
                for character in campaign.world.characters()
                for label, ids in choices_of(self.session.world, character).items()
            ]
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

    def _offer(self, typed: str) -> None:
        from PySide6.QtCore import QStringListModel
        from PySide6.QtWidgets import QCompleter

        if self.completer() is None:
            self._offered = QStringListModel(self)
            self.setCompleter(QCompleter(self._offered, self))
            self.completer().setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self.completer().setMaxVisibleItems(12)
        self._offered.setStringList(list(self._matching(typed))[:200])
        self.completer().complete()
