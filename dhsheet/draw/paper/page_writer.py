"""A run of pages that things are written down, one under another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QDate, QLineF, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter

from dhsheet.draw.canvas import NO_BRUSH, Canvas, stroke, width_of, wrapped
from dhsheet.draw.theme import PAPER
from dhsheet.rules.names import one_line
from dhsheet.rules.refusal import Refused
from dhsheet.sheet.lines import Track

WIDTH = 760
LINE = 15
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
    """A page is WIDTH wide on any paper. `y` is how far down the writing has come."""

    def __init__(self, device: QPagedPaintDevice, painter: QPainter, footnote: str) -> None:
        self._device, self.canvas = device, Canvas(painter, PAPER)
        # On paper wider than Letter, the height decides, so that a sheet is still one page.
        self._scale = min(device.width() / WIDTH, device.height() / 1000)
        painter.scale(self._scale, self._scale)
        self._footnote = wrapped(footnote, 10, False, WIDTH) if footnote else ()
        self.bottom = device.height() / self._scale - 22 - 12 * len(self._footnote)
        self._date = QLocale.system().toString(QDate.currentDate(), "d MMMM yyyy")
        self.y, self._title, self._page = 0.0, "", 0

    def begin(self, title: str) -> None:
        """A new document, on a new page."""
        self._turn(title, 1)

    def need(self, height: float) -> None:
        if self.y + height > self.bottom:
            self._turn(self._title, self._page + 1)
            self.canvas.text(0, 16, f"{self._title}, continued", 15, bold=True, room=WIDTH)
            self.y = 28

    def title(self, text: str, remark: str = "") -> None:
        self.begin(text)
        self.canvas.text(0, 24, text, 24, bold=True)
        self.canvas.text(WIDTH, 24, remark, 12, PAPER.muted, align=1)
        self.y = 36

    def heading(self, text: str, first: float = LINE) -> None:
        """`first` is the height of what must stay with it."""
        self.need(24 + first)
        used = self.canvas.text(0, self.y + 16, text, 12, bold=True)
        self.canvas.rule(used + 8, self.y + 12, WIDTH, self.y + 12, width=0.8)
        self.y += 21

    def paragraph(self, text: str, label: str = "", size: int = 11) -> None:
        indent = 86 if label else 0
        for part in text.strip().splitlines():
            # Wrapping takes time with the square of a paragraph's length, so a vast one is cut up.
            for start in range(0, len(part) or 1, 20_000):
                for line in wrapped(
                    one_line(part[start : start + 20_000]), size, False, WIDTH - indent
                ):
                    self.need(size + 4)
                    self.y += size + 4
                    self.canvas.text(0, self.y - 4, label, size, bold=True)
                    self.canvas.text(indent, self.y - 4, line, size)
                    label = ""

    def table(self, rows: Sequence[Sequence[str]], first: float) -> None:
        """`first` is the width of the column of labels."""
        step = (WIDTH - first) / (len(rows[0]) - 1)
        for number, (label, *cells) in enumerate(rows):
            self.need(18)
            self.y += 18
            self.canvas.text(0, self.y - 5, label, 11, bold=True)
            for place, cell in enumerate(cells):
                x = first + step * (place + 0.5)
                self.canvas.text(x, self.y - 5, cell, 11, bold=not number, align=0.5)
            self.canvas.rule(0, self.y, WIDTH, self.y, width=0.5)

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
            self.canvas.text(0, y, line, 10, PAPER.muted)
            y += 12
        self.canvas.text(0, y, f"Dungeon Hero · {self._date}", 10, PAPER.muted)
        self.canvas.text(WIDTH, y, f"page {page}", 10, PAPER.muted, align=1)


@contextmanager
def pad_on(device: QPagedPaintDevice, house_rules: Sequence[str] = ()) -> Iterator[PageWriter]:
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer, or the file to print to, cannot be used.")
    try:
        footnote = f"House rules: {'; '.join(house_rules)}." if house_rules else ""
        yield PageWriter(device, painter, footnote)
    finally:
        painter.end()


def tick_boxes(canvas: Canvas, area: QRectF, track: Track, end: str) -> None:
    """Empty boxes to cross out, with 0 between the halves and `end` after the last."""
    x, y, side = area.x(), area.y(), area.height()
    count, gap = 2 * track.body, side
    step = min(side + 1.5, (area.width() - gap - width_of(end, 9) - 4) / count)
    if step < 5:
        words = f"{track.lost} of {count} lost, BODY {track}:"
        used = canvas.text(x, y + side - 1, words, 10, room=area.width())
        canvas.rule(x + used + 4, y + side, area.right(), y + side)
        return
    lefts = [x + index * step + (gap if index >= track.body else 0) for index in range(count)]
    width = step - 1.5
    canvas.painter.setPen(stroke(PAPER.text, 0.7))
    canvas.painter.setBrush(NO_BRUSH)
    canvas.painter.drawRects([QRectF(left, y, width, side) for left in lefts])
    canvas.painter.setPen(stroke(PAPER.text, 1.1))
    ends = ((y, y + side), (y + side, y))
    canvas.painter.drawLines(
        [QLineF(left, a, left + width, b) for left in lefts[: track.lost] for a, b in ends]
    )
    canvas.text(
        x + track.body * step + gap / 2 - 0.75, y + side - 1.5, "0", 9, bold=True, align=0.5
    )
    canvas.text(lefts[-1] + step + 2, y + side - 1.5, end, 9, PAPER.muted)
