"""One location, one weapon, one roster row: each as it is shown."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.state import State
from dhsheet.rules.armor import Armor, ArmorState, layers
from dhsheet.rules.blows import Blow, defenses_of
from dhsheet.rules.characters import Character, Side
from dhsheet.rules.effects import Injury
from dhsheet.rules.house import HouseRules
from dhsheet.rules.items import Part
from dhsheet.rules.load import AnyItem
from dhsheet.rules.locations import BodyPlan, Location
from dhsheet.rules.numbers import minus, signed, times
from dhsheet.rules.steps import capital
from dhsheet.rules.swing import Effort, push_roll, swing, why_no_attack, why_no_push
from dhsheet.rules.weapons import Weapon, WeaponState, used_in
from dhsheet.rules.wounds import injuries
from dhsheet.sheet.conditions import condition_words


class Track(Struct, frozen=True, gc=False):
    """2B boxes, of which `lost` are crossed out."""

    body: int
    lost: int
    now: int
    left: int
    mark: str

    @classmethod
    def of(cls, part: Part) -> "Track":
        mark = "beyond repair" if part.beyond_repair else "patched" if part.patched else ""
        return cls(part.body, part.lost, part.now, part.left, mark)

    def __str__(self) -> str:
        return f"{minus(self.now)}/{self.body}"


class LocationLine(Struct, frozen=True, gc=False):
    """`under` describes the other layers. A bare location has no track.

    `defense` is the armor's alone. `own` is what the wearer's hide or magic adds to it against a
    physical killing blow.
    """

    id: str
    name: str
    state: ArmorState = ArmorState.BARE
    defense: int = 0
    piece: str = ""
    piece_name: str = ""
    label: str = ""
    track: Track | None = None
    ruined_defense: int = 0
    under: tuple[str, ...] = ()
    own: int = 0
    wound: int = 0
    injury: Injury | None = None

    @property
    def short_name(self) -> str:
        return capital(self.name).replace("Left ", "L ").replace("Right ", "R ")

    @property
    def title(self) -> str:
        """The name to put beside the id, without a side that the id already gives."""
        side = {"L": "left ", "R": "right "}.get(self.id[-1], "")
        return replace(self, name=self.name.removeprefix(side)).short_name

    @property
    def total(self) -> int:
        return self.defense + self.own

    @property
    def ruined_total(self) -> int:
        return self.ruined_defense + self.own

    @property
    def own_words(self) -> str:
        """What the total is made of, where it is not all armor."""
        if not self.own:
            return ""
        return f"{self.defense} + {self.own} own" if self.track else "hide or magic"

    @property
    def wound_words(self) -> str:
        return ", ".join(filter(None, [f"wound {self.wound}" if self.wound else "", self.injury]))

    @property
    def urgency(self) -> tuple[bool, int]:
        """For sorting: what a critical would strip comes first, then what has least left."""
        return self.state != ArmorState.RUINED, self.track.left if self.track else 0

    @property
    def description(self) -> str:
        """For a screen reader or a tooltip."""
        part = "" if self.own == self.total else f"{self.own} of it "
        own = f" ({part}hide or magic)" if self.own else ""
        words = [self.state, f"DEF {self.total}{own}"]
        if self.track:
            state = ", ".join(filter(None, [self.state, self.track.mark]))
            body = f"BODY {minus(self.track.now)} of {self.track.body}"
            words = [self.piece_name, state, words[-1], body]
        parts = [", ".join(words), *(f"also {layer}" for layer in self.under), self.wound_words]
        return f"{self.id}, {self.name}: {'; '.join(filter(None, parts))}"


def location_line(
    location: Location, pieces: Sequence[Armor], rules: HouseRules, on_top: str = ""
) -> LocationLine:
    """`on_top` is a piece to show in place of the one that would take the hit."""
    at = location.id
    worn = layers(pieces, at)
    if not worn:
        return LocationLine(at, location.name)
    piece, *rest = sorted(worn, key=lambda one: one.id != on_top) if on_top else worn
    under = (f"{one.name}, DEF {one.defense_at(at)}, {one.state_at(at, rules)}" for one in rest)
    return layer_line(location, piece, rules, tuple(under))


def layer_line(
    location: Location, piece: Armor, rules: HouseRules, under: tuple[str, ...] = ()
) -> LocationLine:
    at = location.id
    return LocationLine(
        at,
        location.name,
        piece.state_at(at, rules),
        piece.defense_at(at),
        piece.id,
        piece.name,
        piece.label,
        Track.of(piece.plates[at]),
        piece.ruined_defense,
        under,
    )


def location_lines(
    state: State, wearer: Character, on_top: Mapping[str, str] | None = None
) -> tuple[LocationLine, ...]:
    """Each location with its armor and its wound. `on_top` has ids of pieces, by location."""
    pieces, tops = state.armor(wearer.id), on_top or {}
    own, hurt = own_defense(wearer), injuries(wearer)
    return tuple(
        replace(
            location_line(at, pieces, state.rules, tops.get(at.id, "")),
            own=own,
            wound=wearer.wounds.get(at.id, 0),
            injury=hurt.get(at.id),
        )
        for at in state.plan(wearer.plan).locations
    )


def own_defense(wearer: Character) -> int:
    return defenses_of(wearer, 0, Blow(0)).resistant


def multipliers(plan: BodyPlan, at: str) -> tuple[str, str, str, str]:
    """STUNx, N STUN, BODYx and the modifier to hit."""
    region = plan.region_of(at)
    return (
        str(region.stun_x),
        times(region.normal_stun_x),
        times(region.body_x),
        signed(region.to_hit),
    )


class WeaponLine(Struct, frozen=True):
    """A shield has no dice. The `no_` fields say why that is forbidden, where it is."""

    id: str
    name: str
    base: str
    damage: str
    defense: int
    track: Track
    state: WeaponState
    str_min: int
    push: int | None
    most_unharmed: int | None
    dcv: int
    ready: bool
    unbreakable: bool
    no_attack: str
    no_push: str
    working: str
    intangible: bool
    properties: tuple[str, ...]
    charges_left: int | None
    charges: int | None
    note: str
    gm_note: str

    @property
    def facts(self) -> str:
        words = [
            self.damage,
            f"{signed(self.dcv)} DCV" if self.dcv else "",
            "" if self.intangible else f"DEF {self.defense}",
            *self.properties,
            f"push {self.push}−" if self.push else "",
            "" if self.ready else "stowed",
        ]
        return " · ".join(filter(None, words))

    @property
    def condition(self) -> str:
        words = [f"{self.track} {self.state}", self.track.mark]
        if self.unbreakable:
            words = [] if self.intangible else ["unbreakable"]
        if self.charges is not None:
            words.append(f"{self.charges_left}/{self.charges} charges")
        return ", ".join(filter(None, words))


def weapon_line(wielder: Character, weapon: Weapon) -> WeaponLine:
    swung = swing(wielder, weapon, Effort()) if weapon.damage else None
    no_push = why_no_push(wielder, weapon)
    return WeaponLine(
        weapon.id,
        weapon.name,
        str(weapon.damage or ""),
        str(swung.dice) if swung else "",
        weapon.defense,
        Track.of(weapon.durability),
        weapon.state,
        weapon.str_min,
        None if no_push else push_roll(wielder, weapon),
        weapon.most_unharmed if weapon.harmed_by_own_blows else None,
        weapon.dcv,
        weapon.ready,
        weapon.unbreakable,
        why_no_attack(weapon),
        no_push,
        swung.steps[-1].text if swung else "",
        weapon.intangible,
        property_words(weapon, wielder),
        weapon.charges_left,
        weapon.charges,
        weapon.note,
        weapon.gm_note,
    )


def property_words(weapon: Weapon, wielder: Character | None = None) -> tuple[str, ...]:
    """With a `wielder`, its other ways to strike have the dice that they would roll."""
    properties = {
        f"{signed(weapon.ocv)} OCV": weapon.ocv,
        "energy": weapon.energy,
        "piercing": weapon.piercing,
        "area": weapon.area,
        "corrodes": weapon.corrodes,
        f"{weapon.end} END": weapon.end,
    }
    found = [words for words, has in properties.items() if has]
    for way in weapon.ways:
        dice = swing(wielder, used_in(weapon, way), Effort()).dice if wielder else way.damage
        found.append(f"or {way.name} {dice}")
    return tuple(found)


class Gauge(Struct, frozen=True):
    now: int
    full: int

    @property
    def part(self) -> float:
        return max(0.0, min(1.0, self.now / self.full)) if self.full > 0 else 0.0

    def __str__(self) -> str:
        return f"{minus(self.now)}/{minus(self.full)}"


class RosterLine(Struct, frozen=True):
    id: str
    name: str
    body: Gauge
    stun: Gauge
    conditions: tuple[str, ...]
    alerts: tuple[str, ...]
    fallen: bool
    mark: str

    @property
    def description(self) -> str:
        gauges = (f"BODY {self.body}", f"STUN {self.stun}")
        return ", ".join([self.name, *gauges, *self.conditions, *self.alerts])


def gear_alerts(items: Sequence[AnyItem], rules: HouseRules) -> tuple[str, ...]:
    """What a GM should notice at a glance: failing weapons, then failed armor."""
    alerts = []
    counts: dict[ArmorState, int] = {}
    for item in items:
        if isinstance(item, Weapon) and item.durability.now < 0:
            alerts.append(f"{item.name} {'useless' if item.durability.spent else 'in bad shape'}")
        elif isinstance(item, Armor) and item.ready:
            for at, plate in item.plates.items():
                if plate.spent or item.transformed:
                    state = item.state_at(at, rules)
                    counts[state] = counts.get(state, 0) + 1
    return (*alerts, *(f"{counts[state]} {state}" for state in ArmorState if state in counts))


def roster_line(state: State, key: str) -> RosterLine:
    character = state.character(key)
    return RosterLine(
        key,
        character.name,
        Gauge(character.body, character["BODY"]),
        Gauge(character.stun, character["STUN"]),
        condition_words(character),
        gear_alerts(state.items(key), state.rules),
        character.fallen,
        _mark(character),
    )


def _mark(character: Character) -> str:
    if character.away:
        return "away"
    return "revealed" if character.revealed and character.side == Side.FOE else ""
