"""All that a player's phone shows of their character."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from dhsheet.campaign.state import State
from dhsheet.rules.armor import ArmorState
from dhsheet.sheet.audience import Audience, own_world
from dhsheet.sheet.conditions import ConditionLine, condition_lines
from dhsheet.sheet.details import LocationDetail, WeaponDetail, location_detail, weapon_detail
from dhsheet.sheet.inventory import InventoryGroup, inventory
from dhsheet.sheet.order import Slot
from dhsheet.sheet.players_turn import PlayersTurn
from dhsheet.sheet.printed import PrintedSheet, printed_sheet
from dhsheet.sheet.recent_change import RecentChange
from dhsheet.sheet.vitals import Vital

# The legend has these only where the figure does.
RARE_STATES = (ArmorState.USELESS, ArmorState.TRANSFORMED)


class FigurePart(Struct, frozen=True):
    """SVG from the app's own painter. A tap on it means the location or the item `key`."""

    key: str
    svg: str
    box: tuple[int, int, int, int]

    @property
    def middle(self) -> tuple[int, int]:
        x, y, width, height = self.box
        return x + width // 2, y + height // 2


class FigureParts(Struct, frozen=True):
    """From back to front. Each of the `labels` has a location's DEF and its wound."""

    width: int
    height: int
    backdrop: FigurePart
    held: tuple[FigurePart, ...]
    places: tuple[FigurePart, ...]
    labels: tuple[FigurePart, ...]


class OwnTurn(Struct, frozen=True):
    """The turn from one character's side. `mine` says that it is their phase."""

    when: str
    segment: int
    whose: str
    mine: bool
    next: str
    coming: tuple[Slot, ...]


class PhoneSheet(Struct, frozen=True):
    """`printed` is what the PDF is drawn from, so that the two agree."""

    printed: PrintedSheet
    locations: tuple[LocationDetail, ...]
    weapons: tuple[WeaponDetail, ...]
    conditions: tuple[ConditionLine, ...]
    inventory: tuple[InventoryGroup, ...]
    notes_on_items: dict[str, str]

    @property
    def vitals(self) -> dict[str, Vital]:
        return {one.label: one for one in self.printed.sheet.vitals}

    @property
    def rolls(self) -> dict[str, int]:
        return {one.name: one.roll for one in self.printed.rolls}

    @property
    def damage(self) -> list[LocationDetail]:
        """Every location with a wound or a damaged layer, the worst first."""
        return sorted((one for one in self.locations if one.harmed), key=lambda one: one.urgency)

    @property
    def legend(self) -> dict[ArmorState, int]:
        """How many locations are in each state. A damaged layer under another counts too."""
        counts = Counter(one.line.state for one in self.locations)
        under = self.printed.sheet.layers
        counts.update(line.state for line in under if line.state != ArmorState.INTACT)
        return {one: counts[one] for one in ArmorState if counts[one] or one not in RARE_STATES}

    @property
    def labels(self) -> dict[str, str]:
        """What is written on the figure: each location's present DEF."""
        return {one.line.id: str(one.line.total) for one in self.locations}


def phone_sheet(state: State, key: str, past: Sequence[RecentChange] = ()) -> PhoneSheet:
    """`past` is what has befallen the character, the newest first."""
    own = own_world(state, key)
    printed, character = printed_sheet(own, key, Audience.PLAYERS), own.character(key)
    return PhoneSheet(
        printed,
        tuple(location_detail(own, character, line, past) for line in printed.sheet.locations),
        tuple(weapon_detail(own, character, weapon, past) for weapon in own.weapons(key)),
        tuple(condition_lines(character)),
        tuple(inventory(own, key)),
        {item.id: item.note for item in own.items(key) if item.note},
    )


def own_turn(turn: PlayersTurn | None, key: str) -> OwnTurn | None:
    if turn is None:
        return None
    mine, when = turn.actor == key, turn.next_phase(key)
    whose = turn.whose
    if key in turn.fallen:
        upcoming = "You are coming round" if turn.fallen[key] else "You are out"
        return OwnTurn(turn.when, turn.segment, whose, False, upcoming, turn.coming)
    if mine:
        whose = "You recover" if turn.recovering else "Your phase"
    if key in turn.holding:
        upcoming = "You are holding"
    elif when:
        upcoming = f"{'Again' if mine else 'You'}: {when}"
    else:
        upcoming = "You have no phase"
    return OwnTurn(turn.when, turn.segment, whose, mine, upcoming, turn.coming)
