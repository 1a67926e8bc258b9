"""Other ways to strike with one weapon, such as with an axe's haft."""

from msgspec import Struct

from dhsheet.rules.dice import Dice
from dhsheet.rules.numbers import signed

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

    def __str__(self) -> str:
        """Such as "Spike 1d6K, STR 10, piercing"."""
        properties = {
            f"STR {self.str_min}": self.str_min,
            f"{signed(self.stun_mod)} STUN multiplier": self.stun_mod,
            "ranged": self.ranged,
            "STR adds nothing": not self.adds_str,
            f"{signed(self.ocv)} OCV": self.ocv,
            f"{self.end} END": self.end,
            "energy": self.energy,
            "piercing": self.piercing,
            "area": self.area,
        }
        words = (words for words, has in properties.items() if has)
        return ", ".join([f"{self.name} {self.damage}", *words])
