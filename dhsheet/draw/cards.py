"""The cards of a location and a weapon. Each is drawn from (0, 0)."""

from PySide6.QtCore import QRectF

from dhsheet.draw.canvas import Canvas, width_of
from dhsheet.draw.track import draw_track
from dhsheet.rules.numbers import change
from dhsheet.sheet.lines import LocationLine, WeaponLine

CARD_WIDTH, CARD_HEIGHT = 172, 52
WEAPON_HEIGHT = 38


def draw_card(
    canvas: Canvas, width: float, line: LocationLine, after: LocationLine | None = None
) -> None:
    """`after` is the location as the preview would leave it."""
    theme, right, shown = canvas.theme, width - 8, after or line
    defense = f"DEF {line.defense}"
    if shown.defense != line.defense:
        defense = f"DEF {change(line.defense, shown.defense)}"
    ink = theme.text if line.track else theme.muted
    used = canvas.text(right, 17, defense, 13, ink, bold=bool(line.track), align=1)
    x = 12 + canvas.text(8, 17, line.id, 13, bold=True)
    canvas.text(x, 17, line.short_name, 13, room=right - used - x - 4)
    if not (line.track and shown.track):
        canvas.text(8, 32, line.state, 11, theme.muted)
        return

    word = shown.track.mark if shown.track.mark and shown.state == "worn" else shown.state
    used = canvas.text(right, 32, word, 11, theme.word(shown.state), bold=word != "intact", align=1)
    body = str(line.track)
    if shown.track.now != line.track.now:
        body = change(line.track.now, shown.track.now)
    room = right - used - width_of(body, 11) - 18
    x = 13 + canvas.text(8, 32, line.label, 11, theme.muted, room=room)
    canvas.text(x, 32, body, 11)
    layers = f"+{len(line.under)}" if line.under else ""
    used = canvas.text(right, 46, layers, 11, theme.accent, bold=True, align=1)
    area = QRectF(8, 37, right - used - 10, 9)
    draw_track(canvas, area, line.track, line.state, after.track if after else None)


def draw_weapon(
    canvas: Canvas,
    width: float,
    line: WeaponLine,
    after: WeaponLine | None = None,
    remark: str = "",
) -> None:
    theme, right, shown = canvas.theme, width - 8, after or line
    bold = shown.state != "intact"
    used = canvas.text(right, 17, shown.condition, 12, theme.word(shown.state), bold=bold, align=1)
    ink = theme.text if line.ready else theme.muted
    x = 18 + canvas.text(8, 17, line.name, 13, ink, bold=True, room=(right - used) * 0.45)
    canvas.text(x, 17, line.facts, 12, theme.muted, room=right - used - x - 6)
    used = canvas.text(right, 32, remark, 11, theme.accent, bold=True, align=1)
    if not (line.unbreakable or line.intangible):
        draw_track(
            canvas,
            QRectF(8, 23, right - used - 12, 9),
            line.track,
            line.state,
            after.track if after else None,
        )
