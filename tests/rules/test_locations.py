import pytest
from hypothesis import given
from hypothesis import strategies as st

from dhsheet.rules.armor_chart import body_of, suit_mass
from dhsheet.rules.locations import find_location, read_coverage, write_coverage
from dhsheet.rules.refusal import Refused

from builders import HUMANOID, armor

IDS = [location.id for location in HUMANOID.locations]
CHART = {
    1: "1 1 3 3 4 3 2 2 2 1",
    2: "2 2 4 3 4 3 3 2 2 1",
    3: "2 2 4 4 5 4 3 3 3 1",
    4: "3 3 5 4 5 4 4 3 3 1",
    5: "3 3 5 5 6 5 4 4 4 2",
    6: "4 4 6 5 6 5 5 4 4 2",
    7: "4 4 6 6 7 6 5 5 5 3",
    8: "5 5 7 6 7 6 6 5 5 3",
}


@pytest.mark.parametrize("defense", CHART)
def test_the_chart(defense):
    suit = armor(defense, None, "3-18")
    row = [
        suit.plates[at].body for at in ("3", "6L", "7", "9L", "10", "12", "13", "14L", "15", "17")
    ]
    assert " ".join(map(str, row)) == CHART[defense]


def test_the_chart_goes_on():
    assert [suit_mass(10), suit_mass(12)] == [80, 160]
    assert [body_of(mass) for mass in (0.2, 12.5, 12.6, 100, 101, 200, 201)] == [
        1,
        7,
        8,
        10,
        11,
        11,
        12,
    ]


def test_a_stated_mass_scales_the_suit():
    light = armor(6, None, "9-13", mass=5.787)
    assert light.mass == pytest.approx(5.787, abs=1e-4)
    assert light.plates["9L"].body == 4


def test_the_plan_is_whole():
    assert (len(IDS), HUMANOID.shares) == (19, 432)
    assert sum(map(HUMANOID.chance_of, IDS)) == pytest.approx(1)


@pytest.mark.parametrize("typed", ["9L", " 9l ", "9 left", "Left Shoulder", "shoulder, left"])
def test_a_location_as_typed(typed):
    assert find_location(HUMANOID, typed).id == "9L"


@pytest.mark.parametrize(
    ("typed", "why"),
    [("9", "9L or 9R"), ("chest", "10 or 11"), ("19", "no location"), ("10R", "no location")],
)
def test_a_location_that_is_not_one(typed, why):
    with pytest.raises(Refused, match=why):
        find_location(HUMANOID, typed)


@pytest.mark.parametrize("typed", ["9-13", "9 – 13", "9, 10-12 and 13", "9 to 13", "9L 9R 10-13"])
def test_coverage_as_typed(typed):
    assert read_coverage(HUMANOID, typed) == ("9L", "9R", "10", "11", "12", "13")


@pytest.mark.parametrize("typed", ["", "13-9", "9-", "2-5", "9-10-11", "wing"])
def test_bad_coverage(typed):
    with pytest.raises(Refused):
        read_coverage(HUMANOID, typed)


@given(st.sets(st.sampled_from(IDS), min_size=1))
def test_coverage_reads_back(covered):
    assert set(read_coverage(HUMANOID, write_coverage(HUMANOID, covered))) == covered


@given(st.text("0123456789 ,-–LRand", max_size=14) | st.text(max_size=14))
def test_any_text_is_coverage_or_a_clear_error(typed):
    try:
        covered = read_coverage(HUMANOID, typed)
    except Refused:
        return
    assert covered
    assert set(covered) <= set(IDS)
