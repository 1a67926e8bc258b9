"""After the fight: loot, the smith and rest."""

from functools import partial

from PySide6.QtWidgets import QMenu

from dhsheet.campaign.actions.care import Rest
from dhsheet.campaign.actions.loot import Loot, holder
from dhsheet.campaign.actions.roster import fallen_foes
from dhsheet.campaign.actions.smith import Condemn, Job, Mend, part_name, quote
from dhsheet.rules.armor import Armor
from dhsheet.rules.items import PILE
from dhsheet.rules.repair import Work, needs_work, part_of, why_not
from dhsheet.rules.weapons import Weapon
from dhsheet.sheet.audience import party
from dhsheet.ui.amount_form import Ask
from dhsheet.ui.dialogs.loot import LootDialog
from dhsheet.ui.dialogs.smith import PricesDialog, SmithDialog, skill_roll
from dhsheet.ui.menus import add
from dhsheet.ui.widgets import Field
from dhsheet.ui.window import Window


def loot(window: Window) -> None:
    LootDialog(window).open()


def strip(window: Window) -> None:
    window.session.announce(Loot(fallen_foes(window.session.world)))


def smith(window: Window) -> None:
    SmithDialog(window).open()


def prices(window: Window) -> None:
    PricesDialog(window).open()


def rest(window: Window) -> None:
    """The selected characters, if there are several, or else the party."""
    ids = window.picked() if window.picked()[1:] else tuple(party(window.session.world))
    ask = Ask("Rest", "", ("Days",), lambda days: Rest(ids, days.maybe() or 0), at_once=True)
    window.desk.entry.ask(ask)


def fill_repairs(window: Window, menu: QMenu, item: Armor | Weapon, at: str) -> None:
    """The smith's work, for a location's or a weapon's own menu."""
    world, part = window.session.world, part_of(item, at)
    if needs_work(part):
        menu.addSeparator()
        for work in (work for work in Work if not why_not(part, work)):
            job = Job(item.id, at, work)
            if work == Work.PATCH:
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
            partial(window.session.do, Condemn(item.id, at, not part.beyond_repair)),
        )
    menu.addSeparator()
    add(window, menu, "History…", partial(window.command, "past.history", item.id, at))


def _ask(window: Window, item: Armor | Weapon, job: Job, purse: str) -> None:
    def build(*fields: Field) -> Mend:
        regains = fields[0].maybe() if job.work == Work.PATCH else None
        skill = skill_roll(*fields[-2:]) if fields else None
        return Mend((Job(job.item, job.at, job.work, regains),), purse, skill)

    labels = ("BODY regained",) * (job.work == Work.PATCH)
    labels += ("Skill, if asked", "3d6 rolled") * (job.work != Work.REPLACE)
    title = f"{job.work.title()} {part_name(window.session.world, item, job.at)}"
    window.desk.entry.ask(Ask(title, "", labels, build, at_once=True))
