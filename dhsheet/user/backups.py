"""Rotating backups in the user's data folder, one folder for each campaign's path."""

import os
import re
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from dhsheet.campaign.atomic_write import atomic_file
from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.copies import copy_checked, save_copy
from dhsheet.campaign.errors import FileReplaced, storage_errors
from dhsheet.campaign.file import CampaignFile, Revision
from dhsheet.campaign.header import SUFFIX
from dhsheet.campaign.tasks import finish
from dhsheet.rules.refusal import Refused
from dhsheet.user.folders import data_folder

# How many of the newest are kept, and for how many days and months the last of each is.
NEWEST, DAYS, MONTHS = 4, 4, 3
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d \d{{6}}) r(\d+) ([0-9a-f]+){re.escape(SUFFIX)}")


class Backup(Struct, frozen=True, order=True):
    """`stamp` is the local time, as "2027-01-31 193000"."""

    stamp: str
    revision: int
    token: str
    path: Path

    @property
    def when(self) -> str:
        return f"{self.stamp[:13]}:{self.stamp[13:15]}"


def folder_for(campaign: Path) -> Path:
    mark = zlib.crc32(os.fsencode(os.path.realpath(campaign)))
    return data_folder() / "backups" / f"{campaign.stem[:60]} {mark:08x}"


def backups_of(campaign: Path) -> list[Backup]:
    """The newest first."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder_for(campaign).glob("*"))
    return sorted((Backup(m[1], int(m[2]), m[3], path) for m, path in named if m), reverse=True)


def back_up(campaign: Path, seen: Revision, pause: Callable[[], None] = lambda: None) -> None:
    """Only a copy that reads back whole, and is of the campaign that was `seen`, is kept."""
    if any(backup.token == f"{seen.token:x}" for backup in backups_of(campaign)):
        return
    with closing(CampaignFile(campaign)) as source, atomic_file(_place(campaign, seen)) as draft:
        if not source.has_been_at(seen.number, seen.token):
            raise FileReplaced(campaign)
        finish(copy_checked(source, draft, pause))
    with storage_errors(folder_for(campaign)):
        _rotate(backups_of(campaign))


def rescue(campaign: Campaign, path: Path | None = None) -> bool:
    """Everything so far, into `path` or else among the backups. False if the log is lost."""
    older = [backup.path for backup in backups_of(campaign.path)]
    return save_copy(campaign, path or _place(campaign.path, campaign.revision), older)


def restore(backup: Backup, path: Path) -> None:
    if path.exists():
        raise Refused(f"{path.name} exists already, and was left alone. Choose a new name.")
    with closing(CampaignFile(backup.path)) as source, atomic_file(path) as draft:
        finish(copy_checked(source, draft))


def _place(campaign: Path, revision: Revision) -> Path:
    with storage_errors(folder := folder_for(campaign)):
        folder.mkdir(0o700, parents=True, exist_ok=True)  # The campaign itself may be private.
    return (
        folder / f"{time.strftime('%Y-%m-%d %H%M%S')} r{revision.number} {revision.token:x}{SUFFIX}"
    )


def _rotate(backups: list[Backup]) -> None:
    # The longest history stays too, in case an old copy or a new campaign has taken the name.
    kept = {*backups[:NEWEST], max(backups, key=lambda backup: backup.revision)}
    for letters, count in ((len("2027-01-31"), DAYS), (len("2027-01"), MONTHS)):
        last_of_each = {backup.stamp[:letters]: backup for backup in reversed(backups)}
        kept.update(list(last_of_each.values())[-count:])
    for backup in set(backups) - kept:
        backup.path.unlink(missing_ok=True)
    # A process that ended during a backup leaves its draft.
    for draft in backups[0].path.parent.glob(".*.part*"):
        if time.time() - draft.stat().st_mtime > 3600:
            draft.unlink(missing_ok=True)
