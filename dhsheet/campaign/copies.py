"""Copies of a campaign: made on request, made as backups, and rebuilt when the file is lost."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from dhsheet.campaign.atomic_write import atomic_file
from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.errors import DiskFull, FileDamaged, StorageError, storage_errors
from dhsheet.campaign.file import SCHEMA, CampaignFile, Delta, Revision, write_delta
from dhsheet.campaign.records import BULKY, Record
from dhsheet.rules.refusal import Refused

# Pages copied under one lock. A commit waits for at most this many.
STEP = 64


def copy_checked(
    source: CampaignFile, draft: Path, pause: Callable[[], None] = lambda: None
) -> Revision:
    """Copies, then reads the whole copy back. `pause` is called often, and may raise to stop it."""
    with storage_errors(source.path):
        with closing(sqlite3.connect(draft)) as db:
            source.db.execute("PRAGMA shrink_memory")
            source.db.backup(db, pages=STEP, progress=lambda *_: pause(), sleep=0.01)
            if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise FileDamaged(source.path, f"damaged ({' '.join(verdict.split())})")
        try:
            with closing(CampaignFile(draft)) as copy, storage_errors(draft):
                for (key,) in copy.db.execute("SELECT id FROM records").fetchall():
                    pause()
                    copy.record(key)
                # Each entry carries its own checksum.
                for (data,) in copy.db.execute("SELECT data FROM entries"):
                    pause()
                    zlib.decompress(data)
                return copy.revision()
        except (StorageError, TypeError) as error:
            raise FileDamaged(source.path, "damaged (part of it cannot be read)") from error


def save_copy(campaign: Campaign, path: Path, backups: Iterable[Path] = ()) -> bool:
    """Everything so far, whatever has become of the file. False if the log had to be left out.

    The copy starts from the file or else from a backup, and gets every commit seen since.
    """
    if path.exists() and campaign.path.exists() and path.samefile(campaign.path):
        raise Refused("That is the open campaign's own file. Choose another name.")
    known = {campaign.opened_at, *(delta.revision for delta in campaign.deltas)}
    texts: dict[str, Record | None] | None = None
    with atomic_file(path) as draft:
        # A place that cannot be written to must not pass for a source that cannot be read.
        draft.write_bytes(bytes(4096))
        for source in _sources(campaign, backups):
            draft.unlink()
            try:
                start = copy_checked(source, draft)
            except DiskFull:
                raise DiskFull(path) from None
            except StorageError:
                draft.touch()
                continue
            with closing(CampaignFile(draft)) as copy:
                if start in known or copy.has_been_at(campaign.revision):
                    with copy.transaction(write=True):
                        for delta in campaign.deltas:
                            if delta.revision.number > start.number:
                                copy.write(delta)
                    return True
                texts = texts or _texts(copy, campaign)
        draft.unlink()
        with closing(sqlite3.connect(draft)) as db, db:
            db.executescript(SCHEMA)
            records = {**(texts or {}), **campaign.world.loaded()}
            write_delta(db, Delta(campaign.revision.next(0, 0), records))
    return False


def _sources(campaign: Campaign, backups: Iterable[Path]) -> Iterator[CampaignFile]:
    yield campaign.file
    for backup in backups:
        with suppress(StorageError), closing(CampaignFile(backup)) as file:
            yield file


def _texts(older: CampaignFile, campaign: Campaign) -> dict[str, Record | None]:
    """Notes and portraits, which may never have been read into memory."""
    keys = (kind + one.id for one in campaign.world.characters() for kind in BULKY)
    return {key: record for key in keys if (record := older.record(key))}
