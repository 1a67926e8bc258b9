"""New, Open, Recent and Save a Copy."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.file import create
from dhsheet.campaign.header import SUFFIX
from dhsheet.campaign.trouble import FileTrouble
from dhsheet.ui.do.trouble import NO_LOG
from dhsheet.ui.menus import add
from dhsheet.ui.pickers import CAMPAIGNS, pick_new, pick_old
from dhsheet.ui.window import Window
from dhsheet.user.backups import rescue
from dhsheet.user.opening import PATIENCE, open_demo


def new(window: Window) -> None:
    if path := pick_new(window, "New campaign", f"Campaign{SUFFIX}", CAMPAIGNS, replace=False):
        create(path)
        open_path(window, path)


def choose(window: Window) -> None:
    for path in pick_old(window, "Open a campaign", f"{CAMPAIGNS};;All files (*)"):
        open_path(window, path)


def open_path(window: Window, path: Path) -> None:
    try:
        campaign = Campaign(path, PATIENCE)
    except FileTrouble as trouble:
        # The banner may be holding the way out of trouble with the campaign that is open.
        if window.session.trouble:
            raise
        window.command("trouble.cannot_open", str(trouble), path)
    else:
        window.adopt(campaign)


def fresh_demo(window: Window) -> None:
    window.adopt(open_demo(fresh=True))


def fill_recent(window: Window, menu: QMenu) -> None:
    for path in map(Path, window.preferences.recent):
        add(window, menu, f"{path.stem}  ({path.parent})", partial(open_path, window, path))


def copy(window: Window) -> None:
    campaign = window.session.campaign
    if path := pick_new(window, "Save a copy", f"{campaign.path.stem} copy{SUFFIX}", CAMPAIGNS):
        if not rescue(campaign, path):
            window.show_banner(NO_LOG)
        window.session.say(f"A copy is in {path}. You are still in {campaign.path.name}.")


def import_files(window: Window) -> None:
    kinds = "Characters (*.hdc *.toml *.HDC *.TOML);;All files (*)"
    take(window, pick_old(window, "Import characters", kinds, several=True))


def take(window: Window, paths: list[Path]) -> None:
    """Files that were picked, or dropped on the window."""
    from dhsheet.ui.dialogs.review import ReviewDialog

    if len(paths) == 1 and paths[0].suffix.casefold() == SUFFIX:
        open_path(window, paths[0])
    elif paths:
        ReviewDialog(window, paths).open()


def export(window: Window) -> None:
    from dhsheet.ui.dialogs.export import ExportDialog

    ExportDialog(window).open()
