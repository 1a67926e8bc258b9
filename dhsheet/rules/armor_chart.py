"""Mass and BODY from DEF. The original chart is lost; this is the rule that rebuilds it."""

from collections.abc import Sequence

from dhsheet.rules.armor import Armor, Plate
from dhsheet.rules.locations import BodyPlan

SUIT_KG = (3.5, 5.0, 7.0, 10.0, 14.0, 20.0, 28.0, 40.0)
BODY_LIMITS_KG = (0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.5)
# Past this DEF the mass stops doubling, so that an absurd DEF still gives a number.
HEAVIEST_DEF = 30


def suit_mass(defense: int) -> float:
    if defense <= len(SUIT_KG):
        return SUIT_KG[max(defense, 1) - 1]
    return float(SUIT_KG[-1] * 2 ** ((min(defense, HEAVIEST_DEF) - len(SUIT_KG)) / 2))


def body_of(mass: float) -> int:
    body, limit = 1, BODY_LIMITS_KG[0]
    # A mass that is on a limit but for float error counts as on it.
    while mass > limit * (1 + 1e-9):
        limit = BODY_LIMITS_KG[body] if body < len(BODY_LIMITS_KG) else limit * 2
        body += 1
    return body


def share_of(plan: BodyPlan, covered: Sequence[str]) -> float:
    """The part of a person's full suit that these locations amount to."""
    return plan.suit_x * sum(plan[at].share for at in covered) / plan.shares


def make_armor(
    name: str,
    defense: int,
    plan: BodyPlan,
    covered: Sequence[str],
    *,
    mass: float | None = None,
    body: int | None = None,
) -> Armor:
    """A new piece. A stated mass scales the suit; a stated BODY holds at every location."""
    shares = sum(plan[at].share for at in covered)
    total = suit_mass(defense) * share_of(plan, covered) if mass is None else mass
    plates = {}
    for at in covered:
        region = sum(other.share for other in plan.locations if other.region == plan[at].region)
        plates[at] = Plate(
            body=body or body_of(total * region / shares),
            mass=float(f"{total * plan[at].share / shares:.6g}"),
        )
    whole = max(body_of(total), *(plate.body for plate in plates.values()))
    return Armor(name=name, defense=defense, body=whole, plates=plates, plan=plan.name)
