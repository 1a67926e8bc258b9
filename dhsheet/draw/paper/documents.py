"""What can be printed, and putting it on a printer or into a PDF."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPagedPaintDevice, QPdfWriter

from dhsheet.campaign.state import State, World
from dhsheet.campaign.tasks import Task
from dhsheet.draw.paper.blocks import Block, paragraph, title
from dhsheet.draw.paper.character import draw_blank_sheet, draw_sheet
from dhsheet.draw.paper.gm_sheet import foe_blocks, location_blocks, speed_blocks
from dhsheet.draw.paper.others import draw_bill, draw_reference
from dhsheet.draw.paper.page_writer import PageWriter, page_layout, writer_on
from dhsheet.rules.characters import Character, Side
from dhsheet.rules.house import changed_rules
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import Step
from dhsheet.sheet.audience import Audience, party
from dhsheet.sheet.printed import printed_sheet, speed_chart

GM_SHEET = "The GM's sheet"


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
        draw_sheet(writer, printed_sheet(state, key, audience))

    if not ids:
        raise Refused("There is nobody to print.")
    name = "Character sheets" if ids[1:] else state.character(ids[0]).name
    return Document(name, [partial(draw, key) for key in ids], changed_rules(state.rules))


def blank_sheet(state: State) -> Document:
    nobody = World([Character("blank", ""), state.settings])
    parts = [partial(draw_blank_sheet, printed=printed_sheet(nobody, "blank", Audience.PLAYERS))]
    return Document("Blank sheet", parts, changed_rules(state.rules))


def gm_sheet(state: State, ids: Sequence[str]) -> Document:
    if not ids:
        raise Refused("There is nobody to print.")
    return Document(GM_SHEET, _gm_parts(state, GM_SHEET, ids, []), changed_rules(state.rules))


def _gm_parts(
    state: State, name: str, ids: Sequence[str], about: Sequence[tuple[str, str]]
) -> list[Callable[[PageWriter], None]]:
    """The commonest body plan's table is at the top, and those of the others are at the end."""
    present = [key for key in party(state) if not state.character(key).away]
    fighters = list(dict.fromkeys([*present, *ids]))
    counts = Counter(state.character(key).plan for key in fighters)
    plans = [state.plan(plan) for plan, _ in counts.most_common()]

    def draw_head(writer: PageWriter) -> None:
        writer.begin(name)
        writer.write(title(name, "For the GM's eyes only"))
        for label, text in about:
            writer.write(paragraph(text, label))
        writer.write(speed_blocks(speed_chart(state, fighters)))
        for plan in plans[:1]:
            writer.write([*location_blocks(plan), Block(6)])

    def draw_foe(key: str, writer: PageWriter) -> None:
        writer.write(foe_blocks(printed_sheet(state, key, Audience.GM)))
        if key == ids[-1]:
            for plan in plans[1:]:
                writer.write(location_blocks(plan))

    return [draw_head, *(partial(draw_foe, key) for key in ids)]


def rules_reference(state: State) -> Document:
    parts = [partial(draw_reference, plan=state.plan("humanoid"))]
    return Document("Rules reference", parts, changed_rules(state.rules))


def smiths_bill(steps: Sequence[Step]) -> Document:
    return Document("The smith's bill", [partial(draw_bill, steps=steps)])


def print_on(device: QPagedPaintDevice, document: Document) -> Task[None]:
    with writer_on(device, document.house_rules) as writer:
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
