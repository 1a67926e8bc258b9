"""What the GM is offered when the file, or the app, goes wrong."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.header import SUFFIX
from dhsheet.campaign.trouble import Damaged, FileTrouble, Replaced
from dhsheet.ui.pickers import CAMPAIGNS, pick_new
from dhsheet.ui.window import Window
from dhsheet.user.backups import backups_of, rescue
from dhsheet.user.opening import PATIENCE

CARRY_ON = "Carry on in a copy…"
NOWHERE = (
    "This campaign's file is lost, and no backup can be written. Carry on in a copy somewhere "
    "else, or leave once more to give it up."
)
NO_LOG = "Characters and gear are as you last saw them, but the log was lost with the file."


def cannot_save(window: Window, trouble: FileTrouble) -> None:
    choices: dict[str, Callable[[], object]] = {
        CARRY_ON: partial(window.command, "trouble.carry_on")
    }
    if isinstance(trouble, Damaged):
        choices["Restore a backup…"] = partial(restore, window)
    elif isinstance(trouble, Replaced) and window.session.campaign.path.is_file():
        choices["Open the file that is there now"] = partial(window.command, "trouble.reopen")
    window.show_banner(f"{trouble} Nothing is lost so far, and what you typed is kept.", choices)


def cannot_open(window: Window, why: str, path: Path) -> None:
    choices: dict[str, Callable[[], object]] = {}
    if backups_of(path):
        choices["Restore a backup…"] = partial(restore, window, path)
    window.show_banner(why, {**choices, "Dismiss": partial(window.show_banner, "")})


def carry_on(window: Window) -> None:
    campaign = window.session.campaign
    if path := pick_new(
        window, "Carry on in a copy", f"{campaign.path.stem} copy{SUFFIX}", CAMPAIGNS
    ):
        whole = rescue(campaign, path)
        window.adopt(Campaign(path, PATIENCE), same_table=True)
        if not whole:
            window.show_banner(NO_LOG)
        window.session.say(f"Now in {path}. Press Enter to apply what you typed.")


def may_leave(window: Window) -> bool:
    """A lost file's last state is in memory alone, so it goes among the backups first."""
    warned = window.banner and window.banner.label.text() == NOWHERE
    if warned or not isinstance(window.session.trouble, Damaged | Replaced):
        return True
    try:
        rescue(window.session.campaign)
    except FileTrouble:
        window.show_banner(NOWHERE, {CARRY_ON: partial(window.command, "trouble.carry_on")})
        return False
    return True


def reopen(window: Window) -> None:
    window.adopt(Campaign(window.session.campaign.path, PATIENCE))
    if not window.session.trouble:
        window.session.say("The campaign as you last saw it is under File > Restore from a backup.")


def restore(window: Window, path: Path | None = None) -> None:
    from dhsheet.ui.dialogs.restore import RestoreDialog

    RestoreDialog(window, path or window.session.campaign.path).open()
