"""Seeded random typing on the Sheet and Gear pages, among changes of target, hits and undos."""

import random
from contextlib import suppress

import pytest

from dhsheet.campaign.campaign import Campaign
from dhsheet.rules.refusal import Refused
from dhsheet.sheet.editable import values_on_sheet

from builders import hit

KEYS = ["Return", "Tab", "Escape", "Backspace", "Ctrl+A", "Ctrl+Z", "Ctrl+Y", "Ctrl+3", "Ctrl+2"]
WORDS = ["7", "12", "-3", "99999", "x", "Bucky", "Riding 9-", "<b>&"]


def prod(gm, dice, page):
    luck, someone = dice.random(), dice.choice(gm.world.characters())
    if luck < 0.4:
        dice.choice(list(page.typing.editors.values())).setFocus()
        gm.type(dice.choice(WORDS))
    elif luck < 0.8:
        gm.press(dice.choice(KEYS))
    elif luck < 0.9:
        gm.session.aim(someone.id)
    else:
        with suppress(Refused):
            gm.campaign.do(hit(gm.campaign, gm.session.character.name, "10", 7))
    gm.settle()


@pytest.mark.parametrize("seed", range(2))
def test_what_is_not_being_typed_agrees_with_the_file(gm, seed):
    dice, panel = random.Random(seed), gm.workspace.target
    for _ in range(250):
        if panel.tab not in panel.pages:
            gm.press("Ctrl+2")
        page = panel.pages[panel.tab]
        with Campaign(gm.campaign.path) as file:
            world, target = file.world, gm.session.target
            values = values_on_sheet(world.character(target), world.notes(target))
        shown = {name: one.typed for name, one in page.typing.editors.items() if not one.edited}
        assert shown == {name: values[name].text for name in shown}
        prod(gm, dice, page)
    assert gm.campaign.head > 10
