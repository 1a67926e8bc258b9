"""A weapon or a shield, as it is shown."""

from msgspec import Struct

from dhsheet.rules.characters import Character
from dhsheet.rules.numbers import signed
from dhsheet.rules.swing import Effort, push_roll, swing, why_no_attack, why_no_push
from dhsheet.rules.weapons import Weapon, WeaponState, used_in
from dhsheet.sheet.tracks import Track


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
