"""rules."""

from argparse import Namespace

from msgspec.structs import replace

from dhsheet.campaign.actions.edits import Edit
from dhsheet.cli.printing import print_entry
from dhsheet.rules.house import TITLES
from dhsheet.rules.names import named_whole
from dhsheet.rules.refusal import Refused, quoted
from dhsheet.user.opening import open_campaign

# Each rule as it is typed, with its field.
RULES = {field.replace("_", "-"): field for field in TITLES}


def run_rules(options: Namespace) -> None:
    names = [_rule_named(options.rule)] if options.rule else list(RULES)
    with open_campaign(options.file) as campaign:
        old = campaign.world.settings
        if options.setting is None:
            for name in names:
                setting = "on" if getattr(old.rules, RULES[name]) else "off"
                print(f"{name:{max(map(len, RULES))}}  {setting:3}  {TITLES[RULES[name]]}")
            return
        name = _rule_named(options.rule)
        rules = replace(old.rules, **{RULES[name]: options.setting == "on"})
        if rules == old.rules:
            print(f"{name} is {options.setting} already.")
        else:
            print_entry(campaign.do(Edit.between((old, replace(old, rules=rules)))))


def _rule_named(typed: str) -> str:
    names = list(RULES)
    if not (found := named_whole(typed.replace("_", "-"), names)):
        raise Refused(f"There is no house rule {quoted(typed)}. There are: {', '.join(names)}.")
    return names[found[0]]
