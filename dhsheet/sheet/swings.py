"""What a GM wants to know before the damage is rolled."""

from dhsheet.campaign.actions.attacks import Attacker
from dhsheet.campaign.state import State
from dhsheet.rules.push_odds import push_odds, push_odds_steps
from dhsheet.rules.steps import Step, Tone
from dhsheet.rules.swing import why_no_push


def before_the_roll(state: State, by: Attacker) -> list[Step]:
    """The dice to roll and, until a push is rolled, what one would be likely to do."""
    wielder, weapon, swung = by.armed(state)
    if not (weapon and swung):
        return []
    steps = [*swung.steps[:-1], Step(swung.steps[-1].text, Tone.RESULT)]
    may_push = by.effort.push is None and not why_no_push(wielder, weapon)
    if may_push and (odds := push_odds(wielder, weapon, by.effort)):
        steps += push_odds_steps(odds, weapon)
    return steps
