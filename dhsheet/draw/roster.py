"""The roster's rows: a group's heading and a character's card. Each is drawn from (0, 0)."""

from PySide6.QtCore import QPointF, QRectF

from dhsheet.draw.canvas import NO_PEN, Canvas, width_of
from dhsheet.draw.theme import colour
from dhsheet.sheet.roster import PARTY, Gravity, Group, RosterCard

# The right end of a heading, where a click puts the group in play.
PLAY_WIDTH = 46
# A narrow heading gives up its count, and then says "in play" only by its colour.
LEAST_FOR_A_NAME = 36
OPEN, CLOSED = ((5, 10), (13, 10), (9, 16)), ((7, 9), (13, 13), (7, 17))


def draw_group_heading(
    canvas: Canvas, width: float, group: Group, button: str, *, is_open: bool
) -> None:
    theme, used, ink = canvas.theme, 0.0, canvas.theme.muted
    canvas.painter.setPen(NO_PEN)
    canvas.painter.setBrush(colour(theme.muted))
    canvas.painter.drawPolygon([QPointF(*point) for point in (OPEN if is_open else CLOSED)])
    if not group.in_play:
        used = PLAY_WIDTH - 8
        canvas.box(QRectF(width - used - 4.5, 3.5, used, 18), edge=theme.line, radius=9)
        canvas.text(width - 4.5 - used / 2, 16.5, button, 11, theme.accent, align=0.5)
    elif group.key != PARTY:
        if width - width_of("in play", 11, True) - 28 >= LEAST_FOR_A_NAME:
            used = canvas.text(width - 6, 17, "in play", 11, theme.accent, bold=True, align=1)
        else:
            ink = theme.accent
    count, room = f" · {len(group.ids)}", width - used - 28
    if room - width_of(count, 11) < LEAST_FOR_A_NAME:
        count = ""
    x = 18 + canvas.text(18, 17, group.name, 11, ink, bold=True, room=room - width_of(count, 11))
    canvas.text(x, 17, count, 11, theme.muted)


def draw_roster_card(canvas: Canvas, width: float, card: RosterCard) -> None:
    theme, line, right = canvas.theme, card.line, width - 8
    if card.acting:
        canvas.box(QRectF(1, 5, 3, 44), theme.accent, radius=1.5)
    word, ink = (card.turn, theme.accent) if card.turn else (line.mark, theme.muted)
    used = canvas.text(right, 16, word, 11, ink, bold=card.acting, room=right / 2, align=1)
    ink = theme.muted if line.fallen else theme.text
    canvas.text(8, 16, line.name, 14, ink, bold=True, room=right - used - 12)
    bar = (right - 14) / 2
    gauges = [(8.0, "BODY", line.body, theme.body_bar)]
    if card.takes_stun:
        gauges.append((right - bar, "STUN", line.stun, theme.stun_bar))
    for x, name, gauge, fill in gauges:
        # Where there is no room for both, the numbers matter more than their name.
        named = f"{name} {gauge}"
        text = named if width_of(named, 10) <= bar + 4 else str(gauge)
        canvas.text(x, 29, text, 10, theme.muted, room=bar + 6)
        canvas.bar(x, 32, bar, 4, gauge.part, fill)
    alerts = ", ".join(line.alerts)
    x = _draw_words(canvas, card, right - min(width_of(alerts, 11), 0.3 * right))
    canvas.text(right, 49, alerts, 11, theme.caution, room=right - x, align=1)


def _draw_words(canvas: Canvas, card: RosterCard, right: float) -> float:
    """As many as fit, the gravest first, and then a count of the rest. Returns where they end."""
    theme, x = canvas.theme, 8.0
    inks = {Gravity.GRAVE: theme.alarm, Gravity.PLAIN: theme.muted, Gravity.MANEUVER: theme.accent}
    for place, (word, gravity) in enumerate(card.words):
        left, bold = len(card.words) - place, not place and gravity != Gravity.MANEUVER
        text, room = (f"{word},", right - x - 18) if left > 1 else (word, right - x)
        if place and width_of(text, 11) > room:
            return x + canvas.text(x, 49, f"+{left}", 11, inks[gravity]) + 4
        x += canvas.text(x, 49, text, 11, inks[gravity], bold=bold, room=room) + 4
    return x
