"""Painted words take the room that there is, and no more."""

from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from dhsheet.draw.canvas import Canvas, width_of
from dhsheet.draw.players.turn import draw_turn
from dhsheet.draw.roster import draw_group_heading
from dhsheet.draw.theme import LIGHT


def written(painter):
    """Each text, and where it starts."""
    return sorted((call.args[0].x(), call.args[1]) for call in painter.drawText.call_args_list)


@pytest.mark.parametrize("width", [56, 80, 120, 170])
def test_a_groups_heading_keeps_its_words_apart(qapp, width):
    painter = Mock()
    group = SimpleNamespace(key="crypt", name="The crypt", ids="abc", in_play=True)
    draw_group_heading(Canvas(painter, LIGHT), width, group, "", is_open=True)
    texts = written(painter)
    assert texts[0][0] >= 18
    assert all(x + width_of(text, 11) <= next_x for (x, text), (next_x, _) in pairwise(texts))


def test_the_players_band_gives_a_long_name_whole(qapp):
    painter, name = Mock(), "Durgan Ironfist the Elder"
    coming = [SimpleNamespace(label=name, turn=3, segment=8)]
    turn = SimpleNamespace(when="Turn 3", whose="Brand", holding={}, turn=3, coming=coming)
    draw_turn(Canvas(painter, LIGHT), 1346, turn)
    assert name in [text for _, text in written(painter)]
