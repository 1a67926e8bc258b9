"""The rules in brief, with the tables worked out from the rules themselves."""

import tomllib

from msgspec import Struct, convert

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.rules.dice import killing
from dhsheet.rules.locations import BodyPlan, write_coverage
from dhsheet.sheet.location_lines import multipliers


class Section(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]


def sections() -> list[Section]:
    values = tomllib.loads((RESOURCES / "reference.toml").read_text("utf-8"))
    return convert(values["sections"], list[Section])


def location_table(plan: BodyPlan) -> list[tuple[str, ...]]:
    """One column for each region."""
    columns = [("Region", "3d6", "STUNx", "N STUN", "BODYx", "To hit")]
    for region in plan.regions:
        if ids := [at.id for at in plan.locations if at.region == region]:
            columns.append((region.title(), write_coverage(plan, ids), *multipliers(plan, ids[0])))
    return list(zip(*columns, strict=True))


def ladder_table() -> list[tuple[str, ...]]:
    ladder = [killing(classes) for classes in range(1, 13)]
    columns = [(str(dice.classes), str(dice)[:-1], str(dice.most_body)) for dice in ladder]
    return list(zip(("DC", "Killing", "Most BODY"), *columns, strict=True))
