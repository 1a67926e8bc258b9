"""Where the speed chart stands."""

from itertools import chain, islice

from msgspec import Struct

from dhsheet.campaign.actions.turns import still_to_act
from dhsheet.campaign.records import Turn
from dhsheet.campaign.state import State
from dhsheet.rules.characters import Character
from dhsheet.rules.turns import phases


class Order(Struct, frozen=True):
    """`phases` are the segments of whoever is acting."""

    turn: int
    segment: int
    acting: str
    phases: tuple[int, ...]
    remark: str


def order_of(state: State) -> Order | None:
    if (turn := state.turn) is None:
        return None
    everyone, actor = state.characters(), state.find(turn.acting, Character)
    coming = chain(still_to_act(everyone, turn), still_to_act(everyone, Turn(segment=1)))
    remarks = ["recovers from being stunned"] * turn.recovering
    if holders := [one.name for one in everyone if one.id in turn.holding]:
        remarks.append(f"{', '.join(holders)} holding")
    if names := [one.name for _, one in islice(coming, 3)]:
        remarks.append(f"then {', '.join(names)}")
    name, own = (actor.name, phases(actor)) if actor else ("Nobody", ())
    return Order(turn.number, turn.segment, name, own, "; ".join(remarks))
