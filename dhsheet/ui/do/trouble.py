"""What the GM is offered when the file, or the app, goes wrong."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.errors import DiskFailed, FileDamaged, FileReplaced, StorageError
from dhsheet.campaign.header import SUFFIX
from dhsheet.ui.dialogs.file_pickers import CAMPAIGNS, pick_file_to_save
from dhsheet.ui.dialogs.restore import RestoreDialog
from dhsheet.ui.main_window import MainWindow
from dhsheet.user.backup_list import all_backups
from dhsheet.user.backups import rescue
from dhsheet.user.opening import PATIENCE, open_campaign

CARRY_ON = "Carry on in a copy…"
NOWHERE = (
    "This campaign's file is lost, and no backup can be written. Carry on in a copy somewhere "
    "else, or leave once more to give it up."
)
NO_LOG = "Characters and gear are as you last saw them, but the log was lost with the file."
# By the demo that stands in for it, the campaign that would not open at the start.
_wanted_instead: WeakKeyDictionary[Campaign, Path] = WeakKeyDictionary()


def cannot_save(window: MainWindow, storage_error: StorageError) -> None:
    choices: dict[str, Callable[[], object]] = {
        CARRY_ON: partial(window.command, "trouble.carry_on")
    }
    there = os.path.isfile(window.session.campaign.path)  # noqa: PTH113 - never raises
    if isinstance(storage_error, FileDamaged):
        choices["Restore a backup…"] = partial(restore, window)
    elif isinstance(storage_error, FileReplaced) and there:
        choices["Open the file that is there now"] = partial(window.command, "trouble.reopen")
    window.show_banner(
        f"{storage_error} Nothing is lost so far, and what you typed is kept.", choices
    )


def cannot_open(window: MainWindow, why: str, path: Path) -> None:
    if not window.isVisible():
        _wanted_instead[window.session.campaign] = path
    choices: dict[str, Callable[[], object]] = {}
    if all_backups():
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
    if isinstance(window.session.storage_error, DiskFailed):
        # The file has all of it, but the drive may never be read again.
        with suppress(StorageError):
            rescue(window.session.campaign)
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
    """`path` is a campaign that would not open. Without it, the open one's backups come first."""
    campaign = window.session.campaign
    if wanted := path or _wanted_instead.get(campaign):
        RestoreDialog(window, wanted).open()
    else:
        RestoreDialog(window, campaign.path, campaign.id).open()
