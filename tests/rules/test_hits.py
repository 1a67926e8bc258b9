import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dhsheet.rules.armor import Fate, damaged, stripped, taking_the_hit, with_body
from dhsheet.rules.blows import Blow
from dhsheet.rules.hits import Ruling, resolve_hit
from dhsheet.rules.house import HouseRules
from dhsheet.rules.unlocated import (
    resolve_blast,
    resolve_whole_body,
    transform_character,
    transform_piece,
)

from builders import HUMANOID, armor, person

DEFAULT = HouseRules()
CHAIN = armor(6, 5, "9-13")
RUINED = damaged(CHAIN, "9L", 10)
GLOVES = armor(2, 2, "6", "gloves")


def strike(piece, at, blow, rules=DEFAULT, wearer=None, **options):
    return resolve_hit(
        wearer or person(), piece, at, HUMANOID.region_of(at), blow, rules, **options
    )


def after(result, at, rules=DEFAULT):
    piece = result.piece
    return piece and (piece.plates[at].now, piece.state_at(at, rules), piece.defense_at(at))


def losses(result):
    return result.wearer.body_lost, result.wearer.stun_lost


def test_tyleet_loses_her_shoulder():
    ogre = strike(CHAIN, "9L", Blow(8, after_defenses=True))
    assert (ogre.rolled, after(ogre, "9L"), losses(ogre)) == (14, (-3, "worn", 6), (0, 32))

    orc = strike(ogre.piece, "9L", Blow(4, after_defenses=True))
    assert (orc.rolled, after(orc, "9L"), losses(orc)) == (10, (-5, "ruined", 3), (2, 20))
    assert orc.piece.mass == CHAIN.mass

    bandit = strike(orc.piece, "9L", Blow(5), critical=Fate.REMOVE)
    assert (after(bandit, "9L"), losses(bandit)) == ((-5, "removed", 0), (2, 8))
    assert CHAIN.mass - bandit.piece.mass == pytest.approx(1.16, abs=0.005)
    assert all(bandit.piece.plates[at] == CHAIN.plates[at] for at in ("9R", "10"))


@pytest.mark.parametrize(
    ("piece", "at", "blow", "critical", "armor_after", "wearer"),
    [
        (CHAIN, "9L", Blow(6), None, (5, "intact", 6), (0, 8)),
        (CHAIN, "9L", Blow(15), None, (-4, "worn", 6), (0, 35)),
        (CHAIN, "9L", Blow(16), None, (-5, "ruined", 3), (0, 38)),
        (CHAIN, "9L", Blow(30), Fate.REMOVE, (-5, "ruined", 3), (14, 80)),
        (RUINED, "9L", Blow(2), Fate.REMOVE, (-5, "removed", 0), (0, 0)),
        (RUINED, "9L", Blow(2), Fate.USELESS, (-5, "useless", 0), (0, 0)),
        (RUINED, "9L", Blow(2), Fate.LEAVE, (-5, "ruined", 3), (0, 0)),
        (GLOVES, "6R", Blow(6), None, (-2, "ruined", 1), (0, 0)),
        (GLOVES, "6R", Blow(10), None, (-2, "ruined", 1), (2, 4)),
        (armor(6, 4, "5"), "5", Blow(18), None, (-4, "ruined", 3), (8, 80)),
        (None, "13", Blow(4), None, None, (8, 16)),
        (armor(7, 5, "9"), "9L", Blow(9, piercing=True), None, (0, "worn", 7), (0, 21)),
        (armor(3, 4, "12"), "12", Blow(9, 28, normal=True), None, (2, "worn", 3), (0, 31)),
        (None, "7", Blow(7, 21, normal=True), None, None, (1, 8)),
    ],
)
def test_worked_cases(piece, at, blow, critical, armor_after, wearer):
    result = strike(piece, at, blow, critical=critical)
    assert (after(result, at), losses(result)) == (armor_after, wearer)


def test_the_steps_explain_every_number():
    result = strike(damaged(CHAIN, "9L", 8), "9L", Blow(10), wearer=person(BODY=12, STUN=24))
    assert [step.text for step in result.steps] == [
        "10 BODY − 6 DEF = 4 through",
        "Chain takes 2, −3 → −5: RUINED, DEF 6 → 3",
        "Tyleet takes 2 BODY, 12 → 10",
        "10 × 3 − 10 (armor 6 + PD 4) = 20 STUN, 24 → 4: STUNNED (CON 10)",
    ]


def test_useless_armor_still_weighs():
    assert stripped(RUINED, "9L", Fate.USELESS).mass == CHAIN.mass


def test_setting_body_puts_removed_armor_back():
    piece = with_body(stripped(RUINED, "9L", Fate.REMOVE), "9L", 2)
    assert (piece.state_at("9L", DEFAULT), piece.defense_at("9L")) == ("worn", 6)


