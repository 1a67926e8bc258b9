"""Undo, moving the keyboard about, and the look of the window."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu

from dhsheet.rules.refusal import Refused
from dhsheet.ui.look import largest_text
from dhsheet.ui.window import Window
from dhsheet.user.preferences import TEXT_SIZES, ThemeName


def undo(window: Window) -> None:
    window.session.undo()


def redo(window: Window) -> None:
    window.session.redo()


def leave(window: Window) -> None:
    window.close()


def find(window: Window) -> None:
    window.desk.roster.search.take_focus()


def go_to(window: Window, field: str) -> None:
    getattr(window.desk.entry.hits(), field).take_focus()


def toggle(window: Window, chip: str) -> None:
    window.desk.entry.hits().chips[chip].click()


def next_fate(window: Window) -> None:
    window.desk.entry.hit.fates.step()


def fill_themes(window: Window, menu: QMenu) -> None:
    for name in get_args(ThemeName):
        action = menu.addAction(f"&{name.title()}", partial(set_theme, window, name))
        action.setCheckable(True)
        action.setChecked(window.preferences.theme == name)


def set_theme(window: Window, name: ThemeName) -> None:
    window.preferences.theme = name
    window.preferences.save()
    window.restyle()


def resize_text(window: Window, step: int) -> None:
    preferences = window.preferences
    place = max(0, min(len(TEXT_SIZES) - 1, TEXT_SIZES.index(preferences.text_size) + step))
    if step > 0 and TEXT_SIZES[place] > largest_text():
        raise Refused("Larger text would not fit on this screen.")
    preferences.text_size, preferences.splits = TEXT_SIZES[place] if step else 100, {}
    preferences.save()
    window.rebuild()
    window.session.say(f"Text size {preferences.text_size}%")
