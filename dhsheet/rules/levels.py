"""Combat levels, each of which does one thing at a time."""

from msgspec import Struct

LEVELS_PER_DC = 2


class Levels(Struct, frozen=True, omit_defaults=True):
    """How many are set to each use. The rest go to a push if one is rolled, or else to OCV."""

    ocv: int = 0
    dcv: int = 0
    push: int = 0
    damage: int = 0

    @property
    def total(self) -> int:
        return self.ocv + self.dcv + self.push + self.damage

    @property
    def dc(self) -> int:
        return self.damage // LEVELS_PER_DC

    def within(self, owned: int) -> "Levels":
        """For a character who has fewer levels now than were set."""
        if self.total <= owned:
            return self
        kept: list[int] = []
        for wanted in (self.ocv, self.dcv, self.push, self.damage):
            kept.append(max(0, min(wanted, owned - sum(kept))))
        return Levels(*kept)

    def __str__(self) -> str:
        uses = {"OCV": self.ocv, "DCV": self.dcv, "the push": self.push, "damage": self.damage}
        return ", ".join(f"{count} on {use}" for use, count in uses.items() if count) or "unset"
