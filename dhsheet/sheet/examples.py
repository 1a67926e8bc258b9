"""Each house rule's effect, worked out by the rules themselves."""

from dhsheet.campaign.bundled import bundled_plan, parse_plan
from dhsheet.rules.armor_chart import make_armor
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Character
from dhsheet.rules.hits import armor_damage_summary, resolve_hit
from dhsheet.rules.house import HouseRules
from dhsheet.rules.unlocated import resolve_blast

# For each rule: the location, or "" for an area attack, and the BODY rolled.
CASES = {
    "worn_below_zero": ("9L", 9),
    "both_take_it": ("9L", 14),
    "multiply_first": ("13", 13),
    "area_def_first": ("", 14),
}


def example(rule: str) -> tuple[str, str, str]:
    """The case, and its result with the rule off and on."""
    plan, (at, body) = parse_plan(bundled_plan("humanoid").toml), CASES[rule]
    wearer, chain = Character("", ""), make_armor("chain", 6, plan, [at or "9L"], body=5)

    def result(rules: HouseRules) -> str:
        if not at:
            blast = resolve_blast(wearer, [chain], plan, Blow(body), rules)
            return f"{armor_damage_summary(chain, blast.pieces[0], '9L', rules)}, at every location"
        hit = resolve_hit(wearer, chain, at, plan.region_of(at), Blow(body), rules)
        damage_summary = armor_damage_summary(chain, hit.piece or chain, at, rules)
        return f"{damage_summary}; the wearer loses {hit.wearer.body_lost} BODY"

    attack = f"{body} BODY to the {plan[at].name}" if at else f"A blast of {body} BODY"
    case = f"{attack}, on chain of DEF 6 and BODY 5."
    return case, result(HouseRules()), result(HouseRules(**{rule: True}))
