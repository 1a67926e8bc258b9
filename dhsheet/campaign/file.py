"""The campaign's SQLite file. docs/file-format.md describes it."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct, json

from dhsheet.campaign.entries import Entry, Line, Status
from dhsheet.campaign.errors import FileDamaged, FileReplaced, storage_errors
from dhsheet.campaign.header import APPLICATION_ID, FORMAT, check_header
from dhsheet.campaign.records import BULKY, RECORDS, Record
from dhsheet.rules.refusal import Refused

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE revisions (number INTEGER PRIMARY KEY, token INTEGER, head INTEGER, last INTEGER);
CREATE TABLE records (id TEXT PRIMARY KEY, revision INTEGER, bulky INTEGER, data TEXT);
CREATE TABLE log (
    number INTEGER PRIMARY KEY, revision INTEGER, time INTEGER, deed TEXT, result TEXT,
    status TEXT, subjects TEXT
);
CREATE TABLE entries (number INTEGER PRIMARY KEY, data BLOB);
"""
_LINE = "SELECT number, time, deed, result, status FROM log"
_record: json.Decoder[Record] = json.Decoder(Record)


class Revision(Struct, frozen=True):
    """One commit. Entries up to `head` are in force; those from there to `last` can be redone.

    The random `token` tells this history from another copy's that has the same numbers.
    """

    number: int
    token: int
    head: int
    last: int

    def next(self, head: int, last: int) -> "Revision":
        return Revision(self.number + 1, int.from_bytes(os.urandom(7)), head, last)


class Delta(Struct, frozen=True):
    """What takes a file to a revision. A record of None is deleted."""

    revision: Revision
    records: dict[str, Record | None]
    entries: Sequence[Entry] = ()


class CampaignFile:
    def __init__(self, path: Path, patience: float = 20) -> None:
        """`patience` is how many seconds to wait for another writer."""
        self.path = Path(os.path.realpath(path))
        with storage_errors(self.path):
            check_header(self.path)
            self._identity = _identity(self.path)
            address = f"{self.path.as_uri()}?mode=rw"
            self.db = sqlite3.connect(address, uri=True, timeout=patience, isolation_level=None)
            try:
                self.db.execute("PRAGMA synchronous = EXTRA")
            except sqlite3.Error:
                self.db.close()
                raise

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        with storage_errors(self.path):
            # A file copied over this one can bear the same change counter, and SQLite would
            # then trust the pages that it has cached.
            self.db.execute("PRAGMA shrink_memory")
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def check_in_place(self) -> None:
        try:
            if _identity(self.path) != self._identity:
                raise FileReplaced(self.path)
        except OSError as error:
            raise FileReplaced(self.path) from error

    def revision(self) -> Revision:
        row = self.db.execute("SELECT * FROM revisions ORDER BY number DESC LIMIT 1").fetchone()
        if row is None:
            raise FileDamaged(self.path, "damaged (it has no revisions)")
        return Revision(*row)

    def has_been_at(self, revision: Revision) -> bool:
        query = "SELECT 1 FROM revisions WHERE number = ? AND token = ?"
        return bool(self.db.execute(query, (revision.number, revision.token)).fetchone())

    def records(self) -> list[Record]:
        rows = self.db.execute("SELECT data FROM records WHERE NOT bulky AND data NOT NULL")
        return [_record.decode(data) for (data,) in rows]

    def record(self, key: str) -> Record | None:
        with storage_errors(self.path):
            row = self.db.execute("SELECT data FROM records WHERE id = ?", (key,)).fetchone()
            return _record.decode(row[0]) if row and row[0] else None

    def since(self, revision: Revision) -> Delta:
        rows = self.db.execute(
            "SELECT id, data FROM records WHERE revision > ?", (revision.number,)
        )
        records = {key: _record.decode(data) if data else None for key, data in rows}
        query = "SELECT data FROM log JOIN entries USING (number) WHERE revision > ?"
        entries = [_unpack(data) for (data,) in self.db.execute(query, (revision.number,))]
        return Delta(self.revision(), records, entries)

    def entry(self, number: int) -> Entry:
        for entry in self.entries(number, number):
            return entry
        raise FileDamaged(self.path, f"damaged (entry {number} is missing)")

    def entries(self, first: int, last: int) -> list[Entry]:
        query = "SELECT data FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"
        with storage_errors(self.path):
            return [_unpack(data) for (data,) in self.db.execute(query, (first, last))]

    def lines(self, first: int, last: int) -> list[Line]:
        with storage_errors(self.path):
            query = f"{_LINE} WHERE number BETWEEN ? AND ? ORDER BY number"
            rows = self.db.execute(query, (first, last))
            return [
                Line(n, at, summary, result, Status(word)) for n, at, summary, result, word in rows
            ]

    def search(self, first: int, last: int, subjects: Iterable[str], text: str) -> list[int]:
        """The numbers of the entries that have all the subjects and all the words."""
        terms = [f" {subject} " for subject in subjects]
        tests = ["instr(subjects, ?)"] * len(terms)
        for word in text.casefold().split()[:50]:
            # SQLite folds ASCII alone, and far faster than a call into Python.
            fold = "lower" if word.isascii() else "casefold"
            tests.append(f"instr({fold}(deed || ' ' || result || ' ' || status), ?)")
            terms.append(word)
        query = " AND ".join(["SELECT number FROM log WHERE number BETWEEN ? AND ?", *tests])
        with storage_errors(self.path):
            self.db.create_function("casefold", 1, str.casefold, deterministic=True)
            return [number for (number,) in self.db.execute(query, (first, last, *terms))]

    def write(self, delta: Delta) -> None:
        write_delta(self.db, delta)


def write_delta(db: sqlite3.Connection, delta: Delta) -> None:
    at = delta.revision
    db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?)", (at.number, at.token, at.head, at.last))
    db.executemany(
        "INSERT INTO records VALUES (?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, data = excluded.data",
        (
            (key, at.number, key.startswith(BULKY), record and _encode(record))
            for key, record in delta.records.items()
        ),
    )
    db.execute("DELETE FROM log WHERE number > ?", (at.last,))
    db.execute("DELETE FROM entries WHERE number > ?", (at.last,))
    for entry in delta.entries:
        subjects = f" {' '.join(sorted(entry.subjects()))} "
        line = (entry.time, entry.summary, entry.result, entry.status.value, subjects)
        db.execute(
            "REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", (entry.number, at.number, *line)
        )
        db.execute("REPLACE INTO entries VALUES (?, ?)", (entry.number, _pack(entry)))


def create(path: Path, records: Iterable[Record] = ()) -> None:
    """A new campaign that starts with these records. It never overwrites."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA)
        first = Revision(0, 0, 0, 0).next(0, 0)
        write_delta(db, Delta(first, {record.id: record for record in records}))
        db.commit()
        image = db.serialize()
    with storage_errors(path):
        try:
            new = path.open("xb", buffering=0)
        except FileExistsError:
            raise Refused(f"{path} exists already, and was left alone.") from None
        try:
            with new:
                if new.write(image) != len(image):
                    raise OSError("the disk is full")
                os.fsync(new.fileno())
        except OSError:
            path.unlink()
            raise


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _encode(record: Record) -> str:
    """What could not be read back is never written."""
    if type(record) not in RECORDS:
        raise TypeError(f"{type(record).__name__} is not in the registry of records")
    return json.encode(record).decode()


def _pack(entry: Entry) -> bytes:
    return zlib.compress(json.encode(entry))


def _unpack(data: bytes) -> Entry:
    return json.decode(zlib.decompress(data), type=Entry)
