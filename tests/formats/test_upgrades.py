"""The upgrade machinery, tried with steps of the tests' own."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.header import FORMAT
from dhsheet.campaign.tasks import finish
from dhsheet.campaign.upgrades.registry import UPGRADES
from dhsheet.campaign.upgrades.steps import Upgrade

from builders import snapshot

SAVED = Path(__file__).with_name("format-1.dhsheet")


@pytest.fixture
def old_path(tmp_path):
    return shutil.copyfile(SAVED, tmp_path / "old.dhsheet")


def register(monkeypatch, records=(), entries=()):
    real = UPGRADES[1]
    monkeypatch.setitem(UPGRADES, 1, Upgrade((*real.records, *records), (*real.entries, *entries)))


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def stored_text(path):
    records = [data for (data,) in ask(path, "SELECT data FROM records WHERE data NOT NULL")]
    entries = [zlib.decompress(data).decode() for (data,) in ask(path, "SELECT data FROM entries")]
    return "\n".join(records + entries)


def shout(record):
    if "name" in record:
        record["name"] += "!"


def test_every_older_format_has_an_upgrade():
    assert list(UPGRADES) == list(range(1, FORMAT))


def test_steps_reach_every_record_and_entry_once_however_deep(old_path, monkeypatch):
    def mark(key):
        return lambda stored: stored.update({key: stored.get(key, 0) + 1})

    register(monkeypatch, [mark("record_marks")], [mark("entry_marks")])
    with Campaign(old_path) as campaign:
        finish(campaign.upgrade())
    text = stored_text(old_path)
    assert text.count('"record_marks":1') == text.count('"kind":"') > 100
    assert text.count('"entry_marks":1') == text.count('"deed":"')
    assert text.count('"deed":"') > len(ask(old_path, "SELECT number FROM entries"))


def test_a_familiarity_named_kind_is_not_a_record():
    seen = []
    record = json.loads('{"kind": "character", "familiarities": {"kind": 11}}')
    Upgrade(records=(seen.append,)).apply_to_record(record)
    assert seen == [record]


def test_a_file_reads_the_same_before_and_after_another_process_upgrades_it(old_path, monkeypatch):
    def everything(campaign):
        return campaign.id, snapshot(campaign), campaign.file.entries(1, campaign.revision.last)

    register(monkeypatch, [shout])
    with Campaign(old_path) as reader:
        before = everything(reader)
        assert reader.world.named("Ogre!")
        assert old_path.read_bytes() == SAVED.read_bytes()
        with Campaign(old_path) as other:
            finish(other.upgrade())
        assert everything(reader) == before
        finish(reader.upgrade())
    with Campaign(old_path) as reopened:
        assert everything(reopened) == before


def test_an_upgraded_file_has_the_tables_of_a_new_one(old_path, demo_path):
    with Campaign(old_path) as campaign:
        campaign.undo()
    columns = (
        "SELECT one.name, its.name, its.type, its.pk"
        " FROM sqlite_master AS one, pragma_table_info(one.name) AS its ORDER BY one.name, its.cid"
    )
    assert ask(old_path, columns) == ask(demo_path, columns)
    assert ask(old_path, "PRAGMA user_version") == [(FORMAT,)]


def test_a_format_1_program_that_has_the_file_open_cannot_write_to_it(old_path):
    commit = "INSERT INTO revisions VALUES (999, 1, 1, 1)"
    with closing(sqlite3.connect(old_path)) as released:
        released.execute(commit)
        released.rollback()
        with Campaign(old_path) as campaign:
            finish(campaign.upgrade())
        with pytest.raises(sqlite3.OperationalError, match="5 columns"):
            released.execute(commit)
