"""Copies of a campaign that is open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.trouble import explained
from dhsheet.rules.refusal import Refused


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """A database that takes this name only once it is whole."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    with explained(path):
        try:
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as db:
                yield db
                db.commit()
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def save_copy(campaign: Campaign, path: Path) -> None:
    if path.exists() and campaign.path.exists() and path.samefile(campaign.path):
        raise Refused("That is the open campaign, which is always saved. Choose another name.")
    with new_database(path) as db:
        campaign.file.db.backup(db)
