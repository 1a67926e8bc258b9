"""Files and pasted cells as rows of text, whatever they were saved as."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from dhsheet.campaign.tasks import Task
from dhsheet.exchange.reading import as_text, read_bytes
from dhsheet.exchange.tables.columns import heading_count
from dhsheet.exchange.tables.html_tables import read_html_tables
from dhsheet.exchange.tables.limits import check_size
from dhsheet.exchange.tables.workbooks import read_workbook
from dhsheet.rules.refusal import Refused

SEPARATORS = "\t;,|"
# The headings are looked for this far down, to find the separator.
FIRST_ROWS = 100
PASTED = "Pasted cells"


class Sheet(Struct, frozen=True):
    """`origin` is its file's path, or PASTED.

    `separator` is set for text, where a stray one pushes the rest of a row along.
    """

    origin: str
    name: str
    rows: list[list[str]]
    separator: str = ""
    hidden: bool = False


def read_sheets(path: Path) -> Task[list[Sheet]]:
    data, suffix = read_bytes(path), path.suffix.casefold()
    if suffix in (".xlsx", ".xlsm", ".ods") or data.startswith(b"PK\x03\x04"):
        found = yield from read_workbook(data)
        return [
            Sheet(str(path), f"{path.name}, {name}", rows, hidden=hidden)
            for name, rows, hidden in found
        ]
    if suffix in (".xls", ".xlsb", ".numbers"):
        raise Refused(f"A {suffix} file cannot be read. Save it as .xlsx, .ods or .csv.")
    if suffix in (".html", ".htm"):
        return _html_sheets(str(path), path.name, as_text(data))
    return [_text_sheet(str(path), path.name, as_text(data))]


def pasted_sheets(text: str, html: str = "") -> list[Sheet]:
    """A browser's plain text loses merged and empty cells, so its table comes first."""
    check_size(0, 0, 0, max(len(text), len(html)))
    return _html_sheets(PASTED, PASTED, html) or [_text_sheet(PASTED, PASTED, text)]


def _text_sheet(origin: str, name: str, text: str) -> Sheet:
    separator = max(SEPARATORS, key=lambda one: _fit(text, one))
    # Counted first, since one endless line would otherwise be built whole.
    check_size(0, 0, text.count(separator))
    rows: list[list[str]] = []
    try:
        for row in _rows(text, separator):
            rows.append(row)
            check_size(len(rows), len(row), 0)
    except csv.Error as error:
        raise Refused(
            f'Row {len(rows) + 1} has a quotation mark (") that is not closed at the end of its '
            f"cell, or a cell of over {csv.field_size_limit():,} characters."
        ) from error
    return Sheet(origin, name, rows, separator)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # Only strict reading notices an open quotation mark, which would swallow the rows below it.
    lines = io.StringIO(text, newline=None)
    start = 0
    while True:
        try:
            for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
                start = lines.tell()
                yield row
            return
        except csv.Error:
            lines.seek(start)
            yield _typed_row(lines.readline(), separator)
            start = lines.tell()


def _typed_row(line: str, separator: str) -> list[str]:
    """One line that is not strict CSV, such as `"Biter" the sword,1d6`, which still has a row."""
    if line.count('"') % 2:
        raise csv.Error
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The most headings that it finds in a row and, failing that, how many rows it divides."""
    start = io.StringIO(text[:100_000], newline=None)
    rows = list(islice(csv.reader(start, delimiter=separator, skipinitialspace=True), FIRST_ROWS))
    return max(map(heading_count, rows), default=0), sum(len(row) > 1 for row in rows)


def _html_sheets(origin: str, name: str, html: str) -> list[Sheet]:
    tables = read_html_tables(html)
    if len(tables) == 1:
        return [Sheet(origin, name, tables[0])]
    return [Sheet(origin, f"{name}, table {number}", rows) for number, rows in enumerate(tables, 1)]
