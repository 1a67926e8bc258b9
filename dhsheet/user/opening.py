"""Which campaign the window starts on."""

import os
from pathlib import Path

from msgspec import Struct

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.trouble import FileTrouble, explained
from dhsheet.user.folders import data_folder
from dhsheet.user.preferences import Preferences

# Seconds that the window may wait for another writer before it says so.
PATIENCE = 4


class Opening(Struct, frozen=True):
    """`trouble` says why this is not the campaign that was `wanted`."""

    campaign: Campaign
    trouble: str = ""
    wanted: Path | None = None


def open_first(asked: str | None, preferences: Preferences) -> Opening:
    """The one asked for, or else the last one, or else the demo."""
    wanted = asked or next(iter(preferences.recent), None)
    if wanted is None:
        return Opening(open_demo())
    path = Path(wanted)
    try:
        return Opening(Campaign(path, PATIENCE))
    except FileTrouble as trouble:
        if asked and not os.path.isfile(path):  # noqa: PTH113 - never raises
            raise
        return Opening(open_demo(), f"{trouble} The demo is open instead.", path.absolute())


def open_demo(*, fresh: bool = False) -> Campaign:
    """A demo that cannot be opened is left as it is, and another is made beside it."""
    folder, number = data_folder(), 1
    with explained(folder):
        while (path := folder / f"Demo{f' {number}' * (number > 1)}.dhsheet").exists():
            number += 1
            try:
                if not fresh:
                    return Campaign(path, PATIENCE)
            except FileTrouble:
                continue
        from dhsheet.exchange.demo import create_demo

        folder.mkdir(parents=True, exist_ok=True)
    create_demo(path)
    return Campaign(path, PATIENCE)
