"""Choosing one of a weapon's ways to strike for an attack that is being entered."""

from msgspec.structs import replace

from dhsheet.campaign.attack_in_progress import AttackInProgress
from dhsheet.campaign.state import State
from dhsheet.rules.refusal import Refused
from dhsheet.rules.weapons import Weapon, way_named


def with_way(state: State, attack: AttackInProgress, name: str) -> AttackInProgress:
    """No name is the usual way. The damage takes that way's kind."""
    weapon = state.find(attack.weapon, Weapon)
    if weapon is None:
        raise Refused("Name the weapon that has this way to strike.", "way")
    way = way_named(weapon, name).name if name else ""
    attack = attack.with_tactics(state, replace(attack.tactics, way=way))
    made = attack.attack(state)
    if made.weapon is None:
        return attack
    attack = attack.with_normal(made.swing.dice.normal)
    return attack.with_flags(piercing=made.weapon.piercing, energy=made.weapon.energy)
