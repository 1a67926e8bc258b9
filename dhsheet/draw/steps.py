"""An outcome's steps, as wrapped lines."""

from collections.abc import Iterable, Sequence

from dhsheet.draw.canvas import Canvas, wrapped
from dhsheet.rules.steps import Step, Tone

Row = tuple[str, Tone]


def _bold(tone: Tone) -> bool:
    return tone in (Tone.RESULT, Tone.ALARM)


def step_rows(steps: Iterable[Step], size: int, width: float) -> list[Row]:
    rows = []
    for step in steps:
        first, *rest = wrapped(step.text, size, _bold(step.tone), width - size)
        rows += [(first, step.tone), *((f"   {line}", step.tone) for line in rest)]
    return rows


def leading(size: int) -> int:
    return size + 5


def draw_steps(canvas: Canvas, x: float, top: float, rows: Sequence[Row], size: int) -> None:
    inks = {Tone.ALARM: canvas.theme.alarm, Tone.ASIDE: canvas.theme.muted}
    for index, (text, tone) in enumerate(rows):
        canvas.text(
            x, top + size + index * leading(size), text, size, inks.get(tone, ""), bold=_bold(tone)
        )
