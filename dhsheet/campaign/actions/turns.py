"""Running the speed chart."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dhsheet.campaign.action import Action, Narration
from dhsheet.campaign.actions.healing import gains
from dhsheet.campaign.records import Turn
from dhsheet.campaign.state import Draft, State
from dhsheet.rules.characters import Character, wounded
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step, Tone, counted
from dhsheet.rules.turns import bleeds, can_recover, phases_from, recovered


def still_to_act(characters: Sequence[Character], turn: Turn) -> Iterator[tuple[int, Character]]:
    """Each coming phase with its segment, to the end of this turn."""
    return phases_from(characters, turn.segment, {*turn.done, turn.acting})


def running(state: State) -> Turn:
    if state.turn is None:
        raise Refused("The turn order has not been started.")
    return state.turn


class NextPhase(Action, frozen=True, tag="nextphase"):
    """The first one opens the fight. With `hold`, whoever is acting keeps the action for later."""

    hold: bool = False

    def apply(self, draft: Draft) -> Narration:
        turn, results = running(draft) if self.hold else draft.turn or Turn(), []
        if self.hold:
            holder = draft.character(turn.acting)
            if turn.recovering or holder.fallen:
                raise Refused(f"{holder.name} has no action to hold.")
            turn = replace(turn, holding=(*turn.holding, holder.id))
            results.append(f"{holder.name} holds")
        steps: list[Step] = []
        coming = next(still_to_act(draft.characters(), turn), None)
        if coming is None:
            steps = _after_segment_12(draft)
            results += [f"after segment 12, {counted(len(steps), 'change')}"] * bool(steps)
            turn = Turn(number=turn.number + 1, segment=1, holding=turn.holding)
            coming = next(still_to_act(draft.characters(), turn), None)
        if coming is None:
            raise Refused("Nobody is left standing to act.")

        segment, actor = coming
        if actor.id in turn.holding:
            steps.append(Step(f"{actor.name}'s held action has lapsed", Tone.ASIDE))
        draft.put(
            replace(actor, stunned=False),
            replace(
                turn,
                segment=segment,
                acting=actor.id,
                recovering=actor.stunned,
                done=tuple(filter(None, (*turn.done, turn.acting)))
                if segment == turn.segment
                else (),
                holding=tuple(key for key in turn.holding if key != actor.id),
            ),
        )
        results.append(f"{actor.name} {'recovers from being stunned' if actor.stunned else 'acts'}")
        return Narration(
            f"Turn {turn.number}, segment {segment}", "; ".join(results), steps, [actor.id]
        )


class ActHeld(Action, frozen=True, tag="actheld"):
    """Whoever is interrupted acts next."""

    holder: str

    def apply(self, draft: Draft) -> Narration:
        turn, holder = running(draft), draft.character(self.holder)
        if holder.id not in turn.holding or holder.fallen or holder.stunned:
            raise Refused(f"{holder.name} has no held action to use.")
        # A phase spent on recovering is over as soon as it begins.
        done = (*turn.done, turn.acting) if turn.recovering else turn.done
        holding = tuple(key for key in turn.holding if key != holder.id)
        draft.put(replace(turn, acting=holder.id, recovering=False, done=done, holding=holding))
        summary = f"Turn {turn.number}, segment {turn.segment}"
        return Narration(summary, f"{holder.name} uses the held action", about=[holder.id])


class EndFight(Action, frozen=True, tag="endfight"):
    def apply(self, draft: Draft) -> Narration:
        turn = running(draft)
        draft.delete(turn.id)
        return Narration(f"The fight ends in turn {turn.number}")


def _after_segment_12(draft: Draft) -> list[Step]:
    steps = []
    for before in draft.characters():
        if before.away or not (before.stun_lost or before.end_lost or bleeds(before)):
            continue
        after = before
        if bleeds(before):
            after = wounded(before, 1, 0)
            dies = ": DEAD" * after.dead
            steps.append(Step(f"{before.name} bleeds, {gains(before, after)}{dies}", Tone.ALARM))
        if can_recover(after) and (rested := recovered(after)) != after:
            steps.append(
                Step(f"{before.name} recovers (REC {before['REC']}): {gains(after, rested)}")
            )
            after = replace(rested, stunned=after.stunned)
        draft.put(after)
    return steps
