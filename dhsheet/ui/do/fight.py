"""The Fight menu: attacks without a location, healing and the turn order."""

from functools import partial

from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.attacks import Transform, WholeBody
from dhsheet.campaign.actions.healing import Heal, Recover, Unstun
from dhsheet.campaign.actions.turns import ActHeld, EndFight, NextPhase
from dhsheet.rules.armor import Armor
from dhsheet.rules.characters import Character
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import add
from dhsheet.ui.panels.amount_form import Question


def area(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.area import AreaDialog

    window.session.need_target()
    # One selected character is only the last target, and is not assumed to be in the blast.
    picked = window.picked()
    AreaDialog(window, list(picked) if picked[1:] else []).open()


def whole_body(window: MainWindow) -> None:
    target = window.session.need_target()
    window.workspace.entry.ask(
        Question(
            f"Hurt {target.name} all over",
            "A fall or poison. Type what is lost; armor neither absorbs nor suffers.",
            ("BODY", "STUN"),
            lambda body, stun: WholeBody(
                target.id, body.maybe() or 0 if stun.text() else body.number(), stun.maybe()
            ),
        )
    )


def heal(window: MainWindow) -> None:
    target = window.session.need_target()
    window.workspace.entry.ask(
        Question(
            f"Heal {target.name}",
            "Type what is regained.",
            ("BODY", "STUN", "END"),
            lambda body, stun, end: Heal(
                target.id,
                body.maybe() or 0 if stun.text() or end.text() else body.number(),
                stun.maybe() or 0,
                end.maybe() or 0,
            ),
        )
    )


def fill_transform(window: MainWindow, menu: QMenu) -> None:
    session = window.session
    target = session.need_target()
    things: list[Character | Armor] = [target, *session.world.armor(target.id)]
    for thing in things:
        if thing.transformed:
            add(
                window, menu, f"Revert {thing.name}", partial(session.do, Transform(thing.id, None))
            )
        else:
            add(window, menu, f"{thing.name}…", partial(_transform, window, thing))


def _transform(window: MainWindow, thing: Character | Armor) -> None:
    help_ = "Type the BODY rolled. It takes twice the target's BODY."
    ask = Question(
        f"Transform {thing.name}", help_, ("BODY",), lambda body: Transform(thing.id, body.number())
    )
    window.workspace.entry.ask(ask)


def next_phase(window: MainWindow, hold: bool = False) -> None:
    window.session.do(NextPhase(hold))


def fill_held(window: MainWindow, menu: QMenu) -> None:
    session, turn = window.session, window.session.world.turn
    holders = [one for one in session.world.characters() if turn and one.id in turn.holding]
    for holder in holders:
        add(window, menu, holder.name, partial(session.do, ActHeld(holder.id)))
    if not holders:
        menu.addAction("Nobody is holding").setEnabled(False)


def recover(window: MainWindow) -> None:
    window.session.announce(Recover(window.session.need_target().id))


def unstun(window: MainWindow) -> None:
    window.session.announce(Unstun(window.session.need_target().id))


def end(window: MainWindow) -> None:
    window.session.announce(EndFight())


def house_rules(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.house import HouseDialog

    HouseDialog(window).open()
