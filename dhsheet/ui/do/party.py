"""After the fight: loot, the smith and rest."""

from functools import partial

from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.healing import Rest
from dhsheet.campaign.actions.loot import LootFallen, holder
from dhsheet.campaign.actions.roster import fallen_foes
from dhsheet.campaign.actions.smith import RepairItems, RepairJob, SetBeyondRepair, part_name, quote
from dhsheet.rules.armor import Armor
from dhsheet.rules.items import PILE
from dhsheet.rules.repair import RepairKind, needs_work, part_of, why_not
from dhsheet.rules.weapons import Weapon
from dhsheet.sheet.audience import party
from dhsheet.ui.dialogs.loot import LootDialog
from dhsheet.ui.dialogs.smith import PricesDialog, SmithDialog, skill_roll
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import add
from dhsheet.ui.panels.amount_form import Question
from dhsheet.ui.widgets.fields import Field


def loot(window: MainWindow) -> None:
    LootDialog(window).open()


def strip(window: MainWindow) -> None:
    window.session.announce(LootFallen(fallen_foes(window.session.world)))


def smith(window: MainWindow) -> None:
    SmithDialog(window).open()


def prices(window: MainWindow) -> None:
    PricesDialog(window).open()


def rest(window: MainWindow) -> None:
    """The selected characters, if there are several, or else the party."""
    ids = window.picked() if window.picked()[1:] else tuple(party(window.session.world))
    ask = Question("Rest", "", ("Days",), lambda days: Rest(ids, days.maybe() or 0), at_once=True)
    window.workspace.entry.ask(ask)


def fill_repairs(window: MainWindow, menu: QMenu, item: Armor | Weapon, at: str) -> None:
    """The smith's work, for a location's or a weapon's own menu."""
    world, part = window.session.world, part_of(item, at)
    if needs_work(part):
        menu.addSeparator()
        for work in (work for work in RepairKind if not why_not(part, work)):
            job = RepairJob(item.id, at, work)
            if work == RepairKind.PATCH:
                add(window, menu, "Patch without materials…", partial(_ask, window, item, job, ""))
                continue
            payers = menu.addMenu(
                f"{work.title()} for {quote(world, item, at, work)[0]:,} (suggested)"
            )
            for purse in (item.owner, PILE):
                name, money = holder(world, purse)
                add(
                    window,
                    payers,
                    f"Paid by {name} ({money.coins:,})",
                    partial(_ask, window, item, job, purse),
                )
            add(window, payers, "Free", partial(_ask, window, item, job, ""))
        text = "Rule it repairable" if part.beyond_repair else "Rule it beyond repair"
        add(
            window,
            menu,
            text,
            partial(window.session.do, SetBeyondRepair(item.id, at, not part.beyond_repair)),
        )
    menu.addSeparator()
    add(window, menu, "History…", partial(window.command, "past.history", item.id, at))


def _ask(window: MainWindow, item: Armor | Weapon, job: RepairJob, purse: str) -> None:
    def build(*fields: Field) -> RepairItems:
        regains = fields[0].maybe() if job.work == RepairKind.PATCH else None
        skill = skill_roll(*fields[-2:]) if fields else None
        return RepairItems((RepairJob(job.item, job.at, job.work, regains),), purse, skill)

    labels = ("BODY regained",) * (job.work == RepairKind.PATCH)
    labels += ("Skill, if asked", "3d6 rolled") * (job.work != RepairKind.REPLACE)
    title = f"{job.work.title()} {part_name(window.session.world, item, job.at)}"
    window.workspace.entry.ask(Question(title, "", labels, build, at_once=True))
