"""The GM's sheet for one encounter: its notes, its treasure and its foes."""

from functools import partial

from dhsheet.campaign.encounters import encounter_named, members
from dhsheet.campaign.state import State
from dhsheet.draw.paper.documents import Document
from dhsheet.draw.paper.others import draw_foe
from dhsheet.draw.paper.page_writer import PageWriter
from dhsheet.rules.house import changed_rules
from dhsheet.rules.steps import counted
from dhsheet.sheet.audience import Audience
from dhsheet.sheet.items import item_line
from dhsheet.sheet.sheet import sheet_of


def encounter_sheet(state: State, name: str) -> Document:
    encounter = encounter_named(state, name)
    treasure = encounter.treasure
    lines = [counted(treasure.coins, "coin")] if treasure.coins else []
    for item in treasure.items:
        lines.append(
            ". ".join(filter(None, [item_line(state, item).name, item.note, item.gm_note]))
        )

    def draw_head(writer: PageWriter) -> None:
        writer.title("The GM's sheet", "For the GM's eyes only. After the arrow: DEF when ruined.")
        writer.paragraph(encounter.name, size=18)
        writer.y += 4
        writer.paragraph(encounter.notes, "Notes")
        writer.paragraph("\n".join(lines), "Taken" if treasure.taken else "Treasure")

    def draw(key: str, writer: PageWriter) -> None:
        draw_foe(writer, sheet_of(state, key, Audience.GM))

    foes = [partial(draw, one.id) for one in members(state, name) if not one.dead]
    return Document(encounter.name, [draw_head, *foes], changed_rules(state.rules))
