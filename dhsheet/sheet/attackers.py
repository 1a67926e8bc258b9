"""Who can attack with what, in the words that the GM picks from."""

from msgspec import Struct

from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character
from dhsheet.rules.names import Fit, NameIndex
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.rules.steps import listed
from dhsheet.rules.weapons import default_weapon

UNARMED = "no weapon"
GONE = "someone who is not in the campaign"


class AttackerChoice(Struct, frozen=True):
    """`weapon` is an id, or "" for none."""

    label: str
    name: str
    attacker: str
    weapon: str


def choices_of(state: State, character: Character) -> list[AttackerChoice]:
    """The default comes first, and what is stowed or useless comes last."""
    weapons = {label: one for label, one in state.weapon_labels(character.id).items() if one.damage}
    default = default_weapon(character, list(weapons.values()))
    ranked = [
        ((one is not default, not one.usable), label, one.id) for label, one in weapons.items()
    ]
    ranked.append(((True, False), UNARMED, ""))
    return [
        AttackerChoice(f"{character.name}, {label}", character.name, character.id, weapon)
        for _, label, weapon in sorted(ranked, key=lambda choice: choice[0])
    ]


def attacker_label(state: State, attacker: str, weapon: str) -> str:
    if not attacker:
        return ""
    if (character := state.find(attacker, Character)) is None:
        return GONE
    labels = (one.label for one in choices_of(state, character) if one.weapon == weapon)
    return next(labels, f"{character.name}, with a weapon that is gone")


class AttackerList:
    def __init__(self, state: State) -> None:
        self._choices = [one for who in state.characters() for one in choices_of(state, who)]
        self._labels = NameIndex(one.label for one in self._choices)
        self._names = NameIndex(one.name for one in self._choices)

    def matching(self, typed: str) -> list[AttackerChoice]:
        """The best first."""
        return [self._choices[place] for _, place in self._ranked(typed)]

    def the_one_meant(self, typed: str) -> AttackerChoice:
        """Any words will do that fit one attacker better than the others."""
        if not (ranked := self._ranked(typed)):
            raise Refused(f"No attacker or weapon matches {quoted(typed)}.", "by")
        best = [self._choices[place] for fit, place in ranked if fit == ranked[0][0]]
        if len(names := list(dict.fromkeys(one.name for one in best))) > 1:
            raise Refused(f"{quoted(typed)} fits {listed(names, 4)}. Type more, or pick one.", "by")
        return best[0]

    def _ranked(self, typed: str) -> list[tuple[Fit, int]]:
        named = [(Fit.WHOLE, place) for place in self._names.spelt_as(typed)]
        return named or self._labels.ranked(typed)
