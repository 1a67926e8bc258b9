"""What can be done with the weapon or shield that is picked in the Weapons panel."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.damage import Harm, HarmWeapon
from dhsheet.campaign.actions.gear import SetReady
from dhsheet.rules.weapons import Weapon, WeaponState
from dhsheet.sheet.lines import WeaponLine
from dhsheet.ui.commands.command import Command, Context
from dhsheet.ui.commands.repairs import offer_repairs
from dhsheet.ui.dialogs.item_editors import item_editor
from dhsheet.ui.panels.amount_form import Question
from dhsheet.ui.widgets.menus import popup_menu

# Each way to harm a weapon: its command, the title of its question, and the help.
HARMS = {
    Harm.STRUCK: (
        "Strike it",
        "Strike {}",
        "Type the BODY rolled against it. It loses what is over its DEF.",
    ),
    Harm.TOOL: (
        "As tool",
        "Use {} as a tool",
        "Type the BODY that the job does. It loses what is over its DEF.",
    ),
    Harm.WEAR: ("Wear", "Wear on {}", "Type the BODY that it loses. DEF does not count."),
}


class WeaponCommands:
    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session
        self._panel = context.workspace.weapons
        command = partial(Command, context)
        attack = command("Attack with", self._attack_with, applies=self._can_attack)
        attack.setToolTip("Name it as the weapon of the next hit")
        self._uses = [attack]
        for how, (text, _, tip) in HARMS.items():
            harm = command(text, partial(self._ask_for_harm, how), applies=self._can_be_harmed)
            harm.setToolTip(tip)
            self._uses.append(harm)
        self.show_menu = command(
            "&Weapon's menu", self._show_at_list, "Ctrl+Shift+W", applies=self._panel.list.current
        )
        for use in self._uses:
            self._panel.add_button(use)
        self._panel.menu_requested.connect(self._show_at)

    def _line(self) -> WeaponLine:
        line = self._panel.list.current()
        assert line, "the commands are disabled with no weapon"
        return line

    def _can_attack(self) -> bool:
        line = self._panel.list.current()
        return line is not None and not line.no_attack

    def _can_be_harmed(self) -> bool:
        line = self._panel.list.current()
        return line is not None and line.state != WeaponState.USELESS

    def _show_at_list(self) -> None:
        weapons = self._panel.list
        self._context.workspace.bring_forward(self._panel)
        weapons.setFocus()
        self._show_at(weapons.mapToGlobal(weapons.rect().center()))

    def _show_at(self, point: QPoint) -> None:
        if self._panel.list.current():
            popup_menu(self._context.window, point, self._fill)

    def _fill(self, menu: QMenu) -> None:
        context, session = self._context, self._session
        weapon = session.world.need(self._line().id, Weapon)
        menu.addActions(self._uses)
        menu.addSeparator()
        ready = SetReady(weapon.owner, (weapon.id,), not weapon.ready)
        context.offer(menu, "Stow" if weapon.ready else "Draw", partial(session.do, ready))
        context.offer(
            menu,
            "Edit…",
            lambda: context.open(item_editor(context.window, session, weapon, weapon.owner)),
        )
        offer_repairs(context, menu, weapon, "")

    def _attack_with(self) -> None:
        workspace, wielder = self._context.workspace, self._session.need_target()
        workspace.forms.hits().name_attacker(wielder.id, self._line().id)
        workspace.roster.search.take_focus()
        self._session.say(f"Now pick whom {wielder.name} hits.")

    def _ask_for_harm(self, how: Harm) -> None:
        line, (_, title, advice) = self._line(), HARMS[how]
        self._context.workspace.forms.ask(
            Question(
                title.format(line.name),
                f"{line.name}: DEF {line.defense}, {line.condition}. {advice}",
                ("BODY",),
                lambda body: HarmWeapon(line.id, body.number(), how),
            )
        )
