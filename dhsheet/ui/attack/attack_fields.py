"""The fields of an attack, for the hit form and for Fix."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from dhsheet.campaign.attack_in_progress import AttackInProgress
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Fate
from dhsheet.rules.characters import Character
from dhsheet.rules.locations import find_location
from dhsheet.rules.refusal import Refused
from dhsheet.sheet.attackers import attacker_label
from dhsheet.ui.attack.attacker_field import AttackerField
from dhsheet.ui.attack.number_fields import NumberField, effort_field, ruling_field
from dhsheet.ui.widgets.buttons import Button, ChoiceChips
from dhsheet.ui.widgets.fields import Field, beside_label, labelled
from dhsheet.ui.widgets.flow_layout import FlowLayout
from dhsheet.ui.widgets.keys import with_key
from dhsheet.ui.widgets.layout import column, holding

# Each chip's text, key and tooltip. Those after the first two are named as the attack's flags.
CHIPS = {
    "killing": ("Killing", "Alt+K", "Only resistant defense stops its BODY"),
    "normal": ("Normal", "Alt+N", "Clubs and fists: all defense counts, and STUN is typed"),
    "after_defenses": ("After defenses", "Alt+A", "The BODY typed is what got through"),
    "piercing": ("Piercing", "Alt+I", "Armor piercing halves the defenses"),
    "energy": ("Energy", "Alt+Y", "Against ED, not PD"),
    "critical": ("Critical", "Alt+C", "Strips armor that was already ruined"),
}
MORE_KEY, FATE_KEY = "Alt+O", "Alt+M"


class AttackFields(QWidget):
    """It shows `attack`, and passes each edit to it. The attack decides what goes with what."""

    changed = Signal()

    def __init__(self, state: Callable[[], State]) -> None:
        super().__init__()
        self._state = state
        self.attack = AttackInProgress()
        # Why the text of a field cannot be read, for those where it cannot.
        self._mistakes: dict[Field, Refused] = {}
        self.location = Field("Location", "location", 72, large=True)
        self.by = AttackerField(state)
        self.body = NumberField(
            "BODY", "body", 72, lambda attack: attack.body, AttackInProgress.with_body, large=True
        )
        self.stun = NumberField(
            "STUN", "stun", 66, lambda attack: attack.stun, AttackInProgress.with_stun, large=True
        )
        self.push = effort_field("Push roll (3d6)", "push", is_roll=True)
        self.extra_str = effort_field("Extra STR", "extra_str")
        self.extras = {
            "STR push": effort_field("STR push roll (3d6)", "str_push", is_roll=True),
            "Extra DC": effort_field("Extra DC", "extra_dc"),
            "Armor loses": ruling_field("Armor's loss", "armor"),
            "BODY lost": ruling_field("BODY lost", "body"),
            "STUN lost": ruling_field("STUN lost", "stun"),
            "Weapon loses": ruling_field("Weapon's loss", "weapon"),
        }
        self._numbers = [self.body, self.stun, self.push, self.extra_str, *self.extras.values()]
        self.chips = {
            name: Button(text, partial(self._toggled, name), "chip", with_key(tip, key))
            for name, (text, key, tip) in CHIPS.items()
        }
        tip = with_key("STR push, extra DCs, and overriding the result", MORE_KEY)
        self.more = Button("More", self._more_toggled, "chip", tip)
        self.fates = ChoiceChips([fate.title() for fate in Fate], "Remove", self._fate_chosen)
        self.fates.setToolTip(with_key("What the critical does to the ruined armor", FATE_KEY))
        self._arrange()
        self.location.textEdited.connect(self._location_typed)
        self.by.entered.connect(self._attacker_entered)
        for field in self._numbers:
            field.textEdited.connect(partial(self._number_typed, field))
        self.start_from(self.attack)

    def _arrange(self) -> None:
        self._stun_box, by = labelled(self.stun), labelled(self.by)
        by.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._extras_box = holding(
            FlowLayout(*(labelled(field, caption) for caption, field in self.extras.items()))
        )
        effort = beside_label("Push roll", self.push), beside_label("+STR", self.extra_str)
        self.setLayout(
            column(
                FlowLayout(labelled(self.location), labelled(self.body), self._stun_box, by, gap=6),
                FlowLayout(*self.chips.values()),
                FlowLayout(*effort, self.more, self.fates),
                self._extras_box,
                gap=5,
            )
        )

    def tab_stops(self) -> list[QWidget]:
        typed = [self.location, self.body, self.stun, self.by, self.push, self.extra_str]
        return [*typed, *self.chips.values(), *self.fates.chips, self.more, *self.extras.values()]

    def shortcuts(self) -> list[tuple[str, str, Callable[[], object]]]:
        """What each key is called, the key, and what it does."""
        return [
            ("Location", "Alt+L", self.location.take_focus),
            ("BODY", "Alt+D", self.body.take_focus),
            ("Attacker", "Alt+B", self.by.take_focus),
            ("Push roll", "Alt+U", self.push.take_focus),
            ("Extra STR", "Alt+X", self.extra_str.take_focus),
            *((text, key, self.chips[name].click) for name, (text, key, _) in CHIPS.items()),
            ("Remove, useless or leave", FATE_KEY, self._next_fate),
            ("More", MORE_KEY, self.more.click),
        ]

    def checked(self, *, with_location: bool = True) -> AttackInProgress:
        """The attack, unless the text of some field cannot be read."""
        for field in (self.location, self.by, *self._numbers):
            if field in self._mistakes and (with_location or field is not self.location):
                raise self._mistakes[field]
        return self.attack

    def start_from(self, attack: AttackInProgress) -> None:
        """Whatever was typed goes, readable or not."""
        self._mistakes = {}
        self.more.setChecked(False)
        self._show(attack, anew=True)

    def set_attack(self, attack: AttackInProgress) -> None:
        self._show(attack)

    def set_target(self, target: str) -> None:
        """What is typed as the location is read again, since the body may be another kind."""
        self._show(self.attack.with_target(self._state(), target), typed_in=self.location)
        self._location_typed()

    def set_location(self, at: str, layer: str | None = None) -> None:
        self._mistakes.pop(self.location, None)
        self.location.setText(at)
        self._show(self.attack.with_location(at, layer))

    def set_attacker(self, attack: AttackInProgress) -> None:
        """As `set_attack`, and half-typed words give way to its attacker's name."""
        self._mistakes.pop(self.by, None)
        self._name_attacker(attack)
        self._show(attack)

    def offer_fates(self, ruined: bool) -> None:
        self.fates.setVisible(ruined and self.attack.critical)

    def _show(
        self, attack: AttackInProgress, typed_in: Field | None = None, *, anew: bool = False
    ) -> None:
        """Only a field whose value has changed is rewritten, and never under the GM's fingers."""
        old, self.attack = self.attack, attack

        def needs_rewriting(field: Field, was: object, now: object) -> bool:
            if stale := anew or (was != now and field is not typed_in):
                self._mistakes.pop(field, None)
            return stale

        if needs_rewriting(self.location, old.at, attack.at):
            self.location.setText(attack.at)
        if needs_rewriting(self.by, (old.attacker, old.weapon), (attack.attacker, attack.weapon)):
            self._name_attacker(attack)
        for field in self._numbers:
            if needs_rewriting(field, field.value_in(old), value := field.value_in(attack)):
                field.setText("" if value is None else str(value))
        for name, chip in self.chips.items():
            chip.setChecked(not attack.normal if name == "killing" else getattr(attack, name))
        self.fates.choose(attack.fate.title())
        if any(field.text() for field in self.extras.values()):
            self.more.setChecked(True)
        self._extras_box.setVisible(self.more.isChecked())
        self._stun_box.setVisible(attack.normal or bool(self.stun.text()))
        self.changed.emit()

    def _name_attacker(self, attack: AttackInProgress) -> None:
        self.by.setText(attacker_label(self._state(), attack.attacker, attack.weapon))
        self.by.setCursorPosition(0)

    def _location_typed(self) -> None:
        state, at = self._state(), ""
        self._mistakes.pop(self.location, None)
        target = state.find(self.attack.target, Character)
        try:
            if target and self.location.text().strip():
                at = find_location(state.plan(target.plan), self.location.text()).id
        except Refused as refusal:
            self._mistakes[self.location] = refusal
        self._show(self.attack.with_location(at), self.location)

    def _attacker_entered(self) -> None:
        attack = self.attack
        self._mistakes.pop(self.by, None)
        try:
            choice = self.by.chosen()
        except Refused as refusal:
            self._mistakes[self.by] = refusal
        else:
            ids = (choice.attacker, choice.weapon) if choice else ("", "")
            attack = attack.with_attacker(self._state(), *ids)
        self._show(attack, self.by)

    def _number_typed(self, field: NumberField, _: str) -> None:
        value = None
        self._mistakes.pop(field, None)
        try:
            value = field.typed_value()
        except Refused as refusal:
            self._mistakes[field] = refusal
        self._show(field.put_in(self.attack, value), field)

    def _toggled(self, name: str) -> None:
        if name in ("killing", "normal"):
            self._show(self.attack.with_normal(name == "normal"))
        else:
            self._show(self.attack.with_flags(**{name: self.chips[name].isChecked()}))

    def _fate_chosen(self) -> None:
        self._show(self.attack.with_fate(Fate(self.fates.value.lower())))

    def _next_fate(self) -> None:
        if self.fates.isVisible():
            fates = list(Fate)
            following = fates[(fates.index(self.attack.fate) + 1) % len(fates)]
            self._show(self.attack.with_fate(following))

    def _more_toggled(self) -> None:
        """What is hidden must not count."""
        attack = self.attack
        if not self.more.isChecked():
            for field in self.extras.values():
                self._mistakes.pop(field, None)
                field.clear()
                attack = field.put_in(attack, None)
        self._show(attack)
        (self.extras["BODY lost"] if self.more.isChecked() else self.body).take_focus()
