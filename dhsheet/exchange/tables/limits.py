"""How large a table may be. A long house list has a few hundred rows."""

from dhsheet.rules.refusal import Refused

MOST_ROWS = 60_000
MOST_COLUMNS = 256
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 32_000_000
MOST_TABLES = 500


def check_size(rows: int, columns: int, cells: int, characters: int = 0) -> None:
    for count, most, what in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
        (characters, MOST_CHARACTERS, "characters of text"),
    ):
        if count > most:
            raise Refused(
                f"It has more than the limit of {most:,} {what}, counting to its farthest cell. "
                "Copy the table itself into a new file."
            )
