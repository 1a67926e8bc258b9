"""An attack while it is being entered, in the hit form, in Fix or on the command line."""

from collections.abc import Callable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.actions.attacks import Attacker, Hit, Miss
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Character
from dhsheet.rules.combat_values import ToHit, dcv_of, ocv_of
from dhsheet.rules.hits import Ruling
from dhsheet.rules.push_odds import push_odds, push_odds_steps
from dhsheet.rules.refusal import Refused
from dhsheet.rules.rolls import (
    ANYWHERE,
    SHOTS,
    AttackRoll,
    DamageRoll,
    Die,
    LocationRoll,
    Pushed,
    PushRoll,
    Roll,
    most_damage,
    roll_damage,
    roll_location,
    roll_steps,
    throw,
)
from dhsheet.rules.steps import Step, Tone
from dhsheet.rules.swing import Effort, Swing, push_roll, why_no_push
from dhsheet.rules.weapons import Weapon, default_weapon

AIMED = "aimed"


class AttackInProgress(Struct, frozen=True):
    """Each change returns a new one, without whatever no longer goes with it.

    A change to the value that is there already returns an equal one, so a form can pass on every
    edit. `layer` is the id of the armor that the GM picked; `weapon` is empty for none.
    """

    target: str = ""
    at: str = ""
    layer: str = ""
    attacker: str = ""
    weapon: str = ""
    body: int | None = None
    stun: int | None = None
    normal: bool = False
    after_defenses: bool = False
    piercing: bool = False
    energy: bool = False
    critical: bool = False
    fate: Fate = Fate.REMOVE
    effort: Effort = Effort()
    ruling: Ruling = Ruling()
    missed: bool = False
    rolls: tuple[Roll, ...] = ()

    # To and from the journal.

    @classmethod
    def from_action(cls, action: Hit | Miss) -> Self:
        by = action.by or Attacker("")
        attack = cls(
            target=action.target,
            attacker=by.id,
            weapon=by.weapon,
            effort=by.effort,
            rolls=action.rolls,
        )
        if isinstance(action, Miss):
            return replace(attack, missed=True)
        blow = action.blow
        return replace(
            attack,
            at=action.at,
            layer=action.piece,
            body=blow.body,
            stun=blow.stun,
            normal=blow.normal,
            after_defenses=blow.after_defenses,
            piercing=blow.piercing,
            energy=blow.energy,
            critical=action.critical is not None,
            fate=action.critical or Fate.REMOVE,
            ruling=action.ruling,
        )

    def action(self, state: State) -> Hit | Miss:
        """Refuses, naming the field, while something is missing."""
        target = self._target(state)
        if self.missed:
            if (by := self.by()) is None:
                raise Refused("Name the attacker who missed.", "by")
            return Miss(self.target, by, self.rolls)
        at = self._location(state, target)
        if self.body is None:
            raise Refused("Type the BODY.", "body")
        blow = Blow(
            self.body, self.stun, self.normal, self.after_defenses, self.piercing, self.energy
        )
        critical = self.fate if self.critical else None
        return Hit(self.target, at, blow, critical, self.by(), self.layer, self.ruling, self.rolls)

    # What it amounts to so far.

    @property
    def started(self) -> bool:
        """Whether there is an outcome to preview."""
        return self.missed or self.body is not None

    def by(self) -> Attacker | None:
        if self.attacker:
            return Attacker(self.attacker, self.weapon, self.effort)
        if self.effort != Effort():
            raise Refused("Name the attacker: a push or extra STR works on a weapon.", "by")
        return None

    def to_hit(self, state: State, shot: str = "") -> ToHit:
        target, (wielder, _, swung) = self._target(state), self._armed(state)
        ocv = ocv_of(wielder).plus(swung.ocv_penalty, "STR")
        if shot == AIMED:
            region = state.plan(target.plan).region_of(self._location(state, target))
            ocv = ocv.plus(region.to_hit, "aimed")
        elif shot:
            ocv = ocv.plus(SHOTS[shot].ocv, f"{shot} shot")
        return ToHit(ocv, dcv_of(target, state.items(target.id)))

    def steps_before_damage(self, state: State) -> list[Step]:
        """The rolls so far, the dice to roll and, until a push is rolled, its odds."""
        steps, by = roll_steps(self.rolls), self.by()
        wielder, weapon, swung = by.armed(state) if by else (None, None, None)
        if wielder and weapon and swung:
            steps += [*swung.steps[:-1], Step(swung.steps[-1].text, Tone.RESULT)]
            may_push = self.effort.push is None and not why_no_push(wielder, weapon)
            if may_push and (odds := push_odds(wielder, weapon, self.effort)):
                steps += push_odds_steps(odds, weapon)
        return steps

    # What the GM picks and types.

    def with_target(self, state: State, target: str) -> Self:
        """A roll to hit is against one target, and what followed from it goes with it."""
        if target == self.target:
            return self
        attack = self._without_attack_roll() if self._has(AttackRoll) else self
        attack = attack._edited(target=target, layer="")
        character = state.find(target, Character)
        if character and self.at not in (at.id for at in state.plan(character.plan).locations):
            return attack.with_location("")
        return attack

    def with_location(self, at: str, layer: str | None = None) -> Self:
        """With no `layer` given, the one picked stays for as long as the location does."""
        if at == self.at:
            return self if layer is None else self._edited(layer=layer)
        return self._without(LocationRoll)._edited(at=at, layer=layer or "")

    def with_attacker(self, state: State, attacker: str, weapon: str | None = None) -> Self:
        """With no `weapon` given, the attacker's default. A club makes the damage normal."""
        if weapon is None:
            character = state.find(attacker, Character)
            default = default_weapon(character, state.weapons(attacker)) if character else None
            weapon = default.id if default else ""
        if (attacker, weapon) == (self.attacker, self.weapon):
            return self
        attack = self._without_attack_roll()
        if self.attacker and attacker != self.attacker:
            attack = attack.with_effort(Effort())
        elif self.weapon:
            attack = attack.with_effort(replace(self.effort, push=None))
        was, now = (_is_normal(state.find(key, Weapon)) for key in (self.weapon, weapon))
        if was != now:
            attack = attack.with_normal(now)
        return attack._edited(attacker=attacker, weapon=weapon)

    def with_acting(self, state: State) -> Self:
        """Whoever is acting attacks, with their default weapon; nobody, with no turn order."""
        turn = state.turn
        return self.with_attacker(state, turn.acting if turn and not turn.recovering else "")

    def with_body(self, body: int | None) -> Self:
        if body == self.body:
            return self
        # A rolled STUN came from the same dice.
        stun = None if self._has(DamageRoll) else self.stun
        attack = self._without(DamageRoll)._edited(body=body, stun=stun)
        return attack if body is None else attack._overruled()

    def with_stun(self, stun: int | None) -> Self:
        if stun == self.stun:
            return self
        attack = self._without(DamageRoll)._edited(stun=stun)
        return attack if stun is None else attack._overruled()

    def with_normal(self, normal: bool) -> Self:
        """Killing damage takes its STUN from the location, so a typed one goes."""
        if normal == self.normal:
            return self
        return self._edited(normal=normal, stun=self.stun if normal else None)

    def with_flags(
        self,
        *,
        after_defenses: bool | None = None,
        piercing: bool | None = None,
        energy: bool | None = None,
        critical: bool | None = None,
    ) -> Self:
        """Those that are not given stay as they are."""
        given = {
            "after_defenses": after_defenses,
            "piercing": piercing,
            "energy": energy,
            "critical": critical,
        }
        return self._edited(**{name: on for name, on in given.items() if on is not None})

    def with_fate(self, fate: Fate) -> Self:
        return self._edited(fate=fate)

    def with_effort(self, effort: Effort) -> Self:
        attack = self
        if effort.push != self.effort.push:
            attack = attack._without_push(Pushed.WEAPON)
        if effort.str_push != self.effort.str_push:
            attack = attack._without_push(Pushed.STRENGTH)
        return attack._edited(effort=effort)

    def with_ruling(self, ruling: Ruling) -> Self:
        return self._edited(ruling=ruling)

    def as_miss(self) -> Self:
        """The GM's word that the attack missed."""
        if self.missed:
            return self
        return self._without_attack_roll()._edited(body=None, stun=None, missed=True)

    def cleared(self, state: State) -> Self:
        """For the next attack: all but the target and the location is for one hit."""
        return type(self)(self.target, self.at).with_acting(state)

    # What the app rolls.

    def roll_attack(self, state: State, die: Die, shot: str = "", *, pushed: bool = False) -> Self:
        """The push, the roll to hit and, on a hit, the location and the damage.

        `shot` is the name of a special shot, or AIMED for the location that is picked.
        """
        self.to_hit(state, shot)  # Whatever is refused is refused before a die is thrown.
        attack = self.roll_push(state, die) if pushed else self
        roll = AttackRoll(throw(die), attack.to_hit(state, shot))
        attack = replace(attack._without_attack_roll()._with_roll(roll), missed=not roll.hits)
        if attack.missed:
            return replace(attack, body=None, stun=None)
        if shot != AIMED:
            attack = attack.roll_location(state, die, shot)
        if roll.critical:
            most = most_damage(attack._armed(state)[2].dice)
            return replace(attack._with_damage(most), critical=True)
        return attack.roll_damage(state, die)

    def roll_location(self, state: State, die: Die, shot: str = "") -> Self:
        roll = roll_location(die, state.plan(self._target(state).plan), SHOTS.get(shot, ANYWHERE))
        return self.with_location(roll.at)._without(LocationRoll)._with_roll(roll)

    def roll_damage(self, state: State, die: Die) -> Self:
        return self._with_damage(roll_damage(die, self._armed(state)[2].dice))._overruled()

    def roll_push(self, state: State, die: Die) -> Self:
        push_roll(*self._armed(state)[:2])
        roll = PushRoll(throw(die))
        attack = self.with_effort(replace(self.effort, push=roll.total))
        return attack._without_push(Pushed.WEAPON)._with_roll(roll)

    def roll_str_push(self, state: State, die: Die) -> Self:
        self._armed(state)
        roll = PushRoll(throw(die), Pushed.STRENGTH)
        attack = self.with_effort(replace(self.effort, str_push=roll.total))
        return attack._without_push(Pushed.STRENGTH)._with_roll(roll)

    def _target(self, state: State) -> Character:
        if target := state.find(self.target, Character):
            return target
        raise Refused("There is nobody to hit yet.")

    def _location(self, state: State, target: Character) -> str:
        if not self.at:
            raise Refused("Click a location, or type one such as 9L.", "location")
        return state.plan(target.plan)[self.at].id

    def _armed(self, state: State) -> tuple[Character, Weapon, Swing]:
        by = self.by()
        wielder, weapon, swung = by.armed(state) if by else (None, None, None)
        if not (wielder and weapon and swung):
            raise Refused("Name the attacker and the weapon, and the app can roll.", "by")
        return wielder, weapon, swung

    def _edited(self, **changes: object) -> Self:
        """A roll that is only a sentence cannot be matched to a field, so any change drops it."""
        attack = replace(self, **changes)
        return self if attack == self else attack._without(str)

    def _has(self, kind: type) -> bool:
        return any(isinstance(roll, kind) for roll in self.rolls)

    def _dropping(self, unwanted: Callable[[Roll], bool]) -> Self:
        return replace(self, rolls=tuple(roll for roll in self.rolls if not unwanted(roll)))

    def _without(self, kind: type) -> Self:
        return self._dropping(lambda roll: isinstance(roll, kind))

    def _without_push(self, pushed: Pushed) -> Self:
        return self._dropping(lambda roll: isinstance(roll, PushRoll) and roll.pushed == pushed)

    def _without_attack_roll(self) -> Self:
        """Nor what followed from it. The location stays picked, and typed damage stays."""
        attack = replace(self, missed=False) if self._has(AttackRoll) else self
        if self._has(DamageRoll):
            attack = replace(attack, body=None, stun=None)
        if self._has(AttackRoll) or self._has(DamageRoll):
            attack = replace(attack, critical=False)._without(LocationRoll)
        return attack._without(AttackRoll)._without(DamageRoll)

    def _with_roll(self, roll: Roll) -> Self:
        return replace(self, rolls=(*self._without(str).rolls, roll))

    def _with_damage(self, roll: DamageRoll) -> Self:
        attack = self._without(DamageRoll)._with_roll(roll)
        normal = roll.dice.normal
        return replace(attack, body=roll.body, stun=roll.stun, normal=normal, after_defenses=False)

    def _overruled(self) -> Self:
        """Damage was given to a miss. The log then says why a MISS did damage."""
        if not self.missed:
            return self
        rolls = (
            replace(roll, overruled=True) if isinstance(roll, AttackRoll) else roll
            for roll in self.rolls
        )
        return replace(self, missed=False, rolls=tuple(rolls))


def _is_normal(weapon: Weapon | None) -> bool:
    return bool(weapon and weapon.damage and weapon.damage.normal)
