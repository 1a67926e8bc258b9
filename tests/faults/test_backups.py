import pytest

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.errors import FileDamaged
from dhsheet.services import backup_scheduler
from dhsheet.user import backups
from dhsheet.user.backups import back_up, backups_of, folder_for

from builders import hit, spot


def test_backups_are_made_in_pauses_and_offered_when_the_file_is_damaged(
    start, demo_path, monkeypatch, qtbot, pick_file, tmp_path
):
    monkeypatch.setattr(backup_scheduler, "PAUSE", 0.02)
    monkeypatch.setattr(backup_scheduler, "INTERVAL", 0)
    gm = start(demo_path)
    qtbot.waitUntil(lambda: len(backups_of(demo_path)) == 1)
    gm.type("9L\t14\n")
    qtbot.waitUntil(lambda: len(backups_of(demo_path)) == 2)
    gm.quit()

    demo_path.write_bytes(demo_path.read_bytes()[:5000])
    gm = start()
    gm.push("Restore a backup…")
    assert gm.cell(gm.dialog.list, "0", 2).text.startswith("Hit on Tyleet")
    pick_file(demo_path)
    gm.push("Restore…")
    assert "left alone" in gm.message
    pick_file(tmp_path / "restored.dhsheet")
    gm.push("Restore…")
    assert (spot(gm.campaign, "Tyleet", "9L")[0], gm.window.banner) == (-3, None)


def test_a_backup_that_gives_way_leaves_nothing_behind(demo):
    def pause():
        raise InterruptedError

    with pytest.raises(Exception, match="Cannot use"):
        back_up(demo.path, demo.revision, pause)
    assert list(folder_for(demo.path).iterdir()) == []


@pytest.mark.parametrize("table", ["entries", "records"])
def test_a_bad_state_never_pushes_out_a_good_backup(demo, table):
    back_up(demo.path, demo.revision)
    good = backups_of(demo.path)
    demo.do(hit(demo, "Tyleet", "9L", 14))
    demo.file.db.execute(f"UPDATE {table} SET data = substr(data, 1, 30)")
    with pytest.raises(FileDamaged, match="demo"):
        back_up(demo.path, demo.revision)
    assert backups_of(demo.path) == good


def test_rotation_keeps_the_newest_and_the_last_of_recent_days_and_months(demo, monkeypatch):
    days = [f"2027-{month:02}-{day:02}" for month in (1, 2, 3, 4) for day in (1, 8, 15)]
    for stamp in (f"{day} {hour}0000" for day in days for hour in (19, 20, 21)):
        demo.do(hit(demo, "Ogre", "10", 1))
        monkeypatch.setattr(backups.time, "strftime", lambda _, stamp=stamp: stamp)
        back_up(demo.path, demo.revision)
    kept = backups_of(demo.path)
    assert [backup.when[5:13] for backup in kept] == [
        *("04-15 21", "04-15 20", "04-15 19", "04-08 21"),
        *("04-01 21", "03-15 21", "02-15 21"),
    ]
    with Campaign(kept[0].path) as newest:
        assert newest.head == demo.head
