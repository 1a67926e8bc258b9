"""Rolls that the app makes when asked. Each comes with words that show every die."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.rules.armor import Armor, damaged
from dhsheet.rules.dice import Dice
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import BodyPlan, Location, located
from dhsheet.rules.numbers import halved_up, minus, signed
from dhsheet.rules.swing import succeeds
from dhsheet.rules.weapons import Weapon, worn_down

Die = Callable[[], int]


class Shot(Struct, frozen=True):
    """How the location is rolled, and what it costs in OCV."""

    dice: int
    plus: int
    ocv: int


ANYWHERE = Shot(3, 0, 0)
SHOTS = {
    "head": Shot(1, 3, -4),
    "high": Shot(2, 1, -2),
    "body": Shot(2, 4, -1),
    "low": Shot(2, 7, -2),
    "leg": Shot(1, 12, -4),
}


class AttackRoll(Struct, frozen=True):
    hits: bool
    critical: bool
    words: str


class DamageRoll(Struct, frozen=True):
    """`stun` is for normal damage."""

    body: int
    stun: int | None
    words: str


def _shown(faces: Sequence[int], plus: int = 0) -> str:
    return " ".join([*(f"[{face}]" for face in faces), *[signed(plus)] * bool(plus)])


def roll_3d6(die: Die, label: str) -> tuple[int, str]:
    faces = [die(), die(), die()]
    return sum(faces), f"{label} {_shown(faces)} = {sum(faces)}"


def roll_to_hit(die: Die, ocv: int, modifiers: dict[str, int], dcv: int) -> AttackRoll:
    needed = 11 + ocv + sum(modifiers.values()) - dcv
    roll, words = roll_3d6(die, "Attack")
    hits = succeeds(roll, needed)
    critical = hits and 2 * roll < needed
    extras = "".join(f" {signed(value)} {name}" for name, value in modifiers.items() if value)
    verdict = "CRITICAL" if critical else "hit" if hits else "MISS"
    working = f"11 + OCV {minus(ocv)}{extras} − DCV {dcv}"
    return AttackRoll(hits, critical, f"{words}, needs {minus(needed)} ({working}): {verdict}")


def roll_location(die: Die, plan: BodyPlan, shot: Shot = ANYWHERE) -> tuple[Location, str]:
    faces = [die() for _ in range(shot.dice)]
    roll = min(18, sum(faces) + shot.plus)
    location, side = located(plan, roll, 1), ""
    if not location.id.isdigit():
        side_die = die()
        location, side = located(plan, roll, side_die), f", side [{side_die}]"
    return location, f"Location {_shown(faces, shot.plus)} = {roll}{side}: {location.name}"


def roll_damage(die: Die, dice: Dice) -> DamageRoll:
    faces = [die() for _ in range(dice.whole)]
    half = die() if dice.half else 0
    shown = " ".join(filter(None, [_shown(faces), f"½[{half}]" * bool(half)]))
    total = sum(faces) + halved_up(half) + dice.pips
    if dice.normal:
        body = sum((face > 1) + (face == 6) for face in faces) + (half >= 4)
        return DamageRoll(body, total, f"Damage {shown} = {total} STUN, {body} BODY")
    pips = f" {signed(dice.pips)}" * bool(dice.pips)
    return DamageRoll(total, None, f"Damage {(shown + pips).strip()} = {total} BODY")


def most_damage(dice: Dice) -> DamageRoll:
    most = roll_damage(lambda: 6, dice)
    return replace(most, words=f"A critical does the most that {dice} can: {most.body} BODY")


def roll_area(die: Die, dice: Dice) -> DamageRoll:
    """With no location to give a STUNx, a killing attack rolls one."""
    damage = roll_damage(die, dice)
    if dice.normal:
        return damage
    face = die()
    multiplier = max(1, face - 1)
    stun = damage.body * multiplier
    words = f"{damage.words}; STUNx [{face}] −1 gives {multiplier}, so {stun} STUN"
    return DamageRoll(damage.body, stun, words)


def battered(die: Die, item: AnyItem) -> AnyItem:
    """As if it had seen a few fights: some armor is ruined, but no weapon is useless."""
    if isinstance(item, Weapon):
        return worn_down(item, item.durability.left * (die() - 1) // 8)
    if isinstance(item, Armor):
        for at, plate in item.plates.items():
            if die() > 3:
                item = damaged(item, at, max(1, plate.capacity * die() // 6))
    return item
