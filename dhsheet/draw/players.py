"""The players' window: tiles for the party, and one character large. Both draw from (0, 0)."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from dhsheet.draw.canvas import Canvas, wrapped
from dhsheet.draw.figure.drawing import drawing_of
from dhsheet.draw.track import draw_track
from dhsheet.rules.armor import ArmorState
from dhsheet.sheet.lines import LocationLine
from dhsheet.sheet.sheet import Sheet

TILE_WIDTH, TILE_HEIGHT = 440, 480
WHOLE_WIDTH, WHOLE_HEIGHT = 1340, 740


def draw_tile(
    canvas: Canvas, width: float, height: float, sheet: Sheet, news: Sequence[str]
) -> None:
    """The figure bears each location's DEF now, and the list has those that are not intact."""
    theme = canvas.theme
    canvas.box(
        QRectF(0, 0, width, height),
        theme.panel,
        theme.accent if news else theme.line,
        10,
        2 if news else 1,
    )
    _vitals(canvas, 16, 0, width - 32, sheet)
    bottom = _news(canvas, 16, height - 12, width - 32, news, 2)
    tall = height > 1.35 * width
    area = (
        QRectF(8, 96, width - 16, (bottom - 96) * 0.64)
        if tall
        else QRectF(8, 96, width * 0.42, bottom - 120)
    )
    labels = {line.id: str(line.total) for line in sheet.locations if line.track or line.own}
    drawing_of(sheet.figure).paint(canvas, area, labels, 22)
    canvas.text(area.center().x(), area.bottom() + 14, "DEF now", 13, theme.muted, align=0.5)
    x, y = (16, area.bottom() + 20) if tall else (area.right() + 8, 96)
    hurt = [
        line for line in sheet.locations if line.state not in (ArmorState.INTACT, ArmorState.BARE)
    ]
    rows: list[tuple[str, str, str]] = [
        (one.short_name, one.outlook, one.state)
        for one in sorted(hurt, key=lambda one: one.urgency)
    ]
    rows = rows or [("Armor", "undamaged" if sheet.armor else "none", ArmorState.INTACT)]
    weapons: list[tuple[str, str, str]] = [
        (one.name, one.state, one.state) for one in sheet.weapons
    ]
    fits = max(2, int((bottom - y) / 25))
    # Both lists get their turn where there is not room for all.
    shown = [*rows[: max(fits // 2, fits - len(weapons))], *weapons][:fits]
    if left_out := len(rows) + len(weapons) - len(shown):
        shown[-1] = (f"and {left_out + 1} more", "", ArmorState.INTACT)
    for name, words, state in shown:
        y += 25
        used = canvas.text(
            width - 16, y - 6, words, 16, theme.word(state), bold=state != "intact", align=1
        )
        canvas.text(x, y - 6, name, 17, room=width - 22 - used - x)


def draw_whole(canvas: Canvas, sheet: Sheet, news: Sequence[str]) -> None:
    theme, lines = canvas.theme, {line.id: line for line in sheet.locations}
    canvas.box(QRectF(0, 0, WHOLE_WIDTH, WHOLE_HEIGHT), theme.panel, theme.line, 10)
    pitch = (WHOLE_HEIGHT - 20) / max(10, *map(len, sheet.plan.cards))
    for x, ids in zip((12, 652), sheet.plan.cards, strict=True):
        for place, at in enumerate(ids):
            if at:
                with canvas.at(x, 12 + place * pitch, pitch / 72):
                    _large_card(canvas, lines[at])
    drawing, area = drawing_of(sheet.figure), QRectF(316, 14, 332, WHOLE_HEIGHT - 50)
    drawing.paint(canvas, area, size=16)
    _, top, scale = drawing.fit(area)
    baseline = top + scale * drawing.size.height() + 20
    for side, caption in zip((-1, 1), sheet.plan.captions, strict=True):
        canvas.text(482 + side * 18, baseline, caption, 15, theme.muted, align=side < 0)
    x, width = 976, WHOLE_WIDTH - 996
    _vitals(canvas, x, 6, width, sheet)
    bottom = _news(canvas, x, WHOLE_HEIGHT - 16, width, news, 7)
    step = min(68, (bottom - 120) / max(1, len(sheet.weapons)))
    for place, weapon in enumerate(sheet.weapons):
        with canvas.at(x, 116 + place * step, step / 68):
            used = canvas.text(
                width, 20, weapon.state, 18, theme.word(weapon.state), bold=True, align=1
            )
            canvas.text(0, 20, weapon.name, 20, bold=True, room=width - used - 8)
            canvas.text(0, 40, weapon.facts, 16, theme.muted, room=width)
            draw_track(canvas, QRectF(0, 47, width, 12), weapon.track, weapon.state)


def _large_card(canvas: Canvas, line: LocationLine) -> None:
    theme = canvas.theme
    canvas.box(QRectF(0, 0, 300, 66), theme.well if line.track else "", theme.line, 8)
    ink = theme.text if line.track or line.own else theme.muted
    used = canvas.text(290, 26, f"DEF {line.total}", 22, ink, bold=True, align=1)
    x = 16 + canvas.text(10, 25, line.id, 19, ink, bold=True)
    canvas.text(x, 25, line.title, 19, ink, room=284 - used - x)
    strong = line.state not in (ArmorState.INTACT, ArmorState.BARE)
    used = canvas.text(290, 54, line.outlook, 17, theme.word(line.state), bold=strong, align=1)
    x = 10.0
    for text, shade in ((line.own_words, theme.muted), (line.injury, theme.alarm)):
        if text:
            x += 6 + canvas.text(x, 53, text, 13, shade)
    if line.track and x < 260 - used:
        draw_track(canvas, QRectF(x, 41, 282 - used - x, 13), line.track, line.state)


def _vitals(canvas: Canvas, x: float, y: float, width: float, sheet: Sheet) -> None:
    theme, head = canvas.theme, sheet.head
    used = canvas.text(
        x + width, y + 38, ", ".join(head.conditions[:1]), 18, theme.alarm, bold=True, align=1
    )
    canvas.text(x, y + 38, head.name, 30, bold=True, room=width - used - 8)
    half = width / 2 - 8
    for left, name, gauge, fill in (
        (x, "BODY", head.body, theme.body_bar),
        (x + half + 16, "STUN", head.stun, theme.stun_bar),
    ):
        canvas.text(left, y + 68, f"{name} {gauge}", 19, bold=True, room=half)
        canvas.bar(left, y + 76, half, 10, gauge.part, fill)


def _news(
    canvas: Canvas, x: float, bottom: float, width: float, news: Sequence[str], most: int
) -> float:
    """Returns where the room kept for it begins."""
    lines = wrapped(". ".join(news), 16, True, width) if news else ()
    for place, line in enumerate(lines[:most]):
        text = " ".join(lines[place:]) if place == most - 1 else line
        y = bottom - 21 * (min(most, len(lines)) - place - 1)
        canvas.text(x, y, text, 16, canvas.theme.accent, bold=True, room=width)
    return bottom - 21 * most
