"""What a GM wants to know before anything is rolled: to hit, to Block, and with what."""

from msgspec import Struct

from dhsheet.campaign.actions.defenses import DefenseCost, block_maneuver, defense_cost
from dhsheet.campaign.attack_values import AttackValues
from dhsheet.campaign.maneuvers import maneuvers_of
from dhsheet.campaign.state import State
from dhsheet.rules.acting import why_no_defense
from dhsheet.rules.characters import Character
from dhsheet.rules.combat_values import ToBlock, block_ocv, chance_of
from dhsheet.rules.endurance import attack_end, end_working, strain_dice
from dhsheet.rules.maneuvers import Maneuver
from dhsheet.rules.numbers import minus
from dhsheet.rules.swing import why_no_push
from dhsheet.rules.totals import Total


class ToHitBox(Struct, frozen=True):
    """`strain_dice` are the d6 of STUN that it costs to run short of END."""

    needs: int
    chance: float
    ocv: Total
    dcv: Total
    working: str
    dice: str
    dice_working: str
    end: int
    end_working: str
    strain_dice: int
    charges_left: int | None
    may_push: bool
    takes_velocity: bool
    area: bool

    @property
    def headline(self) -> str:
        return f"Hits on {minus(self.needs)}− · {self.dice}"

    @property
    def cost(self) -> str:
        """Such as "3 END, 2 charges left", or nothing."""
        parts = [f"{self.end} END"] if self.end else []
        if self.strain_dice:
            parts.append(f"{self.strain_dice}d6 STUN for lack of it")
        if self.charges_left is not None:
            parts.append(f"{self.charges_left} charge{'' if self.charges_left == 1 else 's'} left")
        return ", ".join(parts)


def to_hit_box(state: State, values: AttackValues) -> ToHitBox | None:
    """None until there is an attacker and a target. Refuses an attack that cannot be made."""
    if not (values.attacker and state.find(values.target, Character)):
        return None
    attack, to_hit = values.attack(state), values.to_hit(state)
    wielder, weapon = attack.wielder, attack.weapon
    end = attack_end(wielder, weapon, attack.swing, state.now, state.rules)
    return ToHitBox(
        to_hit.needs,
        chance_of(to_hit.needs),
        to_hit.ocv,
        to_hit.dcv,
        to_hit.working,
        str(attack.swing.dice),
        attack.swing.steps[-1].text,
        end.value,
        end_working(end),
        strain_dice(wielder, end.value),
        weapon.charges_left if weapon else None,
        weapon is not None and not why_no_push(wielder, weapon),
        attack.maneuver.takes_velocity,
        weapon is not None and weapon.area,
    )


class BlockOption(Struct, frozen=True):
    """`needs` is None until an attacker is named. `why_not` is what the GM would insist against."""

    item: str
    name: str
    needs: int | None
    working: str
    cost: DefenseCost
    why_not: str


def block_options(state: State, values: AttackValues) -> list[BlockOption]:
    """One for each weapon and shield that the target has at hand."""
    if (target := state.find(values.target, Character)) is None:
        return []
    maneuver = block_maneuver(state, target, values.block_maneuver)
    against = values.attack(state).ocv(target) if values.attacker else None
    cost, why = defense_cost(state, target, maneuver), why_no_defense(target, maneuver, state.now)
    options = []
    for name, item in state.weapon_labels(target.id).items():
        if item.usable and not item.intangible:
            ocv = block_ocv(target, item, maneuver)
            roll = ToBlock(ocv, against) if against else None
            needs, working = (roll.needs, roll.working) if roll else (None, f"OCV {ocv}")
            options.append(BlockOption(item.id, name, needs, working, cost, why))
    return options


def attack_maneuvers(state: State, key: str) -> list[Maneuver]:
    """For the hit form, with the Strike first."""
    return [one for one in maneuvers_of(state, state.character(key)) if one.attacks]


def other_maneuvers(state: State, key: str) -> list[Maneuver]:
    """Blocks, Dodges, Set and Brace."""
    return [one for one in maneuvers_of(state, state.character(key)) if not one.attacks]
