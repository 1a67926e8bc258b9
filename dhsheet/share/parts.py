"""Names for the parts of a page, so that an update can leave out those that a phone has already.

Users' text is escaped, so nothing in it can match the tags that are looked for here.
"""

import re
from collections.abc import Collection
from functools import lru_cache

from markupsafe import Markup

from dhsheet.share.pages import short_digest
from dhsheet.sheet.phone import FigurePart

EMPTY_PICTURE = '<svg data-part="{}"></svg>'
PICTURE = re.compile(EMPTY_PICTURE.format(r"(\w+)"))
# Each section has an id, and none is within another.
SECTION = re.compile(r"<section (?P<attributes>[^>]*)>(?P<contents>.*?)</section>", re.DOTALL)


class Parts:
    """Those of one page: its sections, and the pictures that make up its figure."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._pictures: dict[str, str] = {}

    def place_for(self, picture: FigurePart) -> Markup:
        name, self._pictures[name] = _named(picture)
        self.names.add(name)
        return Markup(EMPTY_PICTURE).format(name)

    def html(self, outline: str, leaving_out: Collection[str] = ()) -> bytes:
        """`outline` is the page with empty places for the pictures."""

        def section(found: re.Match[str]) -> str:
            self.names.add(name := short_digest(found[0].encode()))
            contents = "" if name in leaving_out else found["contents"]
            return f'<section data-part="{name}" {found["attributes"]}>{contents}</section>'

        def picture(found: re.Match[str]) -> str:
            return found[0] if found[1] in leaving_out else self._pictures[found[1]]

        return PICTURE.sub(picture, SECTION.sub(section, outline)).encode()


@lru_cache(2048)
def _named(picture: FigurePart) -> tuple[str, str]:
    """A name that differs whenever the picture does, and the SVG that carries it."""
    name = short_digest(f"{picture.key} {picture.svg}".encode())
    return name, picture.svg.replace("<svg", f'<svg data-part="{name}"', 1)
