"""The menus and buttons of a location and of a weapon."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.damage import (
    Harm,
    HarmWeapon,
    SetArmorFate,
    SetBody,
    spot,
    why_no_harm,
)
from dhsheet.campaign.actions.gear import SetReady
from dhsheet.rules.armor import Armor, ArmorState, Fate, layers
from dhsheet.rules.numbers import MOST, minus
from dhsheet.rules.refusal import Refused
from dhsheet.rules.weapons import Weapon
from dhsheet.ui.do.party import fill_repairs
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import add, popup
from dhsheet.ui.panels.amount_form import Question
from dhsheet.ui.panels.weapons import BUTTONS

HARMS = {
    Harm.STRUCK: ("Strike {}", "Type the BODY rolled against it. It loses what is over its DEF."),
    Harm.TOOL: (
        "Use {} as a tool",
        "Type the BODY that the job does. It loses what is over its DEF.",
    ),
    Harm.WEAR: ("Wear on {}", "Type the BODY that it loses. DEF does not count."),
}


def keyed_location_menu(window: MainWindow) -> None:
    if not (card := window.workspace.body.cards.get(window.session.location)):
        raise Refused("Pick a location first.")
    location_menu(window, card.at, card.mapToGlobal(card.rect().center()))


def location_menu(window: MainWindow, at: str, point: QPoint) -> None:
    if at != window.session.location:
        window.workspace.point_at(at)
    popup(window, point, partial(_fill_location, window, at))


def _fill_location(window: MainWindow, at: str, menu: QMenu) -> None:
    session, line = window.session, window.workspace.body.model.line_at(at)
    if not (line and line.piece):
        menu.addAction("This location is bare").setEnabled(False)
        return
    piece = session.world.need(line.piece, Armor)
    for text, fate, states in (
        ("Remove the ruined armor", Fate.REMOVE, (ArmorState.RUINED, ArmorState.USELESS)),
        ("Rule it useless", Fate.USELESS, (ArmorState.RUINED,)),
    ):
        why_not = "" if line.state in states else f"it is {line.state}"
        add(window, menu, text, partial(session.do, SetArmorFate(piece.id, at, fate)), why_not)
    add(window, menu, "Set its BODY…", partial(_set_body, window, piece, at))
    add(
        window,
        menu,
        f"Take off {piece.name}",
        partial(session.do, SetReady(piece.owner, (piece.id,), False)),
    )
    add(window, menu, f"Edit {piece.name}…", partial(_edit, window, piece))
    if line.under:
        menu.addSeparator()
        for layer in layers(session.world.armor(session.target), at):
            pick = partial(window.workspace.entry.hits().point_at, at, layer.id)
            why_not = (
                "" if layer.protects(at) else f"it is {layer.state_at(at, session.world.rules)}"
            )
            text = f"{layer.name} (DEF {layer.defense_at(at)}) takes the next hit"
            choice = add(window, menu, text, pick, why_not)
            choice.setCheckable(True)
            choice.setChecked(layer.id == piece.id)
    fill_repairs(window, menu, piece, at)


def _set_body(window: MainWindow, piece: Armor, at: str) -> None:
    plate = piece.plates[at]
    window.workspace.entry.ask(
        Question(
            f"Set {spot(window.session.world, piece, at)}",
            f"The {piece.label} is at {minus(plate.now)}. Type its BODY, from {plate.body} (new) "
            f"to {minus(-plate.body)} (ruined).",
            ("BODY",),
            lambda body: SetBody(piece.id, at, body.number(-MOST)),
        )
    )


def keyed_weapon_menu(window: MainWindow) -> None:
    weapons = window.workspace.weapons.list
    weapons.setFocus()
    weapon_menu(window, weapons.mapToGlobal(weapons.rect().center()))


def weapon_menu(window: MainWindow, point: QPoint) -> None:
    if line := window.workspace.weapons.list.current():
        popup(
            window, point, partial(_fill_weapon, window, window.session.world.need(line.id, Weapon))
        )


def _fill_weapon(window: MainWindow, weapon: Weapon, menu: QMenu) -> None:
    for use, (text, _) in BUTTONS.items():
        add(window, menu, text, partial(use_weapon, window, use))
    menu.addSeparator()
    ready = SetReady(weapon.owner, (weapon.id,), not weapon.ready)
    add(window, menu, "Stow" if weapon.ready else "Draw", partial(window.session.do, ready))
    add(window, menu, "Edit…", partial(_edit, window, weapon))
    fill_repairs(window, menu, weapon, "")


def _edit(window: MainWindow, item: Armor | Weapon) -> None:
    from dhsheet.ui.dialogs.item_editors import edit_item

    edit_item(window, item, item.owner)


def use_weapon(window: MainWindow, use: str) -> None:
    session, entry, line = (
        window.session,
        window.workspace.entry,
        window.workspace.weapons.list.current(),
    )
    if line is None:
        entry.refuse("There is no weapon or shield here.")
        return
    weapon = session.world.need(line.id, Weapon)
    if why := line.no_attack if use == "attack" else why_no_harm(weapon):
        entry.refuse(why)
    elif use == "attack":
        entry.hits().by.choose(weapon.owner, weapon.id)
        window.workspace.roster.search.take_focus()
        session.say(f"Now pick whom {session.world.owner_name(weapon)} hits.")
    else:
        title, help_ = HARMS[how := Harm(use)]
        entry.ask(
            Question(
                title.format(weapon.name),
                f"{weapon.name}: DEF {line.defense}, {line.condition}. {help_}",
                ("BODY",),
                lambda body: HarmWeapon(weapon.id, body.number(), how),
            )
        )
