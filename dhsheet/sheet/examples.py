"""Each house rule's effect, worked out by the rules themselves."""

from collections.abc import Callable

from dhsheet.campaign.bundled import bundled_plan, parse_plan
from dhsheet.campaign.records import Turn
from dhsheet.rules.armor_chart import make_armor
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Character
from dhsheet.rules.endurance import attack_end
from dhsheet.rules.hits import armor_damage_summary, resolve_hit
from dhsheet.rules.house import HouseRules
from dhsheet.rules.locations import BodyPlan
from dhsheet.rules.swing import Effort, swing
from dhsheet.rules.unlocated import resolve_blast
from dhsheet.rules.wounds import wounded_at

Result = Callable[[HouseRules], str]
# For each rule on armor: the location, or "" for an area attack, and the BODY rolled.
CASES = {
    "worn_below_zero": ("9L", 9),
    "both_take_it": ("9L", 14),
    "multiply_first": ("13", 13),
    "area_def_first": ("", 14),
}


def example(rule: str) -> tuple[str, str, str]:
    """The case, and its result with the rule off and on."""
    if rule in CASES:
        case, result = _armor_case(*CASES[rule])
    else:
        case, result = OTHER_CASES[rule]
    return case, result(HouseRules()), result(HouseRules(**{rule: True}))


def _humanoid() -> BodyPlan:
    return parse_plan(bundled_plan("humanoid").toml)


def _armor_case(at: str, body: int) -> tuple[str, Result]:
    plan = _humanoid()
    wearer, chain = Character("", ""), make_armor("chain", 6, plan, [at or "9L"], body=5)

    def result(rules: HouseRules) -> str:
        if not at:
            blast = resolve_blast(wearer, [chain], plan, Blow(body), rules)
            return f"{armor_damage_summary(chain, blast.pieces[0], '9L', rules)}, at every location"
        hit = resolve_hit(wearer, chain, at, plan.region_of(at), Blow(body), rules)
        damage_summary = armor_damage_summary(chain, hit.piece or chain, at, rules)
        return f"{damage_summary}; the wearer loses {hit.wearer.body_lost} BODY"

    attack = f"{body} BODY to the {plan[at].name}" if at else f"A blast of {body} BODY"
    return f"{attack}, on chain of DEF 6 and BODY 5.", result


def _stun_when_out(rules: HouseRules) -> str:
    sleeper, plan = Character("", "", characteristics={"PD": 4}, stun_lost=20), _humanoid()
    chain = make_armor("chain", 6, plan, ["9L"], body=5)
    hit = resolve_hit(sleeper, chain, "9L", plan.region_of("9L"), Blow(6), rules)
    return f"{sleeper.stun - hit.wearer.stun} STUN"


def _end_of_a_punch(rules: HouseRules) -> str:
    boxer = Character("", "", characteristics={"STR": 15})
    return f"{attack_end(boxer, None, swing(boxer, None, Effort()), Turn().now, rules).value} END"


def _heavy_wound(rules: HouseRules) -> str:
    hurt, _ = wounded_at(Character("", "", body_lost=6), _humanoid()["8"], 6, rules)
    marks = (f"{effect.name}: {effect.description}" for effect in hurt.effects)
    return next(marks, "only the BODY is lost")


OTHER_CASES: dict[str, tuple[str, Result]] = {
    "no_double_stun": (
        "6 BODY to the chain (DEF 6) on the shoulder of someone knocked out, with PD 4.",
        _stun_when_out,
    ),
    "no_end": ("A punch with STR 15, while the turn order runs.", _end_of_a_punch),
    "impairing": ("Someone with BODY 10 loses 6 to one hit on the right arm.", _heavy_wound),
}
