"""A run of pages that things are written down, one under another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QDate, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter

from dhsheet.draw.canvas import Canvas, wrapped
from dhsheet.draw.paper.blocks import SMALL, WIDTH, Block, draw_nothing
from dhsheet.draw.theme import PAPER
from dhsheet.rules.refusal import Refused

SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "DO", "SV")


def local_paper() -> str:
    return "Letter" if QLocale.system().name().rpartition("_")[2] in LETTER_COUNTRIES else "A4"


def paper_or_local(chosen: str) -> str:
    return chosen if chosen in SIZES else local_paper()


def page_layout(paper: str) -> QPageLayout:
    upright, millimetres = QPageLayout.Orientation.Portrait, QPageLayout.Unit.Millimeter
    return QPageLayout(QPageSize(SIZES[paper]), upright, QMarginsF(10, 10, 10, 10), millimetres)


class PageWriter:
    """`y` is how far down the writing has come."""

    def __init__(self, device: QPagedPaintDevice, painter: QPainter, footnote: str) -> None:
        self._device, self.canvas = device, Canvas(painter, PAPER)
        # On paper wider than Letter, the height decides, so that a sheet is still one page.
        self._scale = min(device.width() / WIDTH, device.height() / 1000)
        painter.scale(self._scale, self._scale)
        self._footnote = wrapped(footnote, SMALL, False, WIDTH) if footnote else ()
        self.bottom = device.height() / self._scale - 22 - 12 * len(self._footnote)
        self._date = QLocale.system().toString(QDate.currentDate(), "d MMMM yyyy")
        self.y, self._title, self._page = 0.0, "", 0

    def begin(self, title: str) -> None:
        """A new document, on a new page."""
        self._turn(title, 1)

    def write(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if self.y + block.height + block.keep > self.bottom:
                if block.draw is draw_nothing:
                    continue
                self._turn(self._title, self._page + 1)
                used = self.canvas.text(0, 16, self._title, 15, bold=True, room=WIDTH - 100)
                self.canvas.text(used, 16, ", continued", 15)
                self.y = 28
            block.draw(self.canvas, self.y)
            self.y += block.height

    def pencil_lines(self) -> None:
        """Rules the rest of the page."""
        while self.y + 22 <= self.bottom:
            self.y += 22
            self.canvas.rule(0, self.y, WIDTH, self.y, width=0.5)

    def _turn(self, title: str, page: int) -> None:
        if self._page:
            self._device.newPage()
        self.y, self._title, self._page = 0, title, page
        y = self.bottom + 16
        for line in self._footnote:
            self.canvas.text(0, y, line, SMALL, PAPER.muted)
            y += 12
        self.canvas.text(0, y, f"Dungeon Hero · {self._date}", SMALL, PAPER.muted)
        self.canvas.text(WIDTH, y, f"page {page}", SMALL, PAPER.muted, align=1)


# Something that a document has to write. Progress is counted in these.
Part = Callable[[PageWriter], None]


@contextmanager
def writer_on(device: QPagedPaintDevice, house_rules: Sequence[str] = ()) -> Iterator[PageWriter]:
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer, or the file to print to, cannot be used.")
    try:
        footnote = f"House rules: {'; '.join(house_rules)}." if house_rules else ""
        yield PageWriter(device, painter, footnote)
    finally:
        painter.end()
