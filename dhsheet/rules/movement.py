"""How far a character moves in a phase."""

from msgspec import Struct

from dhsheet.rules.numbers import half_up


class Movement(Struct, frozen=True, omit_defaults=True):
    """In inches of 2 m. `leaping` follows STR unless it is set by hand."""

    running: int = 6
    swimming: int = 2
    leaping: int | None = None
    flight: int = 0

    def inches(self, strength: int) -> dict[str, int]:
        """By the way of moving."""
        leap = max(0, half_up(strength / 5)) if self.leaping is None else self.leaping
        return {
            "running": self.running,
            "swimming": self.swimming,
            "leaping": leap,
            "flight": self.flight,
        }
