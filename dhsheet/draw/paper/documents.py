"""What can be printed, and putting it on a printer or into a PDF."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPagedPaintDevice, QPdfWriter

from dhsheet.campaign.state import State, World
from dhsheet.campaign.tasks import Task
from dhsheet.draw.paper.character import draw_sheet
from dhsheet.draw.paper.others import draw_bill, draw_foe, draw_reference
from dhsheet.draw.paper.page_writer import PageWriter, pad_on, page_layout
from dhsheet.rules.characters import Character, Side
from dhsheet.rules.house import changed_rules
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step
from dhsheet.sheet.audience import Audience
from dhsheet.sheet.sheet import sheet_of


class Document(Struct, frozen=True):
    """Progress is counted in `parts`."""

    title: str
    parts: Sequence[Callable[[PageWriter], None]]
    house_rules: Sequence[str] = ()


def living_foes(state: State) -> list[str]:
    """The foes that are printed when nobody is picked."""
    return [one.id for one in state.characters() if one.side == Side.FOE and not one.dead]


def character_sheets(
    state: State, ids: Sequence[str], audience: Audience = Audience.HANDOUT
) -> Document:
    def draw(key: str, writer: PageWriter) -> None:
        draw_sheet(writer, sheet_of(state, key, audience))

    if not ids:
        raise Refused("There is nobody to print.")
    title = "Character sheets" if ids[1:] else state.character(ids[0]).name
    return Document(title, [partial(draw, key) for key in ids], changed_rules(state.rules))


def blank_sheet(state: State) -> Document:
    sheet = sheet_of(World([Character("blank", "")]), "blank", Audience.PLAYERS)
    parts = [partial(draw_sheet, sheet=sheet, blank=True)]
    return Document("Blank sheet", parts, changed_rules(state.rules))


def gm_sheet(state: State, ids: Sequence[str]) -> Document:
    def draw(key: str, writer: PageWriter) -> None:
        if key == ids[0]:
            writer.title(
                "The GM's sheet", "For the GM's eyes only. After the arrow: DEF when ruined."
            )
        draw_foe(writer, sheet_of(state, key, Audience.GM))

    if not ids:
        raise Refused("There is nobody to print.")
    return Document(
        "The GM's sheet", [partial(draw, key) for key in ids], changed_rules(state.rules)
    )


def rules_reference(state: State) -> Document:
    parts = [partial(draw_reference, plan=state.plan("humanoid"))]
    return Document("Rules reference", parts, changed_rules(state.rules))


def smiths_bill(steps: Sequence[Step]) -> Document:
    return Document("The smith's bill", [partial(draw_bill, steps=steps)])


def print_on(device: QPagedPaintDevice, document: Document) -> Task[None]:
    with pad_on(device, document.house_rules) as writer:
        for done, part in enumerate(document.parts, 1):
            part(writer)
            yield done / len(document.parts)


def pdf_of(document: Document, paper: str) -> Task[bytes]:
    target = QBuffer()
    target.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(target)
    writer.setPageLayout(page_layout(paper))
    writer.setTitle(document.title)
    writer.setCreator("dhsheet")
    yield from print_on(writer, document)
    return bytes(target.data().data())
