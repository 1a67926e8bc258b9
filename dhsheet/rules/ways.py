"""Other ways to strike with one weapon, such as with an axe's haft."""

from msgspec import Struct

from dhsheet.rules.dice import Dice

MOST_WAYS = 20


class Way(Struct, frozen=True, omit_defaults=True):
    """Each value takes the place of the weapon's own. DEF, BODY and charges stay the weapon's."""

    name: str
    damage: Dice
    str_min: int = 0
    stun_mod: int = 0
    ranged: bool = False
    adds_str: bool = True
    ocv: int = 0
    end: int = 0
    energy: bool = False
    piercing: bool = False
    area: bool = False
