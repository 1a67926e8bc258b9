"""A sheet as HTML. It reads without scripts; the script only keeps it fresh."""

import base64
import hashlib
from collections.abc import Mapping, Sequence

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.rules.numbers import kilos
from dhsheet.rules.swing import write_familiarities
from dhsheet.sheet.sheet import Sheet

# The page's place for a warning, and the same filled in. Users' text is escaped, so cannot match.
NO_WARNING = b'<p id="stale" role="alert" hidden></p>'
WARNING = b'<p id="stale" role="alert">Out of date: the campaign file cannot be followed.</p>'


class Page(Struct, frozen=True):
    """`version` differs whenever the HTML does. The PDF follows a moment later."""

    version: str
    html: bytes
    portrait: bytes
    pdf: bytes | None = None

    def out_of_date(self) -> "Page":
        """The same numbers under a warning. It has no PDF, which would pass for a fresh one."""
        return Page(f"{self.version}-old", self.html.replace(NO_WARNING, WARNING), self.portrait)


class PageRenderer:
    """`light` and `dark` are the themes' colours by name."""

    def __init__(self, light: Mapping[str, str], dark: Mapping[str, str]) -> None:
        web = Environment(
            loader=FileSystemLoader(RESOURCES / "web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        web.filters.update(kilos=kilos, familiarities=write_familiarities)
        style = web.get_template("page.css").render(light=light, dark=dark)
        script = (RESOURCES / "web" / "page.js").read_text("utf-8")
        self._template = web.get_template(
            "page.html", globals={"style": Markup(style), "script": Markup(script)}
        )
        self.policy = (
            f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
            "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"
        )

    def page(self, sheet: Sheet, figure: str, news: Sequence[str], token: str) -> Page:
        """`figure` is SVG from the app's own painter."""
        portrait = hashlib.sha256(sheet.portrait).hexdigest()[:8] if sheet.portrait else ""
        html = self._template.render(
            sheet=sheet, figure=Markup(figure), news=news, portrait=portrait, token=token
        ).encode()
        return Page(hashlib.sha256(html).hexdigest()[:16], html, sheet.portrait)


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
