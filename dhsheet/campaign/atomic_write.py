"""Writing a file whole or not at all."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dhsheet.campaign.errors import storage_errors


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
        finally:
            draft.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    with atomic_file(path) as draft:
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
