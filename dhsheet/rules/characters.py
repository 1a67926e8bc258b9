"""Characteristics, wounds and conditions."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.rules.numbers import change, half_up
from dhsheet.rules.steps import Step, Tone

PRIMARY = ("STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE", "COM")
FIGURED = ("PD", "ED", "SPD", "REC", "END", "STUN", "OCV", "DCV")
POOLS = ("BODY", "STUN", "END")


class Side(StrEnum):
    PARTY = "party"
    FOE = "foe"


class Condition(StrEnum):
    DEAD = "dead"
    DYING = "dying"
    KNOCKED_OUT = "knocked out"
    DOWN = "down"
    STUNNED = "stunned"


class Character(
    Struct, frozen=True, omit_defaults=True, gc=False, tag_field="kind", tag="character"
):
    """`characteristics` holds only those set by hand. Wounds are kept as points lost.

    `resistant_def` (hide, magic) is on top of PD and ED; `resistant_pd` and `resistant_ed` are
    the parts of PD and ED that are themselves resistant. One who is `away` takes no phases.
    """

    id: str
    name: str
    side: Side = Side.PARTY
    plan: str = "humanoid"
    characteristics: dict[str, int] = {}
    resistant_def: int = 0
    resistant_def_energy: int | None = None
    resistant_pd: int = 0
    resistant_ed: int = 0
    familiarities: dict[str, int] = {}
    combat_levels: int = 0
    coins: int = 0
    body_lost: int = 0
    stun_lost: int = 0
    end_lost: int = 0
    stunned: bool = False
    down: bool = False
    away: bool = False
    transformed: bool = False
    revealed: bool = False
    last_weapon: str = ""

    def __getitem__(self, name: str) -> int:
        value = self.characteristics.get(name)
        return figured(self.characteristics, name) if value is None else value

    @property
    def body(self) -> int:
        return self["BODY"] - self.body_lost

    @property
    def stun(self) -> int:
        return self["STUN"] - self.stun_lost

    @property
    def end(self) -> int:
        return self["END"] - self.end_lost

    @property
    def dead(self) -> bool:
        return self.body_lost > 0 and self.body <= -self["BODY"]

    @property
    def fallen(self) -> bool:
        """Out of the fight. The dying may fight on while they are awake."""
        return self.down or self.dead or self.stun <= 0

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The gravest first."""
        if self.dead:
            return (Condition.DEAD,)
        holds = {
            Condition.DYING: self.body <= 0,
            Condition.KNOCKED_OUT: self.stun <= 0,
            Condition.DOWN: self.down,
            Condition.STUNNED: self.stunned and self.stun > 0,
        }
        return tuple(condition for condition, true in holds.items() if true)


def figured(stated: Mapping[str, int], name: str) -> int:
    """What a characteristic is when nobody has set it by hand."""

    def part(primary: str, divisor: int) -> int:
        return half_up(stated.get(primary, 10) / divisor)

    match name:
        case "PD":
            return part("STR", 5)
        case "ED":
            return part("CON", 5)
        case "REC":
            return part("STR", 5) + part("CON", 5)
        case "END":
            return 2 * stated.get("CON", 10)
        case "STUN":
            return stated.get("BODY", 10) + part("STR", 2) + part("CON", 2)
        case "SPD":
            return 1 + stated.get("DEX", 10) // 10
        case "OCV" | "DCV":
            return part("DEX", 3)
    return 10


def all_characteristics(character: Character) -> dict[str, int]:
    return {name: character[name] for name in PRIMARY + FIGURED}


def wounded(character: Character, body: int, stun: int) -> Character:
    return replace(
        character,
        body_lost=character.body_lost + body,
        stun_lost=character.stun_lost + stun,
        stunned=character.stunned or stun > max(0, character["CON"]),
    )


def healed(character: Character, body: int = 0, stun: int = 0, end: int = 0) -> Character:
    """Never past the starting values. All STUN back also clears the head."""
    stun_lost = max(0, character.stun_lost - stun)
    return replace(
        character,
        body_lost=max(0, character.body_lost - body),
        stun_lost=stun_lost,
        end_lost=max(0, character.end_lost - end),
        stunned=character.stunned and not (stun and not stun_lost),
    )


def new_conditions(before: Character, after: Character) -> list[Condition]:
    return [condition for condition in after.conditions if condition not in before.conditions]


def wound_steps(before: Character, after: Character, body_sum: str, stun_sum: str) -> list[Step]:
    """The wearer's two lines. Each sum is the working that leads to the number, or nothing."""
    fresh = new_conditions(before, after)
    of_body: list[Condition] = [word for word in fresh if word in (Condition.DEAD, Condition.DYING)]
    of_stun = [word for word in fresh if word not in of_body]

    def line(text: str, was: int, now: int, words: list[Condition]) -> Step:
        if was == now:
            return Step(text, Tone.WORKING)
        text = f"{text}, {change(was, now)}"
        if not words:
            return Step(text, Tone.RESULT)
        why = f" (CON {after['CON']})" if Condition.STUNNED in words else ""
        return Step(f"{text}: {words[0].upper()}{why}", Tone.ALARM)

    body, stun = before.body - after.body, before.stun - after.stun
    return [
        line(f"{after.name} takes {body_sum}{body} BODY", before.body, after.body, of_body),
        line(f"{stun_sum}{stun} STUN", before.stun, after.stun, of_stun),
    ]


def wound_summary(before: Character, after: Character) -> str:
    """A few words for the log."""
    losses = {"BODY": before.body - after.body, "STUN": before.stun - after.stun}
    words = [f"{points} {name}" for name, points in losses.items() if points]
    return ", ".join([*words, *new_conditions(before, after)]) or "unhurt"
