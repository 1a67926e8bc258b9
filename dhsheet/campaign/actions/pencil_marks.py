"""A sheet's pencil marks, entered as one step."""

from msgspec import Struct, field
from msgspec.structs import replace

from dhsheet.campaign.action import Action, Narration
from dhsheet.campaign.actions.gear import held
from dhsheet.campaign.actions.smith import mendable, part_name
from dhsheet.campaign.differences import differences
from dhsheet.campaign.state import Draft
from dhsheet.rules.armor import Armor, Fate, stripped, with_body
from dhsheet.rules.numbers import MOST, within
from dhsheet.rules.repair import part_of, with_part
from dhsheet.rules.steps import Step, Tone, listed


class CrossedBoxes(Struct, frozen=True, array_like=True):
    """The boxes crossed in all, or None for armor that is removed."""

    item: str
    at: str
    crossed: int | None


class EnterPencilMarks(Action, frozen=True, tag="tally"):
    """`pools` is what is left of BODY, STUN or END."""

    target: str
    marks: tuple[CrossedBoxes, ...] = ()
    pools: dict[str, int] = field(default_factory=dict)

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        lost = {
            f"{name.lower()}_lost": target[name] - within(now, name, least=-MOST, most=target[name])
            for name, now in self.pools.items()
        }
        draft.put(replace(target, **lost))
        for mark in self.marks:
            held(draft, (mark.item,), self.target)
            item = mendable(draft, mark.item)
            part = part_of(item, mark.at)
            crossed = part.capacity if mark.crossed is None else mark.crossed
            within(crossed, f"The boxes of {part_name(draft, item, mark.at)}", most=part.capacity)
            if isinstance(item, Armor):
                item = with_body(item, mark.at, part.body - crossed)
                draft.put(stripped(item, mark.at, Fate.REMOVE) if mark.crossed is None else item)
            else:
                draft.put(with_part(item, "", replace(part, lost=crossed)))
        effects = differences(draft.changes(), draft) or ["Nothing differs from the campaign"]
        steps = [Step(effect, Tone.RESULT) for effect in effects]
        return Narration(
            f"{target.name}'s pencil marks entered", listed(effects, 4), steps, [target.id]
        )
