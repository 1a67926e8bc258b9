"""Attacks on characters."""

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.action import Action, Narration
from dhsheet.campaign.state import Draft, State
from dhsheet.rules.armor import Armor, Fate, layers, taking_the_hit
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Character, wound_summary
from dhsheet.rules.endurance import spend_end
from dhsheet.rules.hits import Ruling, armor_damage_summary, resolve_hit
from dhsheet.rules.numbers import within
from dhsheet.rules.refusal import Refused
from dhsheet.rules.rolls import Roll, roll_steps
from dhsheet.rules.steps import Step, Tone, capital, listed
from dhsheet.rules.swing import Effort, Swing, swing, why_no_attack
from dhsheet.rules.unlocated import (
    BlastResult,
    resolve_blast,
    resolve_whole_body,
    transform_character,
    transform_piece,
)
from dhsheet.rules.weapons import Weapon, damage_summary, having_used, own_blow


class Attacker(Struct, frozen=True, omit_defaults=True):
    id: str
    weapon: str = ""
    effort: Effort = Effort()

    def armed(self, state: State) -> tuple[Character, Weapon | None, Swing | None]:
        wielder = state.character(self.id)
        if not self.weapon:
            if self.effort != Effort():
                raise Refused("Name the weapon: a push or extra STR works on its dice.", "by")
            return wielder, None, None
        weapon = state.need(self.weapon, Weapon)
        if weapon.owner != wielder.id:
            raise Refused(f"{wielder.name} does not have {weapon.name}.", "by")
        if why := why_no_attack(weapon):
            raise Refused(why, "by")
        return wielder, weapon, swing(wielder, weapon, self.effort)


def _exert(draft: Draft, weapon: Weapon, swung: Swing) -> None:
    # The wielder is read again, since it may also be the target.
    wielder = spend_end(draft.character(weapon.owner), swung.end_spent)
    if not draft.rules.format_1:
        wielder = having_used(wielder, weapon, draft.weapons(wielder.id))
    draft.put(wielder)


class Hit(Action, frozen=True, tag="hit"):
    """`piece` is the GM's pick among layers. `rolls` are the app's dice, where it rolled."""

    target: str
    at: str
    blow: Blow
    critical: Fate | None = None
    by: Attacker | None = None
    piece: str = ""
    ruling: Ruling = Ruling()
    rolls: tuple[Roll, ...] = ()

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        plan = draft.plan(target.plan)
        wielder, weapon, swung = self.by.armed(draft) if self.by else (None, None, None)
        piece = self._piece(draft)
        hit = resolve_hit(
            target,
            piece,
            self.at,
            plan.region_of(self.at),
            self.blow,
            draft.rules,
            critical=self.critical,
            stun_mod=weapon.stun_mod if weapon else 0,
            ruling=self.ruling,
        )
        draft.put(hit.wearer)
        steps = [*roll_steps(self.rolls), *(swung.steps if swung else ()), *hit.steps]
        results, about = [wound_summary(target, hit.wearer)], [target.id, f"@{self.at}"]
        if piece and hit.piece:
            draft.put(hit.piece)
            results.insert(0, armor_damage_summary(piece, hit.piece, self.at, draft.rules))
            about.append(piece.id)

        if wielder and weapon and swung:
            after, own_steps = own_blow(weapon, hit.rolled, self.ruling.weapon)
            _exert(draft, weapon, swung)
            draft.put(after)
            steps += own_steps
            if hit.rolled > swung.dice.most_body:
                odd = f"{hit.rolled} BODY is more than {swung.dice} can roll; taken as typed"
                steps.append(Step(odd, Tone.ASIDE))
            if after != weapon:
                results.append(damage_summary(weapon, after))
            about.append(weapon.id)

        where = f"{target.name}, {plan[self.at].name}"
        summary = f"{'Critical' if self.critical else 'Hit'} on {where}"
        if wielder:
            about.append(wielder.id)
            summary = f"{wielder.name} {'criticals' if self.critical else 'hits'} {where}"
        return Narration(summary, "; ".join(results), steps, about)

    def _piece(self, state: State) -> Armor | None:
        pieces = state.armor(self.target)
        if not self.piece:
            return taking_the_hit(pieces, self.at)
        for piece in layers(pieces, self.at):
            if piece.id == self.piece and piece.protects(self.at):
                return piece
        raise Refused(f"The piece that was picked does not protect location {self.at}.", "location")


