import pytest

from dhsheet.campaign.actions.attacks import WholeBody
from dhsheet.campaign.actions.turns import NextPhase
from dhsheet.campaign.catalogue import offers
from dhsheet.exchange.bestiary import bestiary, read_order
from dhsheet.rules.refusal import Refused
from dhsheet.rules.weapons import Weapon

from builders import HUMANOID, add

TWO = """
[[characters]]
name = "Slow"
characteristics = { DEX = 9, SPD = 2 }
[[characters]]
name = "Quick"
characteristics = { DEX = 20, SPD = 3 }
"""


def test_a_fight_opens_on_12_and_higher_dex_acts_first(empty):
    add(empty, TWO)
    assert [empty.do(NextPhase()).text for _ in range(7)] == [
        "Turn 1, segment 12: Quick acts",
        "Turn 1, segment 12: Slow acts",
        "Turn 2, segment 4: Quick acts",
        "Turn 2, segment 6: Slow acts",
        "Turn 2, segment 8: Quick acts",
        "Turn 2, segment 12: Quick acts",
        "Turn 2, segment 12: Slow acts",
    ]


@pytest.mark.parametrize(
    ("body", "stun", "after"),
    [(0, 8, (10, 16)), (10, 40, (-1, -16)), (10, 41, (-1, -21)), (19, 19, (-10, 1))],
)
def test_after_segment_12(empty, body, stun, after):
    add(empty, TWO)
    empty.do(WholeBody(empty.world.named("Slow").id, body, stun))
    while not empty.world.turn or empty.world.turn.number == 1:
        empty.do(NextPhase())
    slow = empty.world.named("Slow")
    assert (slow.body, slow.stun) == after


def test_a_held_action_lapses_at_the_next_phase(empty):
    add(empty, TWO)
    empty.do(NextPhase())
    empty.do(NextPhase(hold=True))
    assert empty.world.turn.holding == (empty.world.named("Quick").id,)
    assert "lapsed" in empty.do(NextPhase()).steps[-1].text
    assert empty.world.turn.holding == ()


def test_with_nobody_standing_there_is_no_phase(empty):
    with pytest.raises(Refused, match="Nobody"):
        empty.do(NextPhase())


def test_the_catalogue_has_every_piece_in_every_substance(empty):
    found = {offer.name: offer.items for offer in offers(empty.world, HUMANOID)}
    assert sum(name.endswith(" corselet") for name in found) == 12
    assert (
        sum(isinstance(items[0], Weapon) and bool(items[0].damage) for items in found.values())
        >= 35
    )
    assert len({at for piece in found["Knight's kit"] for at in piece.plates}) == 19
    assert not any(one.dossier.character.fallen for one in bestiary(empty.world))


@pytest.mark.parametrize(
    "typed", ["Orc x 12", "orc x12", "ORC × 12", "12 orc", "12x orc", "orc 12"]
)
def test_an_order_as_typed(typed):
    assert read_order(typed) == ("orc", 12)
