"""A character's sheet, and the blank one."""

from PySide6.QtCore import QRectF

from dhsheet.draw.canvas import Canvas, width_of, wrapped
from dhsheet.draw.cards import size_to_fit
from dhsheet.draw.figure.drawing import drawing_of
from dhsheet.draw.figure.surfaces import draw_swatch
from dhsheet.draw.paper.page_writer import WIDTH, PageWriter, tick_boxes
from dhsheet.draw.portrait import draw_portrait
from dhsheet.draw.theme import PAPER
from dhsheet.rules.armor import ArmorState
from dhsheet.rules.looks import Look
from dhsheet.rules.numbers import kilos, minus
from dhsheet.rules.steps import capital
from dhsheet.rules.swing import write_familiarities
from dhsheet.rules.turns import SEGMENTS
from dhsheet.sheet.figure import covered_in
from dhsheet.sheet.lines import LocationLine, Track, WeaponLine, multipliers
from dhsheet.sheet.sheet import Sheet

CARD_WIDTH, BODY_HEIGHT = 250, 530
LEGEND = [state for state in ArmorState if state != ArmorState.TRANSFORMED]
BLANK_ARMOR, BLANK_WEAPON = Track(7, 0, 7, 14, ""), Track(15, 0, 15, 30, "")


def draw_sheet(writer: PageWriter, sheet: Sheet, *, blank: bool = False) -> None:
    writer.begin("Character sheet" if blank else sheet.head.name)
    _head(writer, sheet, blank)
    _numbers(writer, sheet, blank)
    _body(writer, sheet, blank)
    if blank:
        writer.heading("Weapons and shields")
        for _ in range(3):
            _blank_weapon(writer)
    else:
        _gear(writer, sheet)
    writer.pencil_lines()


def _head(writer: PageWriter, sheet: Sheet, blank: bool) -> None:
    canvas, x, right = writer.canvas, 0, WIDTH - 250
    if sheet.portrait or blank:
        draw_portrait(canvas, QRectF(0.5, 0.5, 74, 74), sheet.portrait, 400)
        x = 86
    if blank:
        for y, label in ((34, "Name"), (68, "Class and level")):
            canvas.rule(x + canvas.text(x, y, label, 11, PAPER.muted) + 6, y + 2, right, y + 2)
    else:
        name, room = sheet.head.name, right - x
        size = next((size for size in (30, 24, 18) if width_of(name, size, True) <= room), 11)
        for place, line in enumerate(wrapped(name, size, True, room)):
            canvas.text(x, (30 if size > 11 else 10) + 12 * place, line, size, bold=True)
        calling = " · ".join(filter(None, [sheet.calling, *sheet.head.conditions]))
        canvas.text(x, 55, calling, 13, PAPER.muted, room=room)
        canvas.text(x, 72, f"{sheet.coins:,} coins", 11, PAPER.muted)
    left = WIDTH - 228
    canvas.text(left, 10, "Phases", 10, PAPER.muted)
    for segment in SEGMENTS:
        own, box = (
            not blank and segment in sheet.phases,
            QRectF(left + 19 * (segment - 1), 15, 17, 18),
        )
        canvas.box(box, PAPER.text if own else "", "" if own else PAPER.line, 3, 0.7)
        canvas.text(
            box.center().x(),
            28,
            str(segment),
            10,
            PAPER.panel if own else PAPER.muted,
            bold=own,
            align=0.5,
        )
    for y, vital in zip((53, 70), sheet.vitals[:-3:-1], strict=True):
        canvas.text(left, y, vital.label, 10, PAPER.muted)
        if blank:
            canvas.rule(left + 32, y + 2, WIDTH, y + 2)
        else:
            text = (
                vital.value
                if vital.label == "Load" or vital.why == f"DCV {vital.value}"
                else f"{vital.value} ({vital.why})"
            )
            size = next((size for size in (11, 9) if width_of(text, size) <= 196), 7)
            canvas.text(left + 32, y, text, size)


