"""An entry of format 1 replays under the combat rules that it had."""

import shutil
from pathlib import Path

import pytest

from dhsheet.campaign.action import play
from dhsheet.campaign.actions.attacks import WholeBody
from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.healing import Heal, Rest
from dhsheet.campaign.actions.registry import action_of
from dhsheet.campaign.actions.turns import ActHeld, EndFight, NextPhase
from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.tasks import finish
from dhsheet.rules.house import HouseRules

from builders import KNIGHT_AND_ORC, add, hit

OLD = HouseRules(format_1=True)


@pytest.fixture
def old(tmp_path):
    saved = Path(__file__).with_name("format-1.dhsheet")
    with Campaign(shutil.copy(saved, tmp_path / "old.dhsheet")) as campaign:
        yield campaign


def test_old_entries_are_marked_and_new_ones_are_not(old):
    entries = [entry for entry in old.file.entries(1, old.head) if action_of(entry)]
    assert all(entry.rules.format_1 for entry in entries)
    assert not old.do(hit(old, "Ogre", "10", 1)).rules.format_1


def test_old_phases_are_headings_and_know_who_acted(old):
    entries = old.file.entries(1, old.head)
    phases = [isinstance(action_of(entry), NextPhase | ActHeld | EndFight) for entry in entries]
    assert [line.phase for line in old.file.lines(1, old.head)] == phases
    finish(old.upgrade())
    assert [line.phase for line in old.file.lines(1, old.head)] == phases
    assert [entry.phase for entry in entries] == phases
    moves = [(entry, action_of(entry)) for entry in entries if entry.in_force]
    facts = [(entry, action.phase) for entry, action in moves if isinstance(action, NextPhase)]
    assert facts
    for entry, fact in facts:
        assert entry.summary == f"Turn {fact.turn}, segment {fact.segment}"
        assert fact.actor in entry.about


def test_what_was_different(empty):
    add(empty, KNIGHT_AND_ORC)
    orc = empty.world.named("Orc").id
    empty.do(Edit({orc: {"characteristics": {"REC": 6}}}))
    empty.do(NextPhase())
    empty.do(WholeBody(orc, 11, 37))

    def after(action):
        return play(action, empty.world, OLD).after

    struck = after(hit(empty, "Orc", "10", 3, by="Knight", using="Broadsword"))
    assert (struck.named("Orc").stun, struck.named("Orc").wounds) == (-16, {})
    assert struck.named("Knight") == empty.world.named("Knight")
    assert after(NextPhase()).named("Orc").stun == -1
    woken = after(Heal(orc, stun=10)).named("Orc")
    assert (woken.end_lost, woken.stunned, woken.effects) == (0, True, ())
    rested = after(Rest((orc,), 4)).named("Orc")
    assert (rested.rest_carried, rested.stabilized) == (0, False)