def test_resistant_pd_counts_in_both_totals_once():
    wearer = replace(person(), resistant_def=1, resistant_pd=3)
    assert losses(strike(None, "10", Blow(10), wearer=wearer)) == (10 - 4, 30 - 5)


def test_energy_meets_ed():
    assert losses(strike(CHAIN, "10", Blow(6, energy=True), wearer=person(ED=1))) == (0, 11)


def test_the_weapon_modifies_stunx_to_no_less_than_one():
    assert losses(strike(None, "10", Blow(4), stun_mod=1)) == (4, 16)
    assert losses(strike(None, "6L", Blow(4), stun_mod=-2)) == (2, 4)


def test_normal_damage_with_no_stun_typed_does_the_minimum_and_says_so():
    result = strike(None, "10", Blow(9, normal=True))
    assert losses(result) == (5, 5)
    assert "No STUN given" in result.steps[-1].text


def test_a_ruling_replaces_the_computed_losses():
    result = strike(CHAIN, "9L", Blow(14), ruling=Ruling(armor=3, stun=1))
    assert (after(result, "9L")[0], losses(result)) == (2, (5, 1))


@pytest.mark.parametrize(
    ("rules", "at", "body", "armor_after", "lost"),
    [
        (HouseRules(worn_below_zero=True), "9L", 11, (0, "intact", 6), 0),
        (HouseRules(worn_below_zero=True), "9L", 12, (-1, "worn", 6), 0),
        (HouseRules(both_take_it=True), "9L", 14, (-3, "worn", 6), 8),
        (HouseRules(multiply_first=True), "13", 12, (-5, "ruined", 3), 2),
        (DEFAULT, "13", 12, (-1, "worn", 6), 0),
    ],
)
def test_house_rules(rules, at, body, armor_after, lost):
    result = strike(CHAIN, at, Blow(body), rules)
    assert (after(result, at, rules), result.wearer.body_lost) == (armor_after, lost)


def test_the_best_layer_takes_the_hit():
    padded, spare = armor(4, 3, "9", "padded"), armor(6, 6, "9", "spare")
    assert taking_the_hit([padded, CHAIN], "9L") is CHAIN
    assert taking_the_hit([RUINED, padded], "9L") is padded
    assert taking_the_hit([CHAIN, spare], "9L") is spare
    assert taking_the_hit([replace(CHAIN, ready=False)], "9L") is None


@given(
    st.integers(0, 12), st.integers(1, 9), st.lists(st.tuples(st.integers(0, 40), st.booleans()))
)
def test_body_stays_in_range_and_nothing_goes_missing(defense, body, blows):
    piece = armor(defense, body, "10")
    for rolled, normal in blows:
        result = strike(piece, "10", Blow(rolled, normal=normal))
        assert result.absorbed + result.passed_on == result.through
        assert piece.plates["10"].now - result.piece.plates["10"].now == result.absorbed
        assert result.wearer.stun_lost >= result.wearer.body_lost == result.passed_on
        piece = result.piece
        assert -body <= piece.plates["10"].now <= body


def test_the_worked_area_attack():
    result = resolve_blast(person(), [CHAIN, GLOVES], HUMANOID, Blow(14), DEFAULT)
    chain, gloves = sorted(result.pieces, key=lambda piece: piece.id)
    assert {plate.now for plate in chain.plates.values()} == {4}
    assert {gloves.state_at(at, DEFAULT) for at in gloves.plates} == {"ruined"}
    assert losses(result) == (10, 10)
    assert result.armor_summary == "6 ruined; 9-13 worn"


def test_area_options():
    def blast(rules=DEFAULT, body=14, **options):
        return resolve_blast(person(), [CHAIN], HUMANOID, Blow(body), rules, **options)

    assert blast(HouseRules(area_def_first=True)).pieces[0].plates["10"].now == 1
    assert [blast(exempt=["10"]).pieces[0].plates[at].now for at in ("10", "11")] == [5, 4]
    assert losses(blast(defense=10)) == (4, 4)
    assert blast(body=12).armor_summary == "armor holds: 12 ÷ 2 − 6 DEF"


def test_an_area_attack_harms_only_the_outer_layer():
    under = armor(1, 2, "10", "cloth")
    result = resolve_blast(person(), [under, CHAIN], HUMANOID, Blow(40), DEFAULT)
    assert [piece.id for piece in result.pieces] == ["chain"]


def test_whole_body_damage_goes_straight_through():
    hurt, _ = resolve_whole_body(person(), 6, None)
    assert (hurt.body_lost, hurt.stun_lost) == (6, 6)


def test_transformation_needs_twice_the_whole_body():
    assert [transform_character(person(), n)[0].transformed for n in (19, 20)] == [False, True]
    assert RUINED.body == 7
    assert [transform_piece(RUINED, n)[0].defense_at("10") for n in (13, 14)] == [6, 0]
