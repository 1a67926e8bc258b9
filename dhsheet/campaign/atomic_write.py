"""Writing a file whole or not at all."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dhsheet.campaign.errors import storage_errors

if sys.platform == "darwin":
    import fcntl


def sync_file(descriptor: int) -> None:
    """Waits until what was written is on the disk itself."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There fsync stops at the drive's cache. Not every file system can go further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut, on the systems that let a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """A file that takes this name only once it is whole. A link is written through.

    Whoever could not read the file that it replaces cannot read this one.
    """
    with storage_errors(path):
        real = Path(os.path.realpath(path))
        draft = real.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
        try:
            draft.unlink(missing_ok=True)
            yield draft
            mode = draft.stat().st_mode
            if real.exists() and (gained := mode & ~real.stat().st_mode & 0o077):
                draft.chmod(mode & ~gained)
            draft.replace(real)
            sync_folder(real.parent)
        finally:
            draft.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    with atomic_file(path) as draft:
        draft.touch(mode)
        write_synced(draft, data)


def write_synced(draft: Path, data: bytes) -> None:
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        sync_file(file.fileno())
