"""An old action's fields, for the GM to correct: the same ones that it was entered in.

Names are those of the time, so someone who has since been cleared away can be picked.
"""

from typing import Any

from msgspec.structs import fields as struct_fields
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QWidget

from dhsheet.campaign.action import Action
from dhsheet.campaign.actions.attacks import Blast, Hit, Miss, Transform, WholeBody
from dhsheet.campaign.actions.damage import HarmWeapon, SetBody
from dhsheet.campaign.actions.healing import Heal, Rest
from dhsheet.campaign.attack_in_progress import AttackInProgress
from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character
from dhsheet.rules.numbers import MOST
from dhsheet.rules.refusal import Refused
from dhsheet.ui.attack.area_fields import AreaFields
from dhsheet.ui.attack.attack_fields import AttackFields
from dhsheet.ui.widgets.fields import Field, captioned, filled, keyed_choice, labelled
from dhsheet.ui.widgets.layout import column, row, tab_order

# The numbers that were typed for each kind of action, by attribute.
NUMBERS: dict[type[Action], dict[str, str]] = {
    WholeBody: {"body": "BODY", "stun": "STUN"},
    Heal: {"body": "BODY", "stun": "STUN", "end": "END"},
    HarmWeapon: {"body": "BODY"},
    SetBody: {"body": "BODY"},
    Transform: {"body": "BODY"},
    Rest: {"days": "Days"},
}


class Correction(QWidget):
    """By itself it corrects nothing: for an action that can only be voided or restored."""

    changed = Signal()
    first_field: Field | None = None

    def __init__(self, old: Action) -> None:
        super().__init__()
        self._old = old

    def action(self) -> Action:
        return self._old


def correction_for(old: Action, then: State) -> Correction:
    if isinstance(old, Hit | Miss):
        return AttackCorrection(old, then)
    if isinstance(old, Blast):
        return AreaCorrection(old, then)
    return NumberCorrection(old, then) if type(old) in NUMBERS else Correction(old)


class AttackCorrection(Correction):
    def __init__(self, old: Hit | Miss, then: State) -> None:
        super().__init__(old)
        self._then = then
        self.target = _target_choice(then, old.target)
        self.fields = fields = AttackFields(lambda: then)
        # With its dice as mere words, the numbers stay when the target or the attacker changes.
        words = tuple(map(str, old.rolls))
        self._as_entered = replace(AttackInProgress.from_action(old), rolls=words)
        fields.start_from(self._as_entered)
        self.first_field = fields.body
        self.setLayout(column(captioned("Target", self.target), fields))
        tab_order(self.target, *fields.tab_stops())
        for text, key, run in fields.shortcuts():
            self.addAction(text, QKeySequence(key), run)
        self.target.currentIndexChanged.connect(self._choose_target)
        fields.changed.connect(self.changed)

    def action(self) -> Action:
        # The armor there may be ruined only after the fix, so the choice is always open.
        self.fields.offer_fates(ruined=True)
        _picked(self.target)
        attack = self.fields.checked(with_location=not self.fields.attack.missed)
        return self._old if attack == self._as_entered else attack.action(self._then)

    def _choose_target(self) -> None:
        self.fields.set_target(self.target.currentData())


class AreaCorrection(Correction):
    def __init__(self, old: Blast, then: State) -> None:
        super().__init__(old)
        self.fields = AreaFields(lambda: then)
        self.fields.start_from(old)
        self.first_field = self.fields.body
        self.setLayout(column(self.fields))
        self.fields.changed.connect(self.changed)

    def action(self) -> Action:
        self.fields.preview_rows()
        return self.fields.action()


class NumberCorrection(Correction):
    def __init__(self, old: Action, then: State) -> None:
        super().__init__(old)
        self.target = (
            _target_choice(then, old.target) if isinstance(old, WholeBody | Heal) else None
        )
        self.numbers = {
            name: filled(label, getattr(old, name), name)
            for name, label in NUMBERS[type(old)].items()
        }
        self.first_field = next(iter(self.numbers.values()))
        layout = row(*((labelled(field), 1) for field in self.numbers.values()))
        if self.target:
            layout.insertLayout(0, captioned("Target", self.target), 2)
            self.target.currentIndexChanged.connect(self.changed)
        self.setLayout(layout)
        for field in self.numbers.values():
            field.textChanged.connect(self.changed)

    def action(self) -> Action:
        old = self._old
        defaults = {one.name: one.default for one in struct_fields(old) if not one.required}
        changes: dict[str, Any] = {"target": _picked(self.target)} if self.target else {}
        for name, field in self.numbers.items():
            if field.text().strip() or (name not in defaults and getattr(old, name) is not None):
                changes[name] = field.number(-MOST if isinstance(old, SetBody) else 0)
            else:
                changes[name] = defaults.get(name)
        return replace(old, **changes)


def _target_choice(then: State, target: str) -> QComboBox:
    """Nobody is picked in place of a target who is gone."""
    gone = {} if then.find(target, Character) else {"": "Someone who is not in the campaign"}
    return keyed_choice(gone | {one.id: one.name for one in then.characters()}, target)


def _picked(target: QComboBox) -> str:
    if key := target.currentData():
        return str(key)
    raise Refused("Its target is not in the campaign at that point. Pick another, or void it.")
