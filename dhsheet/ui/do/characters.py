"""The Characters menu."""

from typing import Literal

from PySide6.QtCore import QPoint

from dhsheet.campaign.actions.library import AddToBestiary
from dhsheet.campaign.actions.roster import (
    AddCharacters,
    AddPlan,
    DeleteCharacters,
    SetFlag,
    fallen_foes,
)
from dhsheet.draw.figure import figure_of
from dhsheet.rules.names import clean_name
from dhsheet.rules.refusal import Refused
from dhsheet.ui.commands import ROSTER_MENU
from dhsheet.ui.dialogs.file_pickers import pick_files_to_open
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import fill, popup
from dhsheet.ui.panels.amount_form import Question


def new(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.character import CharacterDialog

    dialog = CharacterDialog(window)
    dialog.accepted.connect(lambda: window.command("characters.equip"))
    dialog.open()


def edit(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.character import CharacterDialog

    CharacterDialog(window, window.session.need_target().id).open()


def equip(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.equip import EquipDialog

    EquipDialog(window, window.session.need_target().id).open()


def add_foes(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.foes import FoesDialog

    FoesDialog(window).open()


def duplicate(window: MainWindow) -> None:
    session = window.session
    session.need_target()
    copies = tuple(session.world.dossier(key).with_new_ids() for key in window.picked())
    session.announce(AddCharacters(copies))
    session.aim(copies[0].character.id)


def delete(window: MainWindow) -> None:
    window.session.announce(DeleteCharacters(window.picked()))


def clear_fallen(window: MainWindow) -> None:
    window.session.announce(DeleteCharacters(fallen_foes(window.session.world), fallen=True))


def mark(window: MainWindow, flag: Literal["down", "away", "revealed"]) -> None:
    session = window.session
    session.announce(SetFlag(window.picked(), flag, not getattr(session.need_target(), flag)))


def keep_template(window: MainWindow) -> None:
    target = window.session.need_target()
    window.workspace.entry.ask(
        Question(
            f"Keep {target.name} as a template",
            "Type its name in the bestiary. Copies start unhurt, with new gear.",
            ("Name",),
            lambda name: AddToBestiary(target.id, clean_name(name.text())),
            width=300,
        )
    )


def add_plan(window: MainWindow) -> None:
    from dhsheet.exchange.plans import read_plan

    for path in pick_files_to_open(window, "Add a body plan", "Body plans (*.toml)"):
        plan = read_plan(path)
        if missing := figure_of(plan.svg).undrawn():
            raise Refused(f"{path.stem}.svg: at-{missing[0]} is not a shape with a fill.")
        window.session.announce(AddPlan(plan))


def roster_menu(window: MainWindow, point: QPoint) -> None:
    point = window.workspace.roster.list.viewport().mapToGlobal(point)
    popup(window, point, lambda menu: fill(window, menu, ROSTER_MENU))
