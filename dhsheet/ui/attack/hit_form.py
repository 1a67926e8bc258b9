"""The form for a located hit: click, type, Enter."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from dhsheet.campaign.actions.attacks import Attacker, Hit, Miss
from dhsheet.models.gear import LocationModel
from dhsheet.rules.armor import ArmorState, Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.hits import Ruling
from dhsheet.rules.locations import find_location
from dhsheet.rules.numbers import MOST
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone
from dhsheet.rules.swing import Effort
from dhsheet.rules.weapons import Weapon
from dhsheet.services.session import Session
from dhsheet.sheet.lines import multipliers
from dhsheet.ui.attack.attacker_field import AttackerField
from dhsheet.ui.attack.hit_extras import FateChips, MoreFields
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.fields import Field, labelled
from dhsheet.ui.widgets.form import Form
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.layout import column, row

CHIPS = {
    "killing": ("Killing", "Alt+K", "Only resistant defense stops its BODY"),
    "normal": ("Normal", "Alt+N", "Clubs and fists: all defense counts, and STUN is typed"),
    "after": ("After defenses", "Alt+A", "The BODY typed is what got through"),
    "piercing": ("Piercing", "Alt+I", "Armor piercing halves the defenses"),
    "energy": ("Energy", "Alt+Y", "Against ED, not PD"),
    "critical": ("Critical", "Alt+C", "Strips armor that was already ruined"),
    "more": ("More", "Alt+O", "STR push, extra DCs, and overriding the result"),
}


class HitForm(Form):
    def __init__(self, session: Session, locations: LocationModel) -> None:
        super().__init__(session)
        self._locations = locations
        self._weapon = ""
        # The app's own dice, by the name of the field that each filled.
        self.rolls: dict[str, str] = {}
        self.missed = False
        self._acting = self._default = self._attacker = ""
        self.location = Field("Location", "location", 72, large=True)
        self.body = Field("BODY", "body", 72, large=True)
        self.stun = Field("STUN", "stun", 66, large=True)
        self.by = AttackerField(session)
        self.push = Field("Push roll (3d6)", "push", 48)
        self.push.setToolTip("The 3d6 rolled for a Weapon Push (Alt+U)")
        self.extra_str = Field("Extra STR", "extra_str", 44)
        self.extra_str.setToolTip("STR added for this blow (Alt+X)")
        self.chips = {
            name: Button(text, self._toggler(name), "chip", keys, tip)
            for name, (text, keys, tip) in CHIPS.items()
        }
        self.chips["killing"].setChecked(True)
        self.roll = Button(
            "Roll", None, keys="Ctrl+R", tip="Roll the whole attack into the preview"
        )
        self.fates = FateChips(self.chips["critical"], self.refresh)
        self.more = MoreFields(self.chips["more"], self.watch)
        self._stun_box = labelled(self.stun)
        *flags, more = self.chips.values()
        title = row((self.title, 1), self.roll, self.apply)
        effort = (
            Caption("Push roll", 12, "muted"),
            self.push,
            Caption("+STR", 12, "muted"),
            self.extra_str,
        )
        self.setLayout(
            column(
                title,
                row(
                    labelled(self.location),
                    labelled(self.body),
                    self._stun_box,
                    (labelled(self.by), 1),
                ),
                row(*flags, None, gap=4),
                row(*effort, more, None, self.fates, gap=4),
                self.more,
                (self.preview, 1),
                gap=5,
            )
        )
        for box in (self._stun_box, self.fates, self.more):
            box.hide()
        typed = self.location, self.body, self.stun, self.by, self.push, self.extra_str
        self.stops: list[QWidget] = [*typed, *self.chips.values(), self.roll, self.apply]
        self.location.textChanged.connect(self._follow_location)
        self.by.textChanged.connect(self._follow_weapon)
        self.watch(*typed)
        session.target_changed.connect(self._follow_target)
        session.changed.connect(self._follow_turn)
        for signal in (session.changed, session.target_changed):
            signal.connect(self.refresh)
        session.opened.connect(self._start_over)
        self._follow_turn()
        self.refresh()

    def on(self, chip: str) -> bool:
        return self.chips[chip].isChecked()

    def watch(self, *fields: Field) -> None:
        for field in fields:
            field.textEdited.connect(partial(self._typed_over, field.name))
        super().watch(*fields)

    def forget_attack(self) -> None:
        """A roll to hit is against one target, and what followed from it goes with it."""
        if self.rolls.pop("attack", "") or self.rolls.get("body"):
            self.rolls.pop("location", "")
            self.chips["critical"].setChecked(False)
            if self.rolls.pop("body", ""):
                self.body.setText("")
                self.stun.setText("")
        self.missed = False

    def point_at(self, at: str, layer: str = "") -> None:
        if at != self.session.location:
            self.rolls.pop("location", "")
        self.location.setText(at)
        self.session.point_at(at, layer)
        self.refresh()
        self.body.take_focus()

    def place(self) -> str:
        if (target := self.session.character) is None:
            raise Refused("There is nobody to hit yet.")
        return find_location(self.session.world.plan(target.plan), self.location.text()).id

    def attacker(self) -> Attacker | None:
        effort = Effort(
            self.push.maybe(3, 18),
            self.more.number("str_push", 3, 18),
            self.extra_str.maybe(-MOST) or 0,
            self.more.number("extra_dc", -MOST) or 0,
        )
        if chosen := self.by.chosen():
            return Attacker(*chosen, effort)
        if effort != Effort():
            raise Refused("Name the attacker: a push or extra STR works on a weapon.", "by")
        return None

    def action(self) -> Hit | Miss:
        rolls = tuple(self.rolls.values())
        if self.missed and (by := self.attacker()):
            return Miss(self.session.target, by, rolls)
        at = self.place()
        blow = Blow(
            self.body.number(),
            self.stun.maybe() if self.on("normal") else None,
            *map(self.on, ("normal", "after", "piercing", "energy")),
        )
        ruling = Ruling(*map(self.more.number, ("armor", "body", "stun", "weapon")))
        critical = self.fates.fate if self.on("critical") else None
        session = self.session
        return Hit(
            session.target, at, blow, critical, self.attacker(), session.layer, ruling, rolls
        )

    def started(self) -> bool:
        return self.missed or bool(self.body.text().strip())

    def prompt(self) -> Iterator[Step]:
        if (target := self.session.character) is None:
            yield Step("Add characters, then click where one is hit.", Tone.ASIDE)
            return
        if line := self._locations.line_at(self.session.location):
            stun_x, normal_x, body_x, _ = multipliers(self.session.world.plan(target.plan), line.id)
            yield Step(line.description)
            yield Step(f"STUN × {stun_x}, normal STUN × {normal_x}, BODY × {body_x}", Tone.ASIDE)
        else:
            yield Step("Click a location, type the BODY rolled, and press Enter.", Tone.ASIDE)
        yield from map(Step, self.rolls.values())
        if by := self.attacker():
            from dhsheet.sheet.swings import before_the_roll

            yield from before_the_roll(self.session.world, by)

    def refresh(self) -> None:
        if not self.active:
            return
        target = self.session.character
        self.title.say(f"Hit {target.name}" if target else "Hit")
        self._stun_box.setVisible(self.on("normal"))
        line = self._locations.line_at(self.session.location)
        self.fates.offer(self.on("critical") and bool(line and line.state == ArmorState.RUINED))
        super().refresh()

    def enter(self) -> None:
        if self.location.hasFocus() and self.session.location and not self.started():
            self.body.take_focus()
        else:
            self.submit()

    def finish(self) -> None:
        """All but the target and the location is for one hit."""
        self.active, self.rolls, self.missed = False, {}, False
        for field in self.fields:
            if field is not self.location and field.text():
                field.setText("")
        for name, chip in self.chips.items():
            chip.setChecked(name == "killing")
        self.fates.choose(Fate.REMOVE)
        self.more.hide()
        self.session.point_at(self.session.location)
        self.location.setModified(False)
        self._attacker = ""
        self._use_default()
        self.active = True
        self.refresh()
        self.body.setFocus()

    def carry_over(self, old: "HitForm") -> None:
        """Takes up what was typed into a form that this one replaces."""
        if old.on("more"):
            self.chips["more"].click()
        for field, typed in zip(self.fields, old.fields, strict=False):
            field.setText(typed.text())
        for name, chip in self.chips.items():
            chip.setChecked(old.on(name))
        self.rolls, self.missed = old.rolls, old.missed
        self.refresh()
        self.fates.choose(old.fates.fate)
        (self.body if self.session.location else self.location).setFocus()
        self.refresh()

    def set_normal(self, normal: bool) -> None:
        self.chips["normal"].setChecked(normal)
        self.chips["killing"].setChecked(not normal)

    def _toggler(self, name: str) -> Callable[[], None]:
        def toggled() -> None:
            if name in ("killing", "normal"):
                self.set_normal(name == "normal")
            elif name == "more":
                self.show_more()
            self.refresh()

        return toggled

    def show_more(self) -> None:
        self.more.offer(self.on("more"))
        (self.more.fields["body"] if self.on("more") else self.body).take_focus()

    def overrule_miss(self) -> bool:
        """Whether there was one. The log then says why a MISS did damage."""
        missed, self.missed = self.missed, False
        if missed:
            self.rolls["attack"] += ", overruled"
        return missed

    def _typed_over(self, name: str, _: str) -> None:
        overruled = self.overrule_miss()
        if name == "body" and name in self.rolls:
            self.stun.setText("")  # It came from the same dice.
        if self.rolls.pop("body" if name == "stun" else name, "") or overruled:
            self.refresh()

    def _forget_effort(self) -> None:
        """A roll, a push or extra STR belongs to the one who was attacking."""
        self.forget_attack()
        efforts = [self.more.fields.get(name) for name in ("str_push", "extra_dc")]
        for field in filter(None, (self.push, self.extra_str, *efforts)):
            self.rolls.pop(field.name, "")
            field.setText("")

    def _follow_target(self) -> None:
        if "attack" in self.rolls:
            self.forget_attack()
        self._follow_location()

    def _follow_turn(self) -> None:
        """Whoever is acting is the attacker until the GM names another."""
        turn = self.session.world.turn
        acting = turn.acting if turn and not turn.recovering else ""
        untouched = self.by.text() == self._default
        if acting != self._acting:
            self._acting = acting
            self._forget_effort()
            self._use_default()
        elif acting and untouched:
            self._use_default()  # The weapon at hand may have changed.

    def _use_default(self) -> None:
        self.by.choose(self._acting)
        self._default = self.by.text()

    def _follow_location(self) -> None:
        try:
            self.session.point_at(self.place())
        except Refused:
            self.session.point_at("")

    def _follow_weapon(self) -> None:
        """A club is normal damage until the GM says otherwise."""
        try:
            attacker, key = self.by.chosen() or ("", "")
        except Refused:
            attacker = key = ""
        if attacker and attacker != self._attacker:
            if self._attacker:
                self._forget_effort()
            self._attacker = attacker
        elif key != self._weapon:
            self.forget_attack()
        if key != self._weapon:
            known = [self.session.world.find(one, Weapon) for one in (self._weapon, key)]
            was, now = (bool(one and one.damage and one.damage.normal) for one in known)
            self._weapon = key
            if was != now:
                self.set_normal(now)

    def _start_over(self) -> None:
        self.location.setText("")
        self._follow_turn()
        self.finish()