class Miss(Action, frozen=True, tag="miss"):
    target: str
    by: Attacker
    rolls: tuple[Roll, ...] = ()

    def apply(self, draft: Draft) -> Narration:
        target, (wielder, weapon, swung) = draft.character(self.target), self.by.armed(draft)
        if weapon and swung:
            _exert(draft, weapon, swung)
        steps = [*roll_steps(self.rolls), Step(f"{wielder.name} misses", Tone.RESULT)]
        return Narration(f"{wielder.name} misses {target.name}", "", steps, [target.id, wielder.id])


class BlastTarget(Struct, frozen=True, omit_defaults=True):
    """One target of a blast, with what the GM set for it alone."""

    id: str
    exempt: tuple[str, ...] = ()
    body: int | None = None
    stun: int | None = None
    defense: int | None = None

    def resolve(self, state: State, blow: Blow) -> BlastResult:
        target = state.character(self.id)
        own = replace(
            blow,
            body=blow.body if self.body is None else self.body,
            stun=blow.stun if self.stun is None else self.stun,
        )
        within(self.defense or 0, "DEF", "defense")
        pieces, plan = state.armor(self.id), state.plan(target.plan)
        return resolve_blast(
            target, pieces, plan, own, state.rules, exempt=self.exempt, defense=self.defense
        )


class Blast(Action, frozen=True, tag="blast"):
    blow: Blow
    targets: tuple[BlastTarget, ...]
    rolls: tuple[Roll, ...] = ()

    def apply(self, draft: Draft) -> Narration:
        if not self.targets:
            raise Refused("Pick at least one target.", "targets")
        names, results, steps = [], [], roll_steps(self.rolls)
        for caught in self.targets:
            target, result = draft.character(caught.id), caught.resolve(draft, self.blow)
            draft.put(result.wearer, *result.pieces)
            names.append(target.name)
            results.append(f"{target.name} {wound_summary(target, result.wearer)}")
            steps += result.steps
        summary = f"Area attack, {self.blow.body} BODY, on {listed(names, 4)}"
        return Narration(summary, "; ".join(results), steps, [caught.id for caught in self.targets])


class WholeBody(Action, frozen=True, tag="wholebody"):
    target: str
    body: int
    stun: int | None = None

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        hurt, steps = resolve_whole_body(target, self.body, self.stun)
        draft.put(hurt)
        summary = f"Whole-body damage to {target.name}"
        return Narration(summary, wound_summary(target, hurt), steps, [target.id])


class Transform(Action, frozen=True, tag="transform"):
    """Against a character or one piece of armor. With no BODY, the GM reverts it."""

    target: str
    body: int | None

    def apply(self, draft: Draft) -> Narration:
        target = draft.find(self.target, Character) or draft.need(self.target, Armor)
        name = target.name
        if isinstance(target, Armor):
            name = f"{draft.owner_name(target)}'s {name}"
        if self.body is None:
            if not target.transformed:
                raise Refused(f"{capital(name)} is not transformed.")
            draft.put(replace(target, transformed=False))
            return Narration(f"{capital(name)} is changed back")
        after, steps = (
            transform_piece(target, self.body)
            if isinstance(target, Armor)
            else transform_character(target, self.body)
        )
        draft.put(after)
        result = "no effect" if after == target else "transformed"
        return Narration(f"Transformation, {self.body} BODY, on {name}", result, steps, [target.id])