def _numbers(writer: PageWriter, sheet: Sheet, blank: bool) -> None:
    canvas, step = writer.canvas, WIDTH / len(sheet.characteristics)
    canvas.box(QRectF(0.5, 84, WIDTH - 1, 38), "", PAPER.line, 5, 0.8)
    for place, (name, value) in enumerate(sheet.characteristics.items()):
        if place:
            canvas.rule(place * step, 84, place * step, 122, width=1.6 if place == 8 else 0.5)
        canvas.text((place + 0.5) * step, 96, name, 9, PAPER.muted, align=0.5)
        canvas.text(
            (place + 0.5) * step, 115, "" if blank else minus(value), 15, bold=True, align=0.5
        )
    pools = {"BODY": sheet.head.body, "STUN": sheet.head.stun, "END": sheet.end}
    for place, (name, gauge) in enumerate(pools.items()):
        x = 0.5 + place * 254.5
        canvas.box(QRectF(x, 127, CARD_WIDTH, 34), "", PAPER.line, 5, 0.8)
        used = canvas.text(x + 8, 149, name, 10, PAPER.muted)
        canvas.text(x + used + 14, 149, "" if blank else str(gauge), 15, bold=True)
    writer.y = 167


def _body(writer: PageWriter, sheet: Sheet, blank: bool) -> None:
    canvas, top, lines = writer.canvas, writer.y, {line.id: line for line in sheet.locations}
    pitch = BODY_HEIGHT / max(10, *map(len, sheet.plan.cards))
    # A plan with more cards than fit has them set smaller.
    scale = min(1, pitch / 53)
    for x, ids in zip((0.5, WIDTH - CARD_WIDTH * scale - 0.5), sheet.plan.cards, strict=True):
        for place, at in enumerate(ids):
            if at:
                with canvas.at(x, top + place * pitch, scale):
                    _card(canvas, sheet, lines[at], blank)
    figure = covered_in(sheet.figure, Look.PLATE, lines) if blank else sheet.figure
    area = QRectF(CARD_WIDTH + 6, top, WIDTH - 2 * CARD_WIDTH - 12, BODY_HEIGHT - 52)
    drawing_of(figure).paint(canvas, area)
    for side, caption in zip((-1, 1), sheet.plan.captions, strict=True):
        canvas.text(
            WIDTH / 2 + side * 14, area.bottom() + 9, caption, 9, PAPER.muted, align=side < 0
        )
    for place, state in enumerate([] if blank else LEGEND):
        x, y = area.x() + 16 + place % 3 * 76, area.bottom() + 18 + place // 3 * 16
        draw_swatch(canvas, QRectF(x, y, 18, 12), state)
        canvas.text(x + 22, y + 10, state, 10)
    writer.y = top + BODY_HEIGHT


def _card(canvas: Canvas, sheet: Sheet, line: LocationLine, blank: bool) -> None:
    right = CARD_WIDTH - 7
    canvas.box(QRectF(0, 0, CARD_WIDTH, 49), "", PAPER.line, 5, 0.8)
    if blank:
        used = canvas.text(right, 15, "DEF ___  ruined ___", 11, PAPER.muted, align=1)
    else:
        falls = line.track and line.state in (ArmorState.INTACT, ArmorState.WORN)
        ruined = f" ruined {line.ruined_total}" if falls else ""
        used = canvas.text(right, 15, ruined, 10, PAPER.muted, align=1)
        used += canvas.text(right - used, 15, f"DEF {line.total}", 13, bold=True, align=1)
    x = 11 + canvas.text(7, 15, line.id, 13, bold=True)
    room = right - used - x - 4
    canvas.text(x, 15, capital(line.name), size_to_fit(capital(line.name), room, 12, 9), room=room)
    stun_x, normal_x, body_x, _ = multipliers(sheet.plan, line.id)
    used = canvas.text(
        right, 28, f"STUN ×{stun_x}  N ×{normal_x}  BODY ×{body_x}", 9, PAPER.muted, align=1
    )
    if blank:
        tick_boxes(canvas, QRectF(7, 33, right - 7, 11), BLANK_ARMOR, "ruin")
    elif line.track:
        canvas.text(7, 28, line.label, 10, room=right - used - 12)
        word = line.track.mark or ("" if line.state == ArmorState.INTACT else line.state)
        word = ", ".join(filter(None, [line.own_words, word, line.injury]))
        used = canvas.text(right, 42.5, word, 10, bold=True, room=right / 2, align=1)
        tick_boxes(canvas, QRectF(7, 33, right - used - 11, 11), line.track, "ruin")
    else:
        canvas.text(7, 28, line.own_words or "bare", 10, PAPER.muted)
        canvas.text(7, 42.5, line.wound_words, 10, bold=True)


