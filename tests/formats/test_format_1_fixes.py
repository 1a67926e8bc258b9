"""Fixing the past of a format 1 campaign. The file was saved by that version, and never changes.

Ada has 20 coins, a lamp and a vest. The entries after her arrival are:
2 she sells the lamp; 3 her coins are edited down by 5; 4 and 5 are pencil marks, of 3 and then 4
boxes, and of 15 and then 13 STUN; 6 adds a plan named dragon; 7 gives her Scales made for it.
"""

import shutil
from pathlib import Path

import pytest

from dhsheet.campaign.actions.registry import action_of
from dhsheet.campaign.campaign import Campaign

from builders import amend, item, snapshot


@pytest.fixture
def old(tmp_path):
    saved = Path(__file__).with_name("format-1-fixes.dhsheet")
    with Campaign(shutil.copy(saved, tmp_path / "old.dhsheet")) as campaign:
        yield campaign


def test_an_edit_replays_as_the_difference(old):
    amend(old, 2)
    assert old.world.named("Ada").coins == 15


def test_pencil_marks_replay_as_the_difference(old):
    amend(old, 4)
    assert (item(old, "Ada", "Vest").plates["10"].lost, old.world.named("Ada").stun) == (1, 18)


def test_armor_goes_and_comes_back_with_its_plan(old):
    saved, add_plan = snapshot(old), action_of(old.file.entry(6))
    amend(old, 6)
    assert [one.name for one in old.world.items(old.world.named("Ada").id)] == ["Vest"]
    amend(old, 6, add_plan)
    assert snapshot(old) == saved
