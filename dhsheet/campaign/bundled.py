"""The data files that ship with the app."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

import dhsheet.resources
from dhsheet.campaign.records import Plan
from dhsheet.rules.locations import BodyPlan
from dhsheet.rules.names import one_line

# importlib.resources finds the same folder, and takes longer to import than the figure to draw.
RESOURCES = Path(dhsheet.resources.__file__).parent


@cache
def bundled_plan_names() -> tuple[str, ...]:
    names = sorted(path.stem for path in (RESOURCES / "plans").glob("*.toml"))
    return tuple(sorted(names, key=lambda name: name != "humanoid"))


@cache
def bundled_plan(name: str) -> Plan:
    toml, svg = (RESOURCES / "plans" / f"{name}.{end}" for end in ("toml", "svg"))
    return Plan(f"plan:{name}", toml.read_text("utf-8"), svg.read_text("utf-8"))


@cache
def parse_plan(toml: str) -> BodyPlan:
    return msgspec.convert(_printable(tomllib.loads(toml)), BodyPlan)


def _printable(value: object) -> object:
    """A plan's words are printed at the terminal, which would act on any control character."""
    if isinstance(value, dict):
        return {one_line(key): _printable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_printable(inner) for inner in value]
    return one_line(value) if isinstance(value, str) else value
