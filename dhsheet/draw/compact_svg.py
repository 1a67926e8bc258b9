"""Makes what QSvgGenerator writes about a fifth of the size, with the same picture.

It restates every setting at each change of one, and writes out a path each time that it is used.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import hypot
from operator import itemgetter
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

Settings = dict[str, str]

# What holds where nothing is said: in SVG itself, or as set on the outermost element.
DEFAULTS = {
    "fill-opacity": "1",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-dashoffset": "0",
    "stroke-dasharray": "none",
    "stop-opacity": "1",
    "opacity": "1",
    "vector-effect": "none",
    "fill-rule": "evenodd",
    "transform": "matrix(1,0,0,1,0,0)",
    "font-style": "normal",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "x": "0",
    "y": "0",
}
SHIFT = re.compile(r"matrix\(1,0,0,1,(?P<x>[^,]+),(?P<y>[^,]+)\)")
# How far a line may be moved, in tenths of a unit.
TOLERANCE = 2
STEP = re.compile(r"([MLCZ])([^MLCZ]*)")


def compact_svg(generated: bytes) -> str:
    source = fromstring(generated)
    for element in source.iter():
        element.tag, element.tail = element.tag.rpartition("}")[2], None
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=source.attrib["viewBox"])
    for name in ("fill-rule", "stroke-linecap", "stroke-linejoin"):
        root.set(name, DEFAULTS[name])
    # The generator gives a clip a fill-rule, which browsers ignore there, and so fill its holes.
    root.set("clip-rule", DEFAULTS["fill-rule"])
    definitions = SubElement(root, "defs")
    uses = Counter(path.get("d") for path in source.iter("path"))
    shared: dict[str, str] = {}

    def add(parent: Element, shape: Element, own: Settings) -> None:
        if shape.tag != "path":
            SubElement(parent, shape.tag, own).text = shape.text
        elif uses[steps := own.pop("d")] == 1:
            SubElement(parent, "path", own, d=_short(steps))
        else:
            if steps not in shared:
                shared[steps] = f"p{len(shared)}"
                SubElement(definitions, "path", id=shared[steps], d=_short(steps))
            if shift := SHIFT.fullmatch(own.get("transform", "")):
                del own["transform"]
                own |= _stated(shift.groupdict())
            SubElement(parent, "use", own, href=f"#{shared[steps]}")

    for defined in source.iterfind("defs/*"):
        copy = SubElement(definitions, defined.tag, defined.attrib)
        for child in defined:
            add(copy, child, _stated(child.attrib))
    shapes = (found for group in source.iterfind("g") for found in _shapes(group, {}))
    for clip, within in groupby(shapes, lambda found: found[1].pop("clip-path", "")):
        parent = SubElement(root, "g", {"clip-path": clip}) if clip else root
        for style, alike in groupby(within, lambda found: found[1]):
            group = SubElement(parent, "g", style)
            for shape, _, own in alike:
                add(group, shape, own)
    return tostring(root, "unicode").replace(" />", "/>")


def _shapes(group: Element, inherited: Settings) -> Iterator[tuple[Element, Settings, Settings]]:
    """Each shape, with the settings that it may share with the next, and its own."""
    settings = inherited | group.attrib
    for child in group:
        if child.tag == "g":
            yield from _shapes(child, settings)
            continue
        style = settings | {key: value for key, value in child.items() if key in settings}
        unused = [] if child.tag == "text" else ["font-"]
        if style.get("stroke") == "none":
            unused.append("stroke-")
        style = {key: value for key, value in style.items() if not key.startswith(tuple(unused))}
        own = {key: value for key, value in child.items() if key not in settings}
        own["transform"] = style.pop("transform", DEFAULTS["transform"])
        yield child, _stated(style), _stated(own)


def _stated(settings: Settings) -> Settings:
    return {key: value for key, value in settings.items() if DEFAULTS.get(key) != value}


def _fewer_steps(steps: str) -> Iterator[tuple[str, list[int]]]:
    """In tenths. Where Qt has cut one shape from another, it leaves hundreds of tiny lines."""
    parsed = (
        (command, [round(10 * float(number)) for number in text.replace(",", " ").split()])
        for command, text in STEP.findall(steps)
    )
    last = [0, 0]
    for command, run in groupby(parsed, itemgetter(0)):
        points = [tenths for _, tenths in run]
        if command == "L":
            points = _corners([last, *points])
        yield from ((command, tenths) for tenths in points)
        last = points[-1][-2:] or last


def _corners(line: list[list[int]]) -> list[list[int]]:
    """The points after the first that the line cannot do without, by Douglas and Peucker's way."""
    (x, y), (end_x, end_y) = line[0], line[-1]
    across, down = end_x - x, end_y - y
    length = hypot(across, down)
    away = [
        abs((px - x) * down - (py - y) * across) / length if length else hypot(px - x, py - y)
        for px, py in line
    ]
    if max(away) <= TOLERANCE:
        return [line[-1]]
    corner = away.index(max(away))
    return _corners(line[: corner + 1]) + _corners(line[corner:])


@lru_cache(1024)
def _short(steps: str) -> str:
    """To a tenth of a unit, and each point measured from the end of the last step."""
    here = start = (0, 0)
    written = []
    for command, tenths in _fewer_steps(steps):
        offsets = " ".join(f"{(value - here[n % 2]) / 10:g}" for n, value in enumerate(tenths))
        written.append(command.lower() + offsets)
        here = (tenths[-2], tenths[-1]) if tenths else start
        if command == "M":
            start = here
    return re.sub(r"(?<!\d)0\.", ".", "".join(written).replace(" -", "-"))