def draw_weapon_row(writer: PageWriter, weapon: WeaponLine) -> None:
    facts = [weapon.facts]
    if weapon.base:
        facts.append(f"base {weapon.base}, STR {weapon.str_min}")
    if weapon.most_unharmed is not None:
        facts.append(f"unharmed up to {weapon.most_unharmed} BODY")
    text, canvas = " · ".join(facts), writer.canvas
    names = wrapped(weapon.name, 12, True, 150)
    writer.need(height := max(34, 14 * len(names) + 4))
    for place, line in enumerate(names):
        canvas.text(0, writer.y + 12 + 14 * place, line, 12, bold=True)
    used = canvas.text(
        WIDTH, writer.y + 12, weapon.condition, 10, bold=weapon.state != "intact", align=1
    )
    canvas.text(156, writer.y + 12, text, 11 if width_of(text, 11) < WIDTH - 164 - used else 8)
    if not weapon.unbreakable:
        tick_boxes(canvas, QRectF(156, writer.y + 17, WIDTH - 156, 11), weapon.track, "useless")
    writer.y += height


def _blank_weapon(writer: PageWriter) -> None:
    writer.canvas.rule(0, writer.y + 28, 146, writer.y + 28)
    fields = "dice __________    DEF ____    push ____    unharmed up to ____ BODY"
    writer.canvas.text(156, writer.y + 12, fields, 11, PAPER.muted)
    tick_boxes(writer.canvas, QRectF(156, writer.y + 17, WIDTH - 156, 11), BLANK_WEAPON, "useless")
    writer.y += 38


def _gear(writer: PageWriter, sheet: Sheet) -> None:
    if sheet.weapons:
        writer.heading("Weapons and shields", 34)
    for weapon in sheet.weapons:
        draw_weapon_row(writer, weapon)
    if sheet.layers:
        writer.heading("Other layers")
    for line in sheet.layers:
        writer.need(17)
        text = f"{line.id} {line.piece_name}"
        writer.canvas.text(0, writer.y + 12, text, 11, room=300)
        writer.canvas.text(
            306,
            writer.y + 12,
            f"DEF {line.defense}, ruined {line.ruined_defense}, {line.state}",
            11,
        )
        if line.track:
            tick_boxes(writer.canvas, QRectF(510, writer.y + 2, CARD_WIDTH, 11), line.track, "ruin")
        writer.y += 17
    armor = [
        f"{one.name} ({one.coverage})"
        if one.ready
        else f"{one.name} ({one.coverage}; not worn; {one.condition})"
        for one in sheet.armor
    ]
    skill = [
        write_familiarities(sheet.familiarities),
        f"combat levels +{sheet.combat_levels}" if sheet.combat_levels else "",
    ]
    texts = {
        "Armor": ", ".join(armor),
        "Own defense": sheet.own_defense,
        "Carried": ", ".join(f"{one.name} ({kilos(one.mass)})" for one in sheet.gear),
        "Familiarities": "; ".join(filter(None, skill)),
        "Skills": sheet.notes.skills,
        "Spells": sheet.notes.spells,
        "Notes": sheet.notes.notes,
    }
    if any(texts.values()):
        writer.heading("Gear and notes")
    for label, text in texts.items():
        writer.paragraph(text, label)
