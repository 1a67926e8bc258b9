"""Measuring a spreadsheet before it is read.

The reader lays each sheet out in full, so a file of a kilobyte with one far cell, or one repeated
range, would take all the memory there is and end the program.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from functools import lru_cache
from xml.parsers import expat

from dhsheet.campaign.tasks import Task
from dhsheet.exchange.tables.limits import MOST_TABLES, check_size
from dhsheet.rules.refusal import Refused

MOST_UNPACKED = 100 * 1024 * 1024
MOST_PARTS = 5_000
MOST_TAGS = 6_000_000
MOST_DEPTH = 100
SLICE = 128 * 1024
DAMAGED = "It is damaged, has a password, or is not an .xlsx or .ods spreadsheet."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def measured_copy(data: bytes) -> Task[bytes]:
    """The workbook's XML packed afresh, so that the reader sees just what was measured."""
    copy, measure = io.BytesIO(), _Measure()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
            parts = _parts(packed)
            done, total = 0, sum(part.file_size for part in parts)
            for part in parts:
                parser = measure.parser()
                with packed.open(part) as source, plain.open(part.filename, "w") as target:
                    while piece := source.read(SLICE):
                        target.write(piece)
                        if part.filename != "mimetype":
                            parser.Parse(piece)
                        done += len(piece)
                        measure.check()
                        yield done / total
                measure.end_sheet()
    except (*_ZIP_ERRORS, expat.ExpatError, LookupError) as error:
        raise Refused(DAMAGED) from error
    measure.add_shared_texts()
    measure.check()
    return copy.getvalue()


def _parts(packed: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Pictures are left behind, so they count for nothing."""
    named = {part.filename: part for part in packed.infolist()}
    parts = [
        part
        for name, part in named.items()
        if name.casefold().endswith((".xml", ".rels")) or name == "mimetype"
    ]
    # A part is never unpacked past the size that it states, but for these two methods only.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise Refused(DAMAGED)
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise Refused(f"It unpacks to more than the limit of 100 MB or {MOST_PARTS:,} parts.")
    return parts


class _Measure:
    """Follows the cells of either format. Only a cell with a value stretches its sheet."""

    def __init__(self) -> None:
        self._tags = self._depth = self._sheets = 0
        self._rows = self._cells = self._characters = 0
        self._height = self._width = 0
        # The far corner of the present cell, and how many cells it stands for.
        self._row = self._column = self._row_copies = self._copies = 0
        self._in_shared_cell = False
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[str] = Counter()
        self._within = ""

    def parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        self._depth, self._within = 0, ""
        return parser

    def check(self) -> None:
        cells = self._cells + self._height * self._width
        check_size(self._rows + self._height, self._width, cells, self._characters)
        if self._tags > MOST_TAGS or self._sheets > MOST_TABLES:
            raise Refused(f"It has over {MOST_TAGS:,} tags or {MOST_TABLES} sheets.")

    def end_sheet(self) -> None:
        self.check()
        self._rows += self._height
        self._cells += self._height * self._width
        self._height = self._width = self._row = self._column = self._copies = 0

    def add_shared_texts(self) -> None:
        """An .xlsx keeps each text once, and the reader copies it into every cell that names it."""
        lengths = self._shared_lengths
        longest = max(lengths, default=0)
        for place, uses in self._shared_uses.items():
            known = place.isdecimal() and int(place) < len(lengths)
            self._characters += uses * (lengths[int(place)] if known else longest)

    def _doctype(self, _name: str, _system: object, _public: object, has_subset: int) -> None:
        if has_subset:  # It could declare entities. Old .ods files have a bare one.
            raise Refused(DAMAGED)

    def _start(self, name: str, values: dict[str, str]) -> None:
        self._tags += 1
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise Refused(DAMAGED)
        if name.startswith(("table:", "text:")):
            self._start_ods(name, values)
        else:
            self._start_xlsx(name.rpartition(":")[2], values)

    def _start_xlsx(self, tag: str, values: dict[str, str]) -> None:
        if tag == "c":
            self._column += 1
            if "r" in values:
                letters = values["r"].rstrip("0123456789")
                self._row, self._column = int(values["r"][len(letters) :]), _column_number(letters)
            self._in_shared_cell, self._within = values.get("t") == "s", ""
        elif tag in ("v", "is"):
            self._fill()
            self._within = "use" if self._in_shared_cell else ""
        elif tag == "row":
            self._row, self._column = _count(values.get("r", self._row + 1)), 0
        elif tag == "si":
            self._shared_lengths.append(0)
            self._within = "shared"
        elif tag == "sst":
            check_size(0, 0, _count(values.get("uniqueCount", 0)))
        elif tag == "sheet":
            self._sheets += 1

    def _start_ods(self, name: str, values: dict[str, str]) -> None:
        if name in ("table:table-cell", "table:covered-table-cell"):
            across = _count(values.get("table:number-columns-repeated", 1))
            self._column += across
            self._copies = across * self._row_copies
            if any(key.startswith("office:") or key == "table:formula" for key in values):
                self._fill()
                stated = values.get("office:string-value", "") + values.get("table:formula", "")
                self._characters += self._copies * len(stated)
        elif name == "table:table-row":
            self._row_copies = _count(values.get("table:number-rows-repeated", 1))
            self._row, self._column = self._row + self._row_copies, 0
        elif name == "table:table":
            self.end_sheet()
            self._sheets += 1
        elif name.startswith("text:"):
            self._characters += self._copies * _count(values.get("text:c", 1))

    def _end(self, _name: str) -> None:
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._within == "use":
            self._shared_uses[text[:20]] += 1
            self._within = ""
        elif self._within == "shared":
            self._shared_lengths[-1] += len(text)
        else:
            self._characters += self._copies * len(text)

    def _fill(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)


def _count(stated: str | int) -> int:
    if (count := int(stated)) < 0:
        raise ValueError(stated)
    return count


@lru_cache(1024)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,7}", letters):
        raise ValueError(letters)
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
