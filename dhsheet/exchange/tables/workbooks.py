"""The cells of an .xlsx or .ods file, as text."""

import io

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dhsheet.campaign.tasks import Task
from dhsheet.exchange.tables.workbook_size import DAMAGED, measured_copy
from dhsheet.rules.refusal import Refused


def read_workbook(data: bytes) -> Task[list[tuple[str, list[list[str]], bool]]]:
    """Each sheet's name and rows, and whether it is hidden."""
    copy = yield from measured_copy(data)
    sheets = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(copy)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    rows = [[_text(cell) for cell in row] for row in cells]
                    sheets.append((about.name, rows, about.visible != SheetVisibleEnum.Visible))
    except (CalamineError, ValueError, OverflowError) as error:
        raise Refused(DAMAGED) from error
    except BaseException as error:
        # A panic in the reader's Rust has a class that cannot be imported, and is no Exception.
        if type(error).__name__ != "PanicException":
            raise
        raise Refused(DAMAGED) from error
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.9f}".rstrip("0").rstrip(".")
    return cell.value if isinstance(cell, CellError) else str(cell)
