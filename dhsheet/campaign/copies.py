"""Copies of a campaign: made on request, made as backups, and rebuilt when the file is lost."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from dhsheet.campaign.atomic_write import atomic_file, write_synced
from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.errors import DiskFull, FileDamaged, StorageError, storage_errors
from dhsheet.campaign.file import CampaignFile, Delta, Revision, connect, image_of
from dhsheet.campaign.records import BULKY, Record
from dhsheet.campaign.tasks import Task, finish
from dhsheet.rules.refusal import Refused

# Pages copied under one lock. A commit waits for at most this many.
STEP = 64


def copy_checked(
    source: CampaignFile, draft: Path, pause: Callable[[], None] = lambda: None
) -> Task[Revision]:
    """Copies, then reads the whole copy back. `pause` is called often, and may raise to stop it."""
    with storage_errors(source.path), closing(connect(draft, "rwc")) as db:
        source.db.execute("PRAGMA shrink_memory")
        source.db.backup(db, pages=STEP, progress=lambda *_: pause(), sleep=0.01)
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise FileDamaged(source.path, f"damaged ({' '.join(verdict.split())})")
        if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            raise FileDamaged(source.path, "empty")
    try:
        with closing(CampaignFile(draft)) as copy, copy.transaction():
            revision = copy.revision()
            copy.campaign_id()
            for (key,) in copy.db.execute("SELECT id FROM records").fetchall():
                pause()
                copy.record(key)
            # Each entry carries its own checksum.
            for done, (data,) in enumerate(copy.db.execute("SELECT data FROM entries")):
                pause()
                zlib.decompress(data)
                yield done / max(1, revision.last)
            return revision
    except (FileDamaged, TypeError) as error:
        raise FileDamaged(source.path, "damaged (part of it cannot be read)") from error


def save_copy(campaign: Campaign, path: Path, backups: Iterable[Path] = ()) -> bool:
    """Everything so far, whatever has become of the file. False if the log had to be left out.

    The copy starts from the file or else from a backup, and gets every commit seen since.
    """
    if _same_file(path, campaign.path):
        raise Refused("That is the open campaign's own file. Choose another name.")
    seen = campaign.revision
    known = {campaign.opened_at, *(delta.revision for delta in campaign.deltas)}
    texts: dict[str, Record | None] | None = None
    with atomic_file(path) as draft:
        # A place that cannot be written to must not pass for a source that cannot be read.
        draft.write_bytes(bytes(4096))
        for source in _sources(campaign, backups):
            draft.unlink()
            try:
                start = finish(copy_checked(source, draft))
            except DiskFull:
                raise DiskFull(path) from None
            except StorageError:
                draft.touch()
                continue
            with closing(CampaignFile(draft)) as copy:
                if start in known or copy.has_been_at(seen.number, seen.token):
                    with copy.transaction(write=True):
                        finish(copy.upgrade())
                        for delta in campaign.deltas:
                            if delta.revision.number > start.number:
                                copy.write(delta)
                    return True
                texts = texts or _texts(copy, campaign)
        records = {**(texts or {}), **campaign.world.loaded()}
        write_synced(draft, image_of(campaign.id, Delta(seen.next(0, 0), records)))
    return False


def _same_file(one: Path, other: Path) -> bool:
    """False too if either is missing, or on a drive that has failed."""
    try:
        return one.samefile(other)
    except OSError:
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
