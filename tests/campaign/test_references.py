import pytest
from msgspec.structs import replace

from dhsheet.campaign import state
from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.gear import CreateItems
from dhsheet.campaign.actions.library import AddToBestiary, AddToCatalogue
from dhsheet.campaign.actions.roster import AddPlan
from dhsheet.campaign.bundled import bundled_plan, bundled_plan_names, parse_plan
from dhsheet.campaign.records import Plan
from dhsheet.cli.main import main
from dhsheet.rules.armor_chart import make_armor
from dhsheet.rules.refusal import Refused

from builders import add, amend, item, snapshot


def own_plan(name):
    """A person's locations, which are not a quadruped's."""
    person = bundled_plan("humanoid")
    return Plan(f"plan:{name}", person.toml.replace('"humanoid"', f'"{name}"'), person.svg)


def suit_for(plan):
    body = parse_plan(plan.toml)
    return make_armor("Scales", 4, body, [at.id for at in body.locations])


@pytest.fixture
def release_a_drake(monkeypatch):
    """A later version that brings a plan named drake."""
    horse = bundled_plan("quadruped")
    drake = Plan("plan:drake", horse.toml.replace('"quadruped"', '"drake"'), horse.svg)

    def release():
        monkeypatch.setattr(state, "bundled_plan_names", lambda: (*bundled_plan_names(), "drake"))
        monkeypatch.setattr(
            state, "bundled_plan", lambda name: drake if name == "drake" else bundled_plan(name)
        )

    return release


@pytest.mark.parametrize("bundled_too", [False, True])
def test_voiding_a_plan_takes_along_all_that_was_made_for_it(demo, bundled_too, release_a_drake):
    if bundled_too:
        release_a_drake()
    before, grond, plan = snapshot(demo), demo.world.named("Grond").id, own_plan("drake")
    demo.do(AddPlan(plan))
    demo.do(CreateItems.of(grond, (suit_for(plan),)))
    demo.do(AddToCatalogue(item(demo, "Grond", "Scales")))
    played = snapshot(demo)
    amend(demo, 1)
    assert snapshot(demo) == before
    assert [line.status for line in demo.file.lines(2, 3)] == ["not applied"] * 2
    amend(demo, 1, AddPlan(plan))
    assert snapshot(demo) == played


def test_a_campaign_still_shows_after_its_plan_is_voided(demo):
    grond, plan = demo.world.named("Grond").id, own_plan("drake")
    demo.do(AddPlan(plan))
    demo.do(Edit({grond: {"plan": "drake"}}))
    demo.do(CreateItems.of(grond, (suit_for(plan),)))
    demo.do(AddToBestiary(grond, "Drake"))
    demo.do(Edit({grond: {"plan": None}}))
    amend(demo, 1)
    assert "drake" not in repr([*snapshot(demo).values()]).replace("template:drake", "")
    assert main(["show", str(demo.path)]) == 0


def test_nothing_can_be_given_to_nobody(demo):
    with pytest.raises(Refused, match="not in the campaign"):
        demo.do(Edit({item(demo, "Bucky", "Dirk").id: {"owner": "nobody"}}))


def test_an_own_plan_outlives_a_bundled_one_of_its_name(demo, release_a_drake):
    grond, plan = demo.world.named("Grond").id, own_plan("drake")
    demo.do(AddPlan(plan))
    demo.do(Edit({grond: {"plan": "drake"}}))
    demo.do(CreateItems.of(grond, (suit_for(plan),)))
    played = snapshot(demo)
    release_a_drake()
    amend(demo, 1)
    amend(demo, 1, AddPlan(plan))
    assert snapshot(demo) == played


def test_a_plan_in_use_cannot_be_given_other_locations(demo, release_a_drake):
    release_a_drake()
    add(demo, '[[characters]]\nname = "Old Red"\nplan = "drake"')
    with pytest.raises(Refused, match="other locations"):
        demo.do(AddPlan(own_plan("drake")))


def test_the_default_plan_is_always_in_use(empty):
    horse = bundled_plan("quadruped")
    toml = horse.toml.replace('"quadruped"', '"humanoid"')
    with pytest.raises(Refused, match="other locations"):
        empty.do(AddPlan(replace(horse, id="plan:humanoid", toml=toml)))
