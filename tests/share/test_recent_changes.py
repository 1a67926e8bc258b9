import time

import pytest

from dhsheet.campaign.actions.attacks import Blast, BlastTarget
from dhsheet.campaign.actions.defenses import UseManeuver
from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.gear import SetReady
from dhsheet.campaign.actions.loot import GiveItems
from dhsheet.campaign.actions.smith import RepairItems, RepairJob
from dhsheet.campaign.campaign import Campaign
from dhsheet.rules.blows import Blow
from dhsheet.rules.repair import RepairKind
from dhsheet.services.recent_changes import KEPT, RecentChanges
from dhsheet.services.session import Session
from dhsheet.sheet.recent_change import LONGEST_HEADLINE

from builders import amend, hit, item


@pytest.fixture
def news(qapp, demo):
    session = Session(demo)
    return RecentChanges(session, session)


def newest(news, name):
    return news.history(news.session.world.named(name).id)[0]


def test_a_hit_is_one_line_with_the_gravest_first_and_the_layer_named(demo, news):
    began = time.time()
    demo.do(hit(demo, "Tyleet", "9L", 16, by="Grond", using="Battle axe"))
    told = newest(news, "Tyleet")
    assert told.headline == "Knocked out, left shoulder ruined (chain) …"
    assert told.details[:2] == (
        "Knocked out",
        "Chain corselet, left shoulder: ruined (BODY 5 → −5)",
    )
    assert (told.locations, told.is_blow, told.is_grave) == (("9L",), True, True)
    assert told.facts[1].item == item(demo, "Tyleet", "Chain corselet").id
    assert began <= told.time <= time.time()
    assert news.last_blow(told.character) == told
    assert "Grond" not in repr(told)


def test_a_blast_is_counted_in_one_line(demo, news):
    demo.do(Blast(Blow(20, stun=9), (BlastTarget(demo.world.named("Aldous").id),)))
    told = newest(news, "Aldous")
    assert len(told.locations) > 10
    assert f"{len(told.locations)} locations worn" in told.headline
    assert len(told.headline) <= LONGEST_HEADLINE


def test_an_undo_is_called_an_undo_and_takes_the_blow_away(demo, news):
    demo.do(hit(demo, "Tyleet", "9L", 16))
    demo.undo()
    told = newest(news, "Tyleet")
    assert told.headline.startswith("Undo: no longer knocked out")
    assert "Chain corselet, left shoulder: no longer ruined (BODY −5 → 5)" in told.details
    assert (told.is_blow, told.is_grave, news.last_blow(told.character)) == (False, False, None)
    demo.redo()
    assert newest(news, "Tyleet").headline.startswith("Knocked out")


def test_an_undo_and_a_fix_are_known_when_another_program_made_them(demo, news):
    with Campaign(demo.path) as other:
        for change, word in (
            (lambda: other.do(hit(other, "Aldous", "10", 12)), ""),
            (lambda: amend(other, other.head, hit(other, "Aldous", "10", 3)), "Correction"),
            (other.undo, "Undo"),
        ):
            change()
            demo.refresh()
            assert newest(news, "Aldous").cause == word


def test_the_last_several_are_kept(demo, news):
    for at in ["9L", "9R", "10", "11", "12"] * 2:
        demo.do(hit(demo, "Aldous", at, 9, stun=0))
    history = news.history(demo.world.named("Aldous").id)
    assert len(history) == KEPT
    assert [one.locations for one in history[:2]] == [("12",), ("11",)]


def test_nothing_is_told_of_gm_notes_or_of_what_befell_a_foe_while_hidden(demo, news):
    tyleet, grond = (demo.world.named(name).id for name in ("Tyleet", "Grond"))
    demo.do(Edit({item(demo, "Tyleet", "Broadsword").id: {"gm_note": "It lies"}}))
    demo.do(hit(demo, "Grond", "10", 9))
    demo.do(Edit({grond: {"revealed": True, "name": "A stranger"}}))
    assert (news.history(tyleet), news.history(grond), news.last_blow(grond)) == ((), (), None)
    demo.do(GiveItems(grond, (item(demo, "A stranger", "Scale cap").id,), tyleet))
    assert newest(news, "Tyleet").headline == "Gained Scale cap"
    assert newest(news, "A stranger").headline == "Scale cap is gone"


def test_the_past_comes_from_the_log_and_holds_only_what_stands(demo, news):
    def past(source):
        return [(one.locations, one.facts[-1].what) for one in source.past(key)]

    key = demo.world.named("Aldous").id
    first = demo.do(hit(demo, "Aldous", "10", 9, stun=0))
    assert past(news) == [(("10",), "worn (BODY 7 → 6)")]
    demo.do(hit(demo, "Aldous", "11", 10, stun=0))
    demo.do(hit(demo, "Aldous", "12", 10, stun=0))
    assert len(past(news)) == 3
    demo.undo()
    assert len(past(news)) == 2
    amend(demo, first.number, hit(demo, "Aldous", "10", 11, stun=0))
    assert past(news) == [(("11",), "worn (BODY 7 → 5)"), (("10",), "worn (BODY 7 → 4)")]
    assert past(RecentChanges(news.session, news)) == past(news)


def test_a_dodge_a_patch_and_a_lost_weapon_are_called_what_they_are(demo, news):
    tyleet, sword = demo.world.named("Tyleet").id, item(demo, "Tyleet", "Broadsword").id
    for action, headline in (
        (UseManeuver(tyleet, "Dodge"), "Dodging"),
        (RepairItems((RepairJob(sword, "", RepairKind.PATCH, 1),)), "Broadsword patched"),
        (SetReady(tyleet, (sword,), False), "Broadsword no longer in hand"),
    ):
        demo.do(action)
        assert newest(news, "Tyleet").headline == headline
