"""The manual says what the window does."""

import re
from collections import defaultdict
from pathlib import Path

from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTextBrowser

from dhsheet.services.key_names import key_name

from builders import spot
from first_fight import play

DOCS = Path(__file__).parents[2] / "docs"


def words_in_sight(gm):
    front = gm.dialog or gm.window
    labels = [one.text() for one in front.findChildren(QLabel) if one.isVisible()]
    steps = [one.toPlainText() for one in front.findChildren(QPlainTextEdit) if one.isVisible()]
    return "\n".join([*labels, *steps, *gm.whole_log()])


def test_each_step_of_the_first_fight_shows_what_the_page_quotes(gm):
    shown = defaultdict(str)
    for step, _ in play(gm):
        shown[step] += words_in_sight(gm)
    page = (DOCS / "first-fight.md").read_text("utf-8")
    steps = re.findall(r"(?ms)^## (\d)\. (.*?)(?=^## )", page)
    assert [int(number) for number, _ in steps] == list(shown)
    for number, text in steps:
        quotes = re.findall(r"(?m)^> (.*?)\\?$", text)
        assert quotes
        assert [quote for quote in quotes if quote not in shown[int(number)]] == []
    assert spot(gm.campaign, "Tyleet", "7") == (-1, "worn", 3)
    assert (gm.dialog, gm.world.turn, gm.world.named("Tyleet").stun_lost) == (None, None, 0)


def test_the_manual_and_help_list_the_same_keys(gm):
    gm.press("Shift+F1")
    cells = gm.window.findChild(QTextBrowser).toPlainText().splitlines()
    names = {cell for cell in cells if re.fullmatch(r"(\w+\+)+\S+|F\d", cell)}
    tables = (DOCS / "window.md").read_text("utf-8").partition("## Keys")[2]
    listed = {key for row in re.findall(r"(?m)^\| (.+?) \|", tables) for key in row.split(", ")}
    assert {key_name(key) for key in listed - {"Key", "Enter", "Esc", "Shift+Tab"}} == names
