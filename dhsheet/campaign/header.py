"""Telling a campaign file by its first bytes."""

from pathlib import Path

from dhsheet.campaign.errors import FileDamaged, StorageError, storage_errors

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"DHsh")
SUFFIX = ".dhsheet"


def is_campaign(path: Path) -> bool:
    """By its name or by what is in it, so that no output overwrites one."""
    if path.suffix.casefold() == SUFFIX:
        return True
    if not path.is_file():
        return False
    with storage_errors(path), path.open("rb") as file:
        return int.from_bytes(file.read(72)[68:]) == APPLICATION_ID


def check_header(path: Path) -> None:
    """Read by hand, because SQLite would set up an empty file and recover a foreign one."""
    if not path.exists():
        raise StorageError(f"There is no campaign at {path}. Check the name, or make a new one.")
    if not path.is_file():
        raise StorageError(f"{path} is not a file. Choose a file that ends in {SUFFIX}.")
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise FileDamaged(path, "empty")
    if not b"SQLite format 3\0".startswith(header[:16]):
        raise FileDamaged(path, "damaged, or is not a campaign")
    if len(header) < 100:
        raise FileDamaged(path, "cut short")
    if int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise StorageError(f"{path.name} is another program's database. Open a {SUFFIX} file.")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise StorageError(
            f"{path.name} was saved by a newer dhsheet (format {version}; this one reads up to "
            f"{FORMAT}). Update dhsheet to open it."
        )
    # SQLite notices missing pages, but pads a last page that is only cut. With a journal beside
    # it, the file is in the middle of a commit, which SQLite will finish or take back.
    page = max(512, int.from_bytes(header[16:18]))
    if path.stat().st_size % page and not Path(f"{path}-journal").exists():
        raise FileDamaged(path, "cut short")
