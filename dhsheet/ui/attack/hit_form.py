"""The form for a located hit: click, type, Enter."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from dhsheet.campaign.action import Action
from dhsheet.campaign.attack_in_progress import AttackInProgress
from dhsheet.models.gear import LocationModel
from dhsheet.rules.armor import ArmorState
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone
from dhsheet.services.session import Session
from dhsheet.sheet.lines import multipliers
from dhsheet.ui.attack.attack_fields import AttackFields
from dhsheet.ui.widgets.buttons import CommandButton
from dhsheet.ui.widgets.form import Form


class HitForm(Form):
    def __init__(self, session: Session, locations: LocationModel) -> None:
        super().__init__(session)
        self._locations = locations
        # The attack as the turn order would have it, to tell when the GM has named another.
        self._by_default = AttackInProgress()
        self.fields = AttackFields(lambda: session.world)
        self.roll = CommandButton()
        self.arrange([self.roll], self.fields)
        self.fields.changed.connect(self._follow_fields)
        session.target_changed.connect(self._follow_target)
        session.changed.connect(self._follow_campaign)
        session.opened.connect(self._start_over)
        self._start_over()

    def tab_stops(self) -> list[QWidget]:
        return [*self.fields.tab_stops(), self.roll, self.apply, self.preview]

    def point_at(self, at: str, layer: str = "") -> None:
        self.fields.set_location(at, layer)
        self.fields.body.take_focus()

    def name_attacker(self, attacker: str, weapon: str | None = None) -> None:
        attack = self.fields.attack.with_attacker(self.session.world, attacker, weapon)
        self.fields.set_attacker(attack)

    def change(self, how: Callable[[AttackInProgress], AttackInProgress]) -> None:
        """For the app's own dice. A refusal is shown in place, and changes nothing."""
        try:
            self.fields.set_attack(how(self.fields.checked(with_location=False)))
        except Refused as refusal:
            self.complain(refusal)
        else:
            self.fields.body.take_focus()

    def action(self) -> Action:
        attack = self.fields.checked(with_location=not self.fields.attack.missed)
        return attack.action(self.session.world)

    def started(self) -> bool:
        return self.fields.attack.started or bool(self.fields.body.text().strip())

    def prompt(self) -> Iterator[Step]:
        world, target = self.session.world, self.session.character
        if target is None:
            yield Step("Add characters, then click where one is hit.", Tone.ASIDE)
            return
        if line := self._locations.line_at(self.session.location):
            stun_x, normal_x, body_x, _ = multipliers(world.plan(target.plan), line.id)
            yield Step(line.description)
            yield Step(f"STUN × {stun_x}, normal STUN × {normal_x}, BODY × {body_x}", Tone.ASIDE)
        else:
            yield Step("Click a location, type the BODY rolled, and press Enter.", Tone.ASIDE)
        yield from self.fields.checked(with_location=False).steps_before_damage(world)

    def refresh(self) -> None:
        if not self.active:
            return
        target = self.session.character
        self.title.setText(f"Hit {target.name}" if target else "Hit")
        line = self._locations.line_at(self.session.location)
        self.fields.offer_fates(line is not None and line.state == ArmorState.RUINED)
        super().refresh()

    def enter(self) -> None:
        if self.fields.location.hasFocus() and self.session.location and not self.started():
            self.fields.body.take_focus()
        else:
            self.submit()

    def finish(self) -> None:
        self._by_default = self.fields.attack.cleared(self.session.world)
        self.fields.start_from(self._by_default)
        self.fields.body.setFocus()

    def _follow_fields(self) -> None:
        self.session.point_at(self.fields.attack.at, self.fields.attack.layer)
        self.refresh()

    def _follow_target(self) -> None:
        self.fields.set_target(self.session.target)

    def _follow_campaign(self) -> None:
        """Whoever is acting is the attacker, with what is at hand, until the GM names another."""
        self.fields.by.forget_attackers()
        world, attack = self.session.world, self.fields.attack
        was, now = self._by_default, AttackInProgress().with_acting(world)
        self._by_default = now
        untouched = (attack.attacker, attack.weapon) == (was.attacker, was.weapon)
        if now.attacker != was.attacker or (untouched and now.weapon != was.weapon):
            self.fields.set_attacker(attack.with_acting(world))
        else:
            self.refresh()

    def _start_over(self) -> None:
        self.fields.by.forget_attackers()
        self._by_default = AttackInProgress(self.session.target).with_acting(self.session.world)
        self.fields.start_from(self._by_default)
