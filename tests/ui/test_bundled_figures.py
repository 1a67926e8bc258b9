"""Every bundled body plan is one that a user could add, and can be played by clicking it."""

import pytest
from PySide6.QtCore import QPointF

from dhsheet.campaign.bundled import bundled_plan, bundled_plan_names, parse_plan
from dhsheet.exchange.plans import checked_plan

from builders import add

pytestmark = pytest.mark.parametrize("name", bundled_plan_names())


def show(gm, name, armor=""):
    add(gm.campaign, f'[[characters]]\nname = "It"\nplan = "{name}"\narmor = [{armor}]')
    gm.settle()
    gm.pick("It")
    return parse_plan(bundled_plan(name).toml)


def test_it_passes_the_checks_on_a_users_plan(name):
    files = bundled_plan(name)
    assert checked_plan(files.toml, files.svg) == files


@pytest.mark.parametrize(
    "armor", ["", '{ name = "Mail", def = 6, locations = "3-18" }'], ids=["bare", "armored"]
)
def test_a_click_on_or_beside_each_number_chooses_that_location(gm, name, armor):
    plan, figure = show(gm, name, armor), gm.figure
    for at in (location.id for location in plan.locations):
        gm.click_location(at)
        assert gm.session.location == at
        middle = QPointF(figure.point_of(at))
        beside = [middle + QPointF(x, y) for x, y in ((-5, 0), (5, 0), (0, -5), (0, 5))]
        assert {figure.location_at(point) for point in beside} == {at}


def test_its_left_side_is_drawn_on_your_right(gm, name):
    plan, figure = show(gm, name), gm.figure
    across = {at.name: figure.point_of(at.id).x() for at in plan.locations}
    for left in (one for one in across if one.startswith("left ")):
        assert across[left] > across[left.replace("left", "right")], left
