"""The GM's sheet of foes, the smith's bill and the rules reference."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from dhsheet.draw.canvas import wrapped
from dhsheet.draw.figure.drawing import drawing_of
from dhsheet.draw.paper.character import draw_weapon_row
from dhsheet.draw.paper.page_writer import WIDTH, PageWriter, tick_boxes
from dhsheet.draw.theme import PAPER
from dhsheet.rules.locations import BodyPlan
from dhsheet.rules.numbers import minus
from dhsheet.rules.steps import Step, Tone
from dhsheet.sheet.reference import ladder_table, location_table, sections
from dhsheet.sheet.sheet import Sheet

SHOWN = ("STR", "DEX", "CON", "SPD", "OCV", "REC")
COLUMNS, COLUMN_WIDTH, LEFT = 3, 226, 84


def draw_foe(writer: PageWriter, sheet: Sheet) -> None:
    """Only armored locations get a line; the figure shows the rest."""
    canvas, armored = writer.canvas, [line for line in sheet.locations if line.track]
    rows = -(-len(armored) // COLUMNS)
    names = wrapped(sheet.head.name, 15, True, WIDTH - LEFT - 380)
    extra = 17 * (len(names) - 1)
    height = extra + max(104, 48 + 15 * rows)
    writer.need(height + 34 * min(3, len(sheet.weapons)) + 20)
    top = writer.y + 6
    canvas.rule(0, top, WIDTH, top, PAPER.text, 1.2)
    drawing_of(sheet.figure).paint(canvas, QRectF(0, top + 4, LEFT - 8, height - 10), {})
    for place, name in enumerate(names):
        canvas.text(LEFT, top + 19 + 17 * place, name, 15, bold=True)
    for x, name, gauge in (
        (WIDTH - 370, "BODY", sheet.head.body),
        (WIDTH - 200, "STUN", sheet.head.stun),
    ):
        used = canvas.text(x, top + 19, f"{name} {gauge}", 12, bold=True)
        canvas.rule(x + used + 4, top + 21, x + (200 if name == "STUN" else 160), top + 21)
    top += extra
    facts = [f"{name} {minus(sheet.characteristics[name])}" for name in SHOWN]
    facts += [f"{vital.label} {vital.value}" for vital in sheet.vitals[3:5]]
    if own := sheet.locations[0].own:
        facts.append(f"own DEF {own} everywhere, counted below" if armored else f"own DEF {own}")
    facts += [f"phases {' '.join(map(str, sheet.phases))}", *sheet.head.conditions]
    canvas.text(LEFT, top + 35, " · ".join(facts), 10, room=WIDTH - LEFT)
    for place, line in enumerate(armored):
        x, y = LEFT + place // rows * COLUMN_WIDTH, top + 43 + place % rows * 15
        canvas.text(x, y + 9, line.id, 10, bold=True)
        canvas.text(x + 24, y + 9, f"DEF {line.total}", 10, room=44)
        if line.track:
            end = f"→ {line.ruined_total}" if line.track.left else line.state
            tick_boxes(canvas, QRectF(x + 62, y + 1, COLUMN_WIDTH - 68, 9), line.track, end)
    writer.y += height
    for weapon in sheet.weapons:
        draw_weapon_row(writer, weapon)
    writer.paragraph(sheet.notes.gm_notes, "GM notes", 10)


def draw_bill(writer: PageWriter, steps: Sequence[Step]) -> None:
    writer.title("The smith's bill", "Prices are in coins")
    for step in steps:
        writer.y += 8
        writer.paragraph(step.text, size=16 if step.tone == Tone.RESULT else 12)
        writer.canvas.rule(0, writer.y + 4, WIDTH, writer.y + 4, width=0.5)


def draw_reference(writer: PageWriter, plan: BodyPlan) -> None:
    writer.title("Dungeon Hero at the table", "Fractions round down")
    writer.table(location_table(plan), 60)
    for section in sections():
        writer.y += 2
        writer.heading(section.title)
        for line in section.lines:
            writer.paragraph(line, size=13)
            writer.y += 6
    writer.y += 6
    writer.table(ladder_table(), 74)
