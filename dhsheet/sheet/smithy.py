"""The party's damaged gear, priced and in the order that is worth paying for."""

from collections.abc import Iterator

from msgspec import Struct

from dhsheet.campaign.actions.smith import quote
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Armor
from dhsheet.rules.items import PILE
from dhsheet.rules.repair import (
    RepairKind,
    cheapest_work,
    needs_work,
    part_of,
    protection_regained,
    usual_patch,
    why_not,
)
from dhsheet.rules.weapons import Weapon
from dhsheet.sheet.audience import party
from dhsheet.sheet.skills import best_in_party
from dhsheet.sheet.tracks import Track

# The skills that mend each kind of thing. "Smith" alone would also find a locksmith.
CRAFTS = {
    Armor: ("Armorsmith", "Armoursmith", "Armorer", "Armourer", "Leatherwork", "Blacksmith"),
    Weapon: ("Weaponsmith", "Swordsmith", "Bowyer", "Blacksmith"),
}


class Damage(Struct, frozen=True):
    """`quotes` has the work that is possible. `worth` is what 100 coins of the cheapest regain.

    `lost` is the BODY that any work but a patch regains. `patch` is what that does, unless the GM
    says otherwise.
    """

    item: str
    at: str
    owner: str
    name: str
    where: str
    condition: str
    quotes: dict[RepairKind, tuple[int, str]]
    cheapest: RepairKind
    worth: float
    why: str
    lost: int
    patch: int
    in_pile: bool

    @property
    def key(self) -> str:
        return f"{self.item} {self.at}"

    @property
    def worth_in_words(self) -> str:
        return f"{self.worth:,.1f} {'protection' if self.at else 'BODY'}"


def smiths(state: State, *kinds: type[Armor | Weapon]) -> list[tuple[str, int]]:
    """Who in the party can mend those, in words and with the roll. The best comes first."""
    found = best_in_party(state, *(craft for kind in kinds for craft in CRAFTS[kind]))
    return [(f"{who.name}, {skill} {roll}−", roll) for who, skill, roll in found]


def damaged_gear(state: State) -> list[Damage]:
    """What is in use comes first, then spares, then the pile; in each, armor before weapons."""
    owners = party(state)
    ranked = [
        ((damage.in_pile, not item.ready, not damage.at, -damage.worth), damage)
        for owner in (*owners, PILE)
        for item in state.items(owner)
        if isinstance(item, Armor | Weapon)
        for damage in _damage(state, item)
    ]
    return [damage for _, damage in sorted(ranked, key=lambda pair: pair[0])]


def _damage(state: State, item: Armor | Weapon) -> Iterator[Damage]:
    for at in item.plates if isinstance(item, Armor) else ("",):
        if not needs_work(part := part_of(item, at)):
            continue
        quotes = {
            work: quote(state, item, at, work) for work in RepairKind if not why_not(part, work)
        }
        cheapest = cheapest_work({work: price for work, (price, _) in quotes.items()})
        track, price = Track.of(part), quotes[cheapest][0]
        if isinstance(item, Armor):
            plan = state.plan(item.plan)
            word, where = str(item.state_at(at, state.rules)), f"{at} {plan[at].name}"
            regained, why = protection_regained(item, at, plan)
        else:
            word, where, regained, why = item.state, "", part.lost, f"{part.lost} BODY"
        yield Damage(
            item.id,
            at,
            "The pile" if item.owner == PILE else state.owner_name(item),
            item.name,
            where,
            f"{track} {track.mark or word}",
            quotes,
            cheapest,
            100 * regained / max(1, price),
            f"{why}, for {price} coins",
            part.lost,
            usual_patch(part),
            item.owner == PILE,
        )
