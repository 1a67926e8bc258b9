"""The smith's bill and the rules reference."""

from collections.abc import Sequence

from dhsheet.draw.paper.blocks import Block, heading, paragraph, rule, table, title
from dhsheet.draw.paper.page_writer import PageWriter
from dhsheet.rules.locations import BodyPlan
from dhsheet.rules.steps import Step, Tone
from dhsheet.sheet.reference import ladder_table, location_table, sections


def draw_bill(writer: PageWriter, steps: Sequence[Step]) -> None:
    writer.begin("The smith's bill")
    writer.write(title("The smith's bill", "Prices are in coins"))
    for step in steps:
        size = 16 if step.tone == Tone.RESULT else 12
        writer.write([Block(8), *paragraph(step.text, size=size), Block(4), rule()])


def draw_reference(writer: PageWriter, plan: BodyPlan) -> None:
    writer.begin("Dungeon Hero at the table")
    writer.write(title("Dungeon Hero at the table", "Fractions round down"))
    writer.write(table(location_table(plan), 60))
    for section in sections():
        writer.write([Block(5), heading(section.title), Block(2)])
        for text in section.lines:
            writer.write([*paragraph(text, size=13), Block(6)])
    writer.write([Block(6), *table(ladder_table(), 74)])
