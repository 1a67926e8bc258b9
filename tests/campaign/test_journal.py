import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dhsheet.campaign.actions.attacks import Blast, BlastTarget
from dhsheet.campaign.actions.damage import HarmWeapon, SetArmorFate, SetBody
from dhsheet.campaign.campaign import Campaign, Stale
from dhsheet.exchange.demo import create_demo
from dhsheet.rules.armor import Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.refusal import Refused
from dhsheet.rules.swing import Effort

from builders import HUMANOID, hit, item, piece_at, snapshot, spot

NAMES = st.sampled_from(["Tyleet", "Bucky", "Orc 2"])
MOVES = st.tuples(
    st.sampled_from(["hit", "critical", "armed", "blast", "strike", "undo", "redo"]),
    NAMES,
    st.sampled_from([location.id for location in HUMANOID.locations]),
    st.integers(0, 25),
)
files = itertools.count()


def make(campaign, move, name, at, body):
    match move:
        case "undo" | "redo":
            getattr(campaign, move)()
        case "blast":
            campaign.do(Blast(Blow(body), (BlastTarget(campaign.world.named(name).id),)))
        case "strike":
            campaign.do(HarmWeapon(item(campaign, "Bucky", "Dirk").id, body))
        case "armed":
            campaign.do(hit(campaign, name, at, body, by="Bucky", using="Dirk"))
        case _:
            campaign.do(
                hit(campaign, name, at, body, critical=Fate.REMOVE if move == "critical" else None)
            )


@settings(max_examples=30)
@given(moves=st.lists(MOVES, max_size=20))
def test_a_reopened_file_is_the_live_state_and_undoing_everything_gives_the_start(tmp_path, moves):
    path = tmp_path / f"{next(files)}.dhsheet"
    create_demo(path)
    with Campaign(path) as campaign:
        start = snapshot(campaign)
        for move in moves:
            before = snapshot(campaign)
            try:
                make(campaign, *move)
            except Refused:
                assert snapshot(campaign) == before
        live, head = snapshot(campaign), campaign.head
    with Campaign(path) as campaign:
        assert snapshot(campaign) == live
        while campaign.head:
            campaign.undo()
        assert snapshot(campaign) == start
    with Campaign(path) as campaign:
        for _ in range(head):
            campaign.redo()
        assert snapshot(campaign) == live


def test_a_preview_is_the_outcome_without_the_commit(demo):
    action, before = hit(demo, "Tyleet", "9L", 14), snapshot(demo)
    outcome = demo.preview(action)
    assert (snapshot(demo), demo.head) == (before, 0)
    entry = demo.do(action)
    assert (entry.steps, entry.changes) == (outcome.steps, outcome.changes)


def test_a_hit_that_does_nothing_is_an_entry_too(demo):
    entry = demo.do(hit(demo, "Tyleet", "9L", 1))
    assert (entry.changes, demo.head) == ((), 1)
    assert entry.text == "Hit on Tyleet, left shoulder, for 1: chain holds; unhurt"


def test_listeners_hear_only_of_what_is_on_disk(demo):
    heard = []

    def appearance(_):
        with Campaign(demo.path) as other:
            heard.append(spot(other, "Tyleet", "9L"))

    demo.listeners.append(appearance)
    demo.do(hit(demo, "Tyleet", "9L", 14))
    assert heard == [(-3, "worn", 6)]


def test_a_new_action_ends_what_could_be_redone(demo):
    for body in (7, 8):
        demo.do(hit(demo, "Tyleet", "9L", body))
    demo.undo()
    demo.undo()
    demo.do(hit(demo, "Grond", "10", 5))
    with pytest.raises(Refused, match="nothing to redo"):
        demo.redo()
    assert [line.summary for line in demo.file.lines(1, 9)] == ["Hit on Grond, left chest, for 5"]


def test_an_action_works_on_what_another_process_left(demo):
    with Campaign(demo.path) as other:
        other.do(hit(other, "Tyleet", "9L", 14))
    demo.do(hit(demo, "Tyleet", "9L", 10))
    assert (spot(demo, "Tyleet", "9L"), demo.head) == ((-5, "ruined", 3), 2)


def test_undo_does_not_take_back_what_the_gm_has_not_seen(demo):
    demo.do(hit(demo, "Tyleet", "9L", 7))
    seen = demo.revision
    with Campaign(demo.path) as other:
        other.do(hit(other, "Grond", "10", 5))
    with pytest.raises(Stale):
        demo.undo(seen)
    assert demo.undo(demo.revision).summary == "Hit on Grond, left chest, for 5"


def test_a_str_push_costs_the_attacker_end(demo):
    demo.do(hit(demo, "Grond", "10", 5, by="Bucky", using="Dirk", effort=Effort(str_push=11)))
    assert demo.world.named("Bucky").end_lost == 5


def test_only_ruined_armor_can_be_removed(demo):
    corselet = piece_at(demo, "Tyleet", "9L").id
    with pytest.raises(Refused, match="intact, not ruined"):
        demo.do(SetArmorFate(corselet, "9L"))
    with pytest.raises(Refused, match="less than −5"):
        demo.do(SetBody(corselet, "9L", -6))
    demo.do(SetBody(corselet, "9L", -5))
    demo.do(SetArmorFate(corselet, "9L"))
    assert spot(demo, "Tyleet", "9L") == (-5, "removed", 0)


def test_a_useless_weapon_cannot_attack(demo):
    demo.do(HarmWeapon(item(demo, "Bucky", "Dirk").id, 18))
    with pytest.raises(Refused, match="useless"):
        demo.do(hit(demo, "Grond", "10", 5, by="Bucky", using="Dirk"))
