"""New, Open, Recent and Save a Copy."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from dhsheet.campaign.errors import StorageError
from dhsheet.campaign.file import create
from dhsheet.campaign.header import SUFFIX
from dhsheet.ui.dialogs.file_pickers import CAMPAIGNS, pick_file_to_save, pick_files_to_open
from dhsheet.ui.do.trouble import NO_LOG
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.menus import add
from dhsheet.user.backups import rescue
from dhsheet.user.opening import PATIENCE, open_campaign, open_demo


def new(window: MainWindow) -> None:
    if path := pick_file_to_save(
        window, "New campaign", f"Campaign{SUFFIX}", CAMPAIGNS, replace=False
    ):
        create(path)
        open_path(window, path)


def choose(window: MainWindow) -> None:
    for path in pick_files_to_open(window, "Open a campaign", f"{CAMPAIGNS};;All files (*)"):
        open_path(window, path)


def open_path(window: MainWindow, path: Path) -> None:
    try:
        campaign = open_campaign(path, PATIENCE)
    except StorageError as storage_error:
        # The banner may be holding the way out of trouble with the campaign that is open.
        if window.session.storage_error:
            raise
        window.command("trouble.cannot_open", str(storage_error), path)
    else:
        window.adopt(campaign)


def fresh_demo(window: MainWindow) -> None:
    window.adopt(open_demo(fresh=True))


def fill_recent(window: MainWindow, menu: QMenu) -> None:
    for path in map(Path, window.preferences.recent):
        add(window, menu, f"{path.stem}  ({path.parent})", partial(open_path, window, path))


def copy(window: MainWindow) -> None:
    campaign = window.session.campaign
    if path := pick_file_to_save(
        window, "Save a copy", f"{campaign.path.stem} copy{SUFFIX}", CAMPAIGNS
    ):
        if not rescue(campaign, path):
            window.show_banner(NO_LOG)
        window.session.say(f"A copy is in {path}. You are still in {campaign.path.name}.")


def import_files(window: MainWindow) -> None:
    kinds = "Characters (*.hdc *.toml *.HDC *.TOML);;All files (*)"
    take(window, pick_files_to_open(window, "Import characters", kinds, several=True))


def take(window: MainWindow, paths: list[Path]) -> None:
    """Files that were picked, or dropped on the window."""
    from dhsheet.ui.dialogs.review import ReviewDialog

    if len(paths) == 1 and paths[0].suffix.casefold() == SUFFIX:
        open_path(window, paths[0])
    elif paths:
        ReviewDialog(window, paths).open()


def export(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.export import ExportDialog

    ExportDialog(window).open()
