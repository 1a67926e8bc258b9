"""Characters from files: new ones, and newer versions of those that are here."""

from collections.abc import Iterator

from msgspec import field
from msgspec.structs import asdict, replace

from dhsheet.campaign.action import Action, Told
from dhsheet.campaign.actions.roster import Add
from dhsheet.campaign.catalogue import fits
from dhsheet.campaign.records import Dossier, Plan
from dhsheet.campaign.state import Draft
from dhsheet.rules.load import AnyItem
from dhsheet.rules.repair import with_damage_of
from dhsheet.rules.steps import Step, Tone, folded, listed

FROM_PLAY = (
    "id",
    "body_lost",
    "stun_lost",
    "end_lost",
    "stunned",
    "down",
    "away",
    "transformed",
    "revealed",
    "coins",
)


class Import(Action, frozen=True):
    """`updated` is by the id of the character to update."""

    added: tuple[Dossier, ...] = ()
    updated: dict[str, Dossier] = field(default_factory=dict)
    plans: tuple[Plan, ...] = ()

    def apply(self, draft: Draft) -> Told:
        joined = Add(self.added, self.plans).apply(draft)
        steps = [step for key, newer in self.updated.items() for step in _update(draft, key, newer)]
        names = listed([newer.character.name for newer in self.updated.values()], 4)
        deeds = [joined.deed * bool(self.added), f"{names} updated from a file" * bool(names)]
        return Told("; ".join(filter(None, deeds)), "", [*joined.steps, *steps], self.updated)


def _update(draft: Draft, key: str, newer: Dossier) -> Iterator[Step]:
    """What has happened in play stays, and so does whatever the file does not speak of."""
    old = draft.dossier(key)
    from_play = {name: getattr(old.character, name) for name in FROM_PLAY}
    character = replace(newer.character, name=old.character.name, **from_play)
    notes = replace(
        old.notes,
        **{name: text for name, text in asdict(newer.notes).items() if text and name != "id"},
    )
    unmatched: dict[tuple[type, str], list[AnyItem]] = {}
    for item in old.items:
        unmatched.setdefault((type(item), folded(item.name)), []).append(item)
    items, fresh = [], []
    for item in newer.items:
        if twins := unmatched.get((type(item), folded(item.name))):
            twin = twins.pop(0)
            item = replace(
                with_damage_of(twin, item),
                id=twin.id,
                ready=twin.ready,
                previous_owner=twin.previous_owner,
            )
        else:
            fresh.append(item.name)
        items.append(replace(item, owner=key))
    kept = [item for twins in unmatched.values() for item in twins]
    worn = tuple(
        replace(one, ready=one.ready and fits(one, character.plan)) for one in (*items, *kept)
    )
    draft.put(*Dossier(character, worn, notes, newer.portrait).records())
    yield Step(f"{character.name} keeps all wounds and gear damage", Tone.RESULT)
    if fresh:
        yield Step(f"New: {listed(fresh, 20)}")
    if kept:
        yield Step(f"Not in the file, and kept: {listed([item.name for item in kept], 20)}")
