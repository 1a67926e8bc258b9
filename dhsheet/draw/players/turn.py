"""The band that says whose phase it is, and who is next."""

from PySide6.QtCore import QRectF

from dhsheet.draw.canvas import Canvas, width_of
from dhsheet.draw.players.parts import bold_size
from dhsheet.sheet.order import Slot
from dhsheet.sheet.players_turn import PlayersTurn

TURN_HEIGHT = 72
WHOSE_WIDTH = 420
# A name is cut short only at the band's end, and left out where less than this would show.
LEAST_OF_A_NAME = 250


def draw_turn(canvas: Canvas, width: float, turn: PlayersTurn) -> None:
    theme, room = canvas.theme, WHOSE_WIDTH - 28
    canvas.box(QRectF(0, 0, width, TURN_HEIGHT), theme.panel, theme.line, 10)
    canvas.box(QRectF(0, 0, WHOSE_WIDTH, TURN_HEIGHT), theme.accent, radius=10)
    canvas.text(14, 23, turn.when, 18, theme.on_accent)
    size = bold_size(turn.whose, room, 36, 22)
    canvas.text(14, 60, turn.whose, size, theme.on_accent, bold=True, room=room)

    right = width - 14
    if turn.holding:
        names = ", ".join(turn.holding.values())
        canvas.text(right, 23, "Holding", 17, theme.muted, align=1)
        used = canvas.text(right, 58, names, 26, theme.caution, bold=True, room=300, align=1)
        right -= max(used, width_of("Holding", 17)) + 24
    _coming(canvas, WHOSE_WIDTH + 18, right, turn)


def _coming(canvas: Canvas, left: float, right: float, turn: PlayersTurn) -> None:
    """As many as fit, each under the segment in which they act."""
    x = caption_end = left
    said = ""
    for place, slot in enumerate(turn.coming):
        when, size = _when(turn, slot), 26 if place else 30
        caption = "" if when == said else when if place else f"Next: {when}"
        x = max(x, caption_end) if caption else x
        wide = min(LEAST_OF_A_NAME, width_of(slot.label, size, not place))
        if x + max(wide, width_of(caption, 17)) > right:
            break
        if caption:
            caption_end, said = x + canvas.text(x, 23, caption, 17, canvas.theme.muted) + 28, when
        if caption and place:
            canvas.rule(x - 14, 10, x - 14, TURN_HEIGHT - 10, width=1.5)
        x += canvas.text(x, 58, slot.label, size, bold=not place, room=right - x) + 28


def _when(turn: PlayersTurn, slot: Slot) -> str:
    segment = f"segment {slot.segment}"
    return segment if slot.turn == turn.turn else f"turn {slot.turn}, {segment}"
