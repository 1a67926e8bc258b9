"""A finished page, as the server holds it."""

import hashlib

from msgspec import Struct
from msgspec.structs import replace

from dhsheet.campaign.bundled import RESOURCES

WEB = RESOURCES / "web"
# The page's place for a warning, and the same filled in. Users' text is escaped, so cannot match.
NO_WARNING = b'<p id="stale" role="alert" hidden></p>'
WARNING = b'<p id="stale" role="alert">Out of date: the campaign file cannot be followed.</p>'


class Page(Struct, frozen=True):
    """`version` differs whenever the HTML does. The PDF is made when it is asked for.

    `update` is the HTML less the `parts` that have not changed, for a phone that shows the
    version that this one `follows`.
    """

    version: str
    html: bytes
    portrait: bytes
    pdf: bytes | None = None
    parts: frozenset[str] = frozenset()
    follows: str | None = None
    update: bytes = b""

    def html_after(self, seen: str) -> bytes:
        return self.update if seen == self.follows else self.html

    def out_of_date(self) -> "Page":
        """The same numbers under a warning. It has no PDF, which would pass for a fresh one."""
        return Page(f"{self.version}-old", self.html.replace(NO_WARNING, WARNING), self.portrait)

    def without_pdf(self) -> "Page":
        return replace(self, pdf=None)


def short_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def no_such_page() -> bytes:
    return (WEB / "no_such_page.html").read_bytes()
