"""Characters joining and leaving the campaign."""

from collections.abc import Collection

from msgspec.structs import replace

from dhsheet.campaign.action import Action, Told
from dhsheet.campaign.records import Dossier, Plan
from dhsheet.campaign.state import Draft
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, folded, listed


def free_name(name: str, taken: Collection[str], *, numbered: bool = False) -> str:
    """The name, or the next number of it: a copy of "Orc 3" is the first "Orc" that is free."""
    if not numbered and folded(name) not in taken:
        return name
    stem, _, last = name.rpartition(" ")
    stem = stem if stem and last.isdigit() else name
    number = 1 if numbered else 2
    while folded(f"{stem} {number}") in taken:
        number += 1
    return f"{stem} {number}"


def add_plans(draft: Draft, plans: Collection[Plan]) -> None:
    for plan in plans:
        name = plan.id.removeprefix("plan:")
        if name not in draft.plan_names():
            draft.put(plan)
            continue
        known = {at.id for at in draft.plan(name).locations}
        draft.put(plan)
        if known != {at.id for at in draft.plan(name).locations}:
            raise Refused(f"The campaign has a body plan {name} with other locations. Rename one.")


class Add(Action, frozen=True):
    """The dossiers bring their own ids. A name that is taken gets a number."""

    dossiers: tuple[Dossier, ...]
    plans: tuple[Plan, ...] = ()
    numbered: bool = False

    def apply(self, draft: Draft) -> Told:
        add_plans(draft, self.plans)
        taken = {folded(character.name) for character in draft.characters()}
        names, steps = [], []
        for dossier in self.dossiers:
            wanted = dossier.character
            draft.plan(wanted.plan)
            name = free_name(wanted.name, taken, numbered=self.numbered)
            taken.add(folded(name))
            names.append(name)
            draft.put(*dossier.records(), replace(wanted, name=name))
            gear = listed([item.name for item in dossier.items]) or "no gear"
            steps.append(Step(f"{name} ({wanted.side}) has {gear}"))
        return Told(f"{listed(names, 4)} {'joins' if len(names) == 1 else 'join'}", "", steps)
