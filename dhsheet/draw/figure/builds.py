"""Builds: a plan's drawing with points moved, parts replaced and colours changed.

The shapes of armor move with the body, so every piece fits everyone.
"""

import re
from bisect import bisect_left
from functools import cache, partial

import msgspec

from dhsheet.campaign.bundled import RESOURCES, bundled_plan
from dhsheet.draw.figure.art import Art, ChangedArt
from dhsheet.rules.looks import BUILDS, Build

# Where the arms hang from and how far below that they are fully tucked in.
SHOULDER, REACH = 170, 95
PATH = re.compile(r'<path\b[^>]*?\bclass="(head|arm|trunk)"[^>]*?\sd="([^"]*)')
POINT = re.compile(r"(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)")
COLOUR = re.compile(r"(?<=#)[0-9a-f]{6}\b")
ID = re.compile(r'\bid="([^"]*)"')
FOLDER = RESOURCES / "builds"


class Proportions(msgspec.Struct, frozen=True):
    """resources/builds/frames.toml explains each."""

    rows: tuple[tuple[float, float, float], ...]
    head: float
    arm: float
    tuck: float
    slope: float
    held: float

    def moved(self, part: str, x: float, y: float) -> tuple[float, float]:
        if part == "head":
            neck, neck_now, width = self.rows[0]
            # A collar widens from the head's size to that of the shoulders that it lies on.
            lying = max(0, min(1, (y - neck + 14) / 20))
            across = self.head + lying * max(0, width * 0.9 - self.head)
            return x * across, neck_now + (y - neck) * self.head
        drop = self.slope * max(0, min(abs(x), 90) - 25) * max(0, min(1, (220 - y) / 100))
        if part == "arm":
            top, width = self._row(min(y, SHOULDER))
            down = max(0, y - SHOULDER)
            inward = self.tuck * min(1, down / REACH)
            return x * width - (inward if x > 0 else -inward), top + down * self.arm + drop
        y, width = self._row(y)
        return x * width, y + drop

    def _row(self, y: float) -> tuple[float, float]:
        place = bisect_left(self.rows, (y,), 1, len(self.rows) - 1)
        above, below = self.rows[place - 1], self.rows[place]
        along = (y - above[0]) / (below[0] - above[0])
        return above[1] + along * (below[1] - above[1]), above[2] + along * (below[2] - above[2])


class Recipe(msgspec.Struct, frozen=True):
    """resources/builds/creatures.toml explains each. Only a humanoid has a frame."""

    frame: Build | None = None
    features: Build | None = None
    parts: tuple[str, ...] = ()
    dyes: tuple[str, ...] = ()

    @property
    def ending(self) -> str:
        """That of the ids which are drawn for this build in place of the plain ones."""
        return f"-{self.features or self.frame}" if self.frame else ""


class Creatures(msgspec.Struct):
    builds: dict[Build, Recipe]
    dyes: dict[str, dict[str, str]]


@cache
def proportions() -> dict[Build, Proportions]:
    text = (FOLDER / "frames.toml").read_text("utf-8")
    return msgspec.toml.decode(text, type=dict[Build, Proportions])


@cache
def _creatures() -> Creatures:
    return msgspec.toml.decode((FOLDER / "creatures.toml").read_text("utf-8"), type=Creatures)


def recipe_for(svg: str, build: Build) -> Recipe:
    """Only the bundled drawings are known to have the points, ids and colours that builds need."""
    plan = next((name for name in BUILDS if svg == bundled_plan(name).svg), None)
    if plan is None:
        return Recipe()
    if build not in BUILDS[plan]:
        build = Build.ORDINARY
    if build not in proportions():
        return _creatures().builds[build]
    return Recipe(build) if plan == "humanoid" else Recipe()


def in_build(svg: str, recipe: Recipe) -> Art:
    for name in recipe.parts:
        svg = _with_parts(svg, (FOLDER / f"{name}.svg").read_text("utf-8"), recipe.ending)
    if dyes := {old: new for name in recipe.dyes for old, new in _creatures().dyes[name].items()}:
        svg = COLOUR.sub(lambda found: dyes.get(found[0], found[0]), svg)
    if not recipe.frame:
        return Art(svg)
    return ChangedArt(svg, partial(_moved, shape=proportions()[recipe.frame]))


def _with_parts(svg: str, parts: str, ending: str) -> str:
    replaced = {name + end for name in ID.findall(parts) for end in ("", ending)}
    svg = ID.sub(lambda found: f'id="old-{found[1]}"' if found[1] in replaced else found[0], svg)
    return svg[: svg.rindex("</svg>")] + parts[parts.index(">") + 1 :]


def _moved(svg: str, shape: Proportions) -> str:
    def move_path(path: re.Match[str]) -> str:
        def move_point(point: re.Match[str]) -> str:
            x, y = shape.moved(path[1], float(point[1]), float(point[2]))
            return f"{x:.1f},{y:.1f}"

        return path[0].removesuffix(path[2]) + POINT.sub(move_point, path[2])

    return PATH.sub(move_path, svg)
