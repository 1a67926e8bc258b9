"""Builds: the same drawing with its points moved, so that every piece of armor fits everyone."""

import re
import tomllib
from functools import cache
from itertools import pairwise

import msgspec

from dhsheet.campaign.bundled import RESOURCES, bundled_plan
from dhsheet.rules.looks import Build

# Where the arms hang from and how far below that they are fully tucked in.
SHOULDER, REACH = 170, 95
PATH = re.compile(r'<path\b[^>]*?\bclass="(head|arm|trunk)"[^>]*?\sd="([^"]*)')
POINT = re.compile(r"(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)")


class Proportions(msgspec.Struct, frozen=True):
    """resources/figure/builds.toml explains each."""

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
        spans = list(pairwise(self.rows))
        above, below = next((span for span in spans if y <= span[1][0]), spans[-1])
        along = (y - above[0]) / (below[0] - above[0])
        return above[1] + along * (below[1] - above[1]), above[2] + along * (below[2] - above[2])


@cache
def proportions() -> dict[Build, Proportions]:
    text = (RESOURCES / "figure" / "builds.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[Build, Proportions])


def has_builds(svg: str) -> bool:
    """Only the bundled humanoid is known to be drawn with points that can be moved."""
    return svg == bundled_plan("humanoid").svg


def in_build(svg: str, build: Build) -> str:
    shape = proportions()[build]

    def move_path(path: re.Match[str]) -> str:
        def move_point(point: re.Match[str]) -> str:
            x, y = shape.moved(path[1], float(point[1]), float(point[2]))
            return f"{x:.1f},{y:.1f}"

        return path[0].removesuffix(path[2]) + POINT.sub(move_point, path[2])

    return PATH.sub(move_path, svg)
