"""What the GM is offered when the file, or the app, goes wrong."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dhsheet.campaign.errors import FileDamaged, FileReplaced, StorageError
from dhsheet.campaign.header import SUFFIX
from dhsheet.ui.dialogs.file_pickers import CAMPAIGNS, pick_file_to_save
from dhsheet.ui.main_window import MainWindow
from dhsheet.user.backups import backups_of, rescue
from dhsheet.user.opening import PATIENCE, open_campaign

CARRY_ON = "Carry on in a copy…"
NOWHERE = (
    "This campaign's file is lost, and no backup can be written. Carry on in a copy somewhere "
    "else, or leave once more to give it up."
)
NO_LOG = "Characters and gear are as you last saw them, but the log was lost with the file."


def cannot_save(window: MainWindow, storage_error: StorageError) -> None:
    choices: dict[str, Callable[[], object]] = {
        CARRY_ON: partial(window.command, "trouble.carry_on")
    }
    if isinstance(storage_error, FileDamaged):
        choices["Restore a backup…"] = partial(restore, window)
    elif isinstance(storage_error, FileReplaced) and window.session.campaign.path.is_file():
        choices["Open the file that is there now"] = partial(window.command, "trouble.reopen")
    window.show_banner(
        f"{storage_error} Nothing is lost so far, and what you typed is kept.", choices
    )


def cannot_open(window: MainWindow, why: str, path: Path) -> None:
    choices: dict[str, Callable[[], object]] = {}
    if backups_of(path):
        choices["Restore a backup…"] = partial(restore, window, path)
    window.show_banner(why, {**choices, "Dismiss": partial(window.show_banner, "")})


def carry_on(window: MainWindow) -> None:
    campaign = window.session.campaign
    if path := pick_file_to_save(
        window, "Carry on in a copy", f"{campaign.path.stem} copy{SUFFIX}", CAMPAIGNS
    ):
        whole = rescue(campaign, path)
        window.adopt(open_campaign(path, PATIENCE), same_table=True)
        if not whole:
            window.show_banner(NO_LOG)
        window.session.say(f"Now in {path}. Press Enter to apply what you typed.")


def may_leave(window: MainWindow) -> bool:
    """A lost file's last state is in memory alone, so it goes among the backups first."""
    warned = window.banner and window.banner.label.text() == NOWHERE
    if warned or not isinstance(window.session.storage_error, FileDamaged | FileReplaced):
        return True
    try:
        rescue(window.session.campaign)
    except StorageError:
        window.show_banner(NOWHERE, {CARRY_ON: partial(window.command, "trouble.carry_on")})
        return False
    return True


def reopen(window: MainWindow) -> None:
    window.adopt(open_campaign(window.session.campaign.path, PATIENCE))
    if not window.session.storage_error:
        window.session.say("The campaign as you last saw it is under File > Restore from a backup.")


def restore(window: MainWindow, path: Path | None = None) -> None:
    from dhsheet.ui.dialogs.restore import RestoreDialog

    RestoreDialog(window, path or window.session.campaign.path).open()
