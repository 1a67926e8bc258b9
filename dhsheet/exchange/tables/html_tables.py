"""The tables of a web page, as a browser or a spreadsheet puts them on the clipboard."""

from html.parser import HTMLParser

from dhsheet.exchange.tables.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, check_size
from dhsheet.rules.refusal import Refused

MOST_DEPTH = 20
# A footnote's number must not become a digit of the value before it.
_SHIFTED = {
    "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


def read_html_tables(html: str) -> list[list[list[str]]]:
    if html.count("<") > MOST_CELLS:
        raise Refused(f"It has more than the limit of {MOST_CELLS:,} tags.")
    parser = _Parser()
    try:
        parser.feed(html)
        parser.close()
    except AssertionError as error:  # How the parser rejects a malformed declaration.
        raise Refused("It is not HTML that can be read.") from error
    for table in parser.tables:
        table.end_row()
    return [table.rows for table in parser.tables if table.rows]


class _Table:
    """A cell that spans rows is repeated in each. One that spans columns is in the first."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self._row: list[str] | None = None
        self._pieces: list[str] | None = None
        self._span = (1, 1)
        # By column: the text that comes down from above, and the number of its last row.
        self._above: dict[int, tuple[str, int]] = {}

    def start_cell(self, down: int, across: int) -> None:
        self.end_cell()
        self._row = self._row or []
        self._pieces, self._span = [], (down, across)

    def add_text(self, text: str) -> None:
        if self._pieces is not None:
            self._pieces.append(text)

    def end_cell(self) -> None:
        if self._row is None or self._pieces is None:
            return
        (down, across), text = self._span, "".join(self._pieces)
        text = "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))
        while (spanning := self._from_above(len(self._row))) is not None:
            self._row.append(spanning)
        for part in [text] + [""] * (across - 1):
            if down > 1:
                self._above[len(self._row)] = part, len(self.rows) + down
            self._row.append(part)
        self._pieces = None
        check_size(0, len(self._row), 0)

    def end_row(self) -> list[str]:
        self.end_cell()
        row, self._row = self._row, None
        if row is None:
            return []
        spanned = [column for column in self._above if self._from_above(column) is not None]
        row += [self._from_above(at) or "" for at in range(len(row), max(spanned, default=-1) + 1)]
        self.rows.append(row)
        return row

    def _from_above(self, column: int) -> str | None:
        text, last = self._above.get(column, ("", 0))
        return text if len(self.rows) < last else None


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._inside = ""
        self._rows = self._cells = self._characters = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Some programs copy rows without the table around them.
        if tag == "table" or (tag == "tr" and not self._open):
            if len(self._open) == MOST_DEPTH:
                raise Refused(f"Its tables are nested more than {MOST_DEPTH} deep.")
            self.tables.append(_Table())
            self._open.append(self.tables[-1])
        elif tag in ("sup", "sub", "script", "style"):
            self._inside = tag
        elif self._open and tag == "tr":
            self._end_row()
        elif self._open and tag in ("td", "th"):
            given, self._inside = dict(attrs), ""
            down, across = given.get("rowspan"), given.get("colspan")
            self._open[-1].start_cell(_span(down, MOST_ROWS), _span(across, MOST_COLUMNS))
        elif self._open and tag in ("br", "p", "div", "li"):
            self._open[-1].add_text("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""
        elif self._open and tag in ("td", "th"):
            self._open[-1].end_cell()
        elif self._open and tag in ("tr", "table"):
            self._end_row()
            if tag == "table":
                self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open and self._inside not in ("script", "style"):
            text = data.replace("\n", " ").translate(_SHIFTED.get(self._inside, {}))
            self._open[-1].add_text(text)

    def _end_row(self) -> None:
        if row := self._open[-1].end_row():
            self._rows += 1
            self._cells += len(row)
            self._characters += sum(map(len, row))
            check_size(self._rows, len(row), self._cells, self._characters)


def _span(text: str | None, most: int) -> int:
    digits = (text or "").strip()[:9]
    return min(max(int(digits), 1), most) if digits.isdecimal() else 1
