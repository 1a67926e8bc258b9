"""Getting BODY, STUN and END back."""

from msgspec.structs import replace

from dhsheet.campaign.action import Action, Narration
from dhsheet.campaign.state import Draft
from dhsheet.rules.characters import Character, healed
from dhsheet.rules.numbers import change, within
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone, counted, listed
from dhsheet.rules.turns import (
    DAYS_IN_A_MONTH,
    NO_RECOVERY_BELOW,
    body_healed,
    can_recover,
    recovered,
)


def gains(before: Character, after: Character) -> str:
    pairs = {
        "BODY": (before.body, after.body),
        "STUN": (before.stun, after.stun),
        "END": (before.end, after.end),
    }
    words = [f"{name} {change(was, now)}" for name, (was, now) in pairs.items() if was != now]
    return ", ".join(words) or "nothing to regain"


class Heal(Action, frozen=True, tag="heal"):
    target: str
    body: int = 0
    stun: int = 0
    end: int = 0

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        after = healed(target, self.body, self.stun, self.end)
        draft.put(after)
        steps = [Step(gains(target, after), Tone.RESULT), Step("Never past the start", Tone.ASIDE)]
        return Narration(f"{target.name} is healed", gains(target, after), steps, [target.id])


class Recover(Action, frozen=True, tag="recover"):
    """Take a Recovery."""

    target: str

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        if not can_recover(target):
            why = "dead" if target.dead else f"below {NO_RECOVERY_BELOW} STUN"
            raise Refused(f"{target.name} is {why}, and gets no Recovery.")
        draft.put(after := recovered(target))
        steps = [Step(f"REC {target['REC']} goes to STUN and to END")]
        return Narration(
            f"{target.name} takes a Recovery", gains(target, after), steps, [target.id]
        )


class Unstun(Action, frozen=True, tag="unstun"):
    target: str

    def apply(self, draft: Draft) -> Narration:
        target = draft.character(self.target)
        if not target.stunned:
            raise Refused(f"{target.name} is not stunned.")
        draft.put(replace(target, stunned=False))
        return Narration(f"{target.name} recovers from being stunned")


class Rest(Action, frozen=True, tag="rest"):
    ids: tuple[str, ...]
    days: int = 0

    def apply(self, draft: Draft) -> Narration:
        within(self.days, "Days", "days")
        resting = [one for one in map(draft.character, self.ids) if not one.dead]
        if not resting:
            raise Refused("There is nobody alive to rest.")
        steps = []
        for one in resting:
            after = healed(one, body_healed(one, self.days), one.stun_lost, one.end_lost)
            draft.put(replace(after, stunned=False, down=False))
            working = f" (REC {one['REC']} × {self.days} ÷ {DAYS_IN_A_MONTH} days)" * bool(
                self.days and one.body_lost
            )
            tone = Tone.ASIDE if after == one else Tone.RESULT
            steps.append(Step(f"{one.name}: {gains(one, after)}{working}", tone))
        days = f" for {counted(self.days, 'day')}" * bool(self.days)
        verb = "rest" if resting[1:] else "rests"
        return Narration(
            f"{listed([one.name for one in resting], 4)} {verb}{days}", "", steps, self.ids
        )
