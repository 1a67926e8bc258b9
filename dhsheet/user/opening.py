"""Which campaign the window starts on."""

import os
from pathlib import Path

from msgspec import Struct

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.errors import StorageError, storage_errors
from dhsheet.user.folders import data_folder
from dhsheet.user.preferences import Preferences

# Seconds that the window may wait for another writer before it says so.
PATIENCE = 4


class Opening(Struct, frozen=True):
    """`storage_error` says why this is not the campaign that was `wanted`."""

    campaign: Campaign
    storage_error: str = ""
    wanted: Path | None = None


def open_campaign(path: Path, patience: float = 20) -> Campaign:
    """The way in which every command and window opens a campaign."""
    return Campaign(path, patience)


def open_first(asked: str | None, preferences: Preferences) -> Opening:
    """The one asked for, or else the last one, or else the demo."""
    wanted = asked or next(iter(preferences.recent), None)
    if wanted is None:
        return Opening(open_demo())
    path = Path(wanted)
    try:
        return Opening(open_campaign(path, PATIENCE))
    except StorageError as storage_error:
        if asked and not os.path.isfile(path):  # noqa: PTH113 - never raises
            raise
        return Opening(open_demo(), f"{storage_error} The demo is open instead.", path.absolute())


def open_demo(*, fresh: bool = False) -> Campaign:
    """A demo that cannot be opened is left as it is, and another is made beside it."""
    folder, number = data_folder(), 1
    with storage_errors(folder):
        while (path := folder / f"Demo{f' {number}' * (number > 1)}.dhsheet").exists():
            number += 1
            try:
                if not fresh:
                    return open_campaign(path, PATIENCE)
            except StorageError:
                continue
        from dhsheet.exchange.demo import create_demo

        folder.mkdir(parents=True, exist_ok=True)
    create_demo(path)
    return open_campaign(path, PATIENCE)
