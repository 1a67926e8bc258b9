"""OCV, DCV and the number needed to hit."""

from collections.abc import Sequence

from msgspec import Struct

from dhsheet.rules.characters import Character
from dhsheet.rules.load import AnyItem, load_of, shield_bonus
from dhsheet.rules.totals import Total

EVEN_ODDS = 11


class ToHit(Struct, frozen=True):
    """An attack hits on 3d6 <= 11 + OCV - DCV."""

    ocv: Total
    dcv: Total

    @property
    def needs(self) -> int:
        return EVEN_ODDS + self.ocv.value - self.dcv.value

    @property
    def working(self) -> str:
        return f"{EVEN_ODDS} + OCV {self.ocv} − DCV {self.dcv}"


def ocv_of(character: Character) -> Total:
    return Total(character["OCV"]).plus(character.combat_levels, "levels")


def dcv_of(character: Character, items: Sequence[AnyItem]) -> Total:
    if character.fallen:
        return Total(character["DCV"], zero_by="out of the fight")
    dcv = Total(character["DCV"], never_negative=True)
    dcv = dcv.plus(shield_bonus(items), "shield")
    dcv = dcv.plus(load_of(character, items).dcv_penalty, "load")
    return dcv.halved("stunned") if character.stunned else dcv
