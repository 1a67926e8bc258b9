"""Restoring a backup, always as a new file."""

from contextlib import closing
from pathlib import Path

from dhsheet.campaign.errors import StorageError, storage_errors
from dhsheet.campaign.file import CampaignFile
from dhsheet.campaign.header import SUFFIX
from dhsheet.models.grid import GridRow
from dhsheet.rules.refusal import Refused
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.file_pickers import CAMPAIGNS, pick_file_to_save
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.user.backups import Backup, backups_of, restore


class RestoreDialog(Dialog):
    def __init__(self, window: MainWindow, campaign: Path) -> None:
        super().__init__(window, f"Restore {campaign.stem}", (860, 420), "Restore…")
        self._name, self.backups = campaign.stem, backups_of(campaign)
        columns = {"Made": 140, "Entries": 70, "The last entry": 0}
        empty = (
            "There is no backup of this file yet. One is made whenever it is open and play pauses."
        )
        self.list = Grid("Backups", columns, empty)
        self.list.show_rows(
            [
                GridRow.of(str(place), one.when, *_contents(one))
                for place, one in enumerate(self.backups)
            ]
        )
        about = f"A backup is restored as a new file, and {campaign.name} is left as it is."
        self.arrange(paragraph(about), (self.list, 1))

    def confirm(self) -> bool:
        if not self.list.key():
            raise Refused("There is no backup to restore.")
        name = f"{self._name} restored{SUFFIX}"
        if path := pick_file_to_save(self, "Restore as", name, CAMPAIGNS, replace=False):
            restore(self.backups[int(self.list.key())], path)
            self.main.command("files.open_path", path)
        return path is not None


def _contents(backup: Backup) -> tuple[str, str]:
    try:
        with closing(CampaignFile(backup.path)) as file, storage_errors(backup.path):
            head = file.revision().head
            return f"{head:,}", "".join(line.text for line in file.lines(head, head))
    except StorageError:
        return "", "This backup cannot be read."
