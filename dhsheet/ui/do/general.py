"""Undo, moving the keyboard about, and the look of the window."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu

from dhsheet.rules.refusal import Refused
from dhsheet.ui.appearance import largest_text
from dhsheet.ui.main_window import MainWindow
from dhsheet.user.preferences import TEXT_SIZES, ThemeName


def undo(window: MainWindow) -> None:
    window.session.undo()


def redo(window: MainWindow) -> None:
    window.session.redo()


def leave(window: MainWindow) -> None:
    window.close()


def find(window: MainWindow) -> None:
    window.workspace.roster.search.take_focus()


def go_to(window: MainWindow, field: str) -> None:
    getattr(window.workspace.entry.hits(), field).take_focus()


def toggle(window: MainWindow, chip: str) -> None:
    window.workspace.entry.hits().chips[chip].click()


def next_fate(window: MainWindow) -> None:
    window.workspace.entry.hit.fates.step()


def fill_themes(window: MainWindow, menu: QMenu) -> None:
    for name in get_args(ThemeName):
        action = menu.addAction(f"&{name.title()}", partial(set_theme, window, name))
        action.setCheckable(True)
        action.setChecked(window.preferences.theme == name)


def set_theme(window: MainWindow, name: ThemeName) -> None:
    window.preferences.theme = name
    window.preferences.save()
    window.restyle()


def resize_text(window: MainWindow, step: int) -> None:
    preferences = window.preferences
    place = max(0, min(len(TEXT_SIZES) - 1, TEXT_SIZES.index(preferences.text_size) + step))
    if step > 0 and TEXT_SIZES[place] > largest_text():
        raise Refused("Larger text would not fit on this screen.")
    preferences.text_size, preferences.splits = TEXT_SIZES[place] if step else 100, {}
    preferences.save()
    window.rebuild()
    window.session.say(f"Text size {preferences.text_size}%")
