"""The Windows bundle's offer. Elsewhere, Qt keeps the keys in a file and makes a symbolic link."""

import secrets
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QFile, QSettings

from dhsheet.cli.main import main
from dhsheet.services.start_menu import StartMenuEntry
from dhsheet.ui import app

OFFER = "Add to the Start menu"


@pytest.fixture
def classes(tmp_path):
    """A key of the test's own, in place of the user's file types."""
    if sys.platform != "win32":
        yield str(tmp_path / "classes.conf")
        return
    name = f"dhsheet-test-{secrets.token_hex(4)}"
    yield rf"HKEY_CURRENT_USER\Software\{name}"
    registry(r"HKEY_CURRENT_USER\Software").remove(name)


@pytest.fixture
def run_from(tmp_path, classes, monkeypatch, start, demo_path):
    """Starts the window as the bundle in that folder would."""

    def run_from(folder):
        (program := tmp_path / folder / "dhsheet-window.exe").parent.mkdir(exist_ok=True)
        program.touch()
        entry = StartMenuEntry(program, tmp_path / "Programs", classes)
        monkeypatch.setattr(app, "entry_of_this_program", lambda: entry)
        return start(demo_path)

    return run_from


def registry(key):
    return QSettings(key, QSettings.Format.NativeFormat)


def offered(gm):
    buttons = gm.window.status.findChildren(type(gm.window.status.badge))
    return any(one.isVisible() and one.text() == OFFER for one in buttons)


def test_the_offer_is_taken_and_undone(run_from, classes, tmp_path):
    gm, program = run_from("Jörg 100%"), tmp_path / "Jörg 100%" / "dhsheet-window.exe"
    shortcut = tmp_path / "Programs" / "dhsheet.lnk"
    assert (registry(classes).allKeys(), shortcut.exists()) == ([], False)
    gm.push(OFFER)
    assert Path(QFile.symLinkTarget(str(shortcut))) == program
    file_type = registry(classes).value(".dhsheet/Default")
    command = registry(classes).value(f"{file_type}/shell/open/command/Default")
    assert command == f'"{str(program).replace("%", "%%")}" "%1"'
    assert not offered(gm)
    gm.menu("Help", "Remove dhsheet from the Start menu")
    assert (registry(classes).allKeys(), shortcut.exists()) == ([], False)
    assert program.exists()


def test_it_is_offered_once_and_goes_with_the_first_hit(run_from):
    gm = run_from("one")
    assert offered(gm)
    gm.type("9L\t14\n")
    assert (gm.campaign.head, offered(gm)) == (1, False)
    gm.quit()
    for folder in ("one", "two"):
        gm = run_from(folder)
        assert not offered(gm)
        gm.quit()


def test_it_is_not_offered_during_a_fight(run_from, demo_path):
    assert main(["next", str(demo_path)]) == 0
    gm = run_from("one")
    assert not offered(gm)
    gm.quit()
    assert main(["next", str(demo_path), "--end"]) == 0
    assert offered(run_from("one"))


def test_a_copy_in_a_new_place_offers_to_take_the_entry_over(run_from, tmp_path):
    (gm := run_from("old")).menu("Help", "Add dhsheet to the Start menu")
    gm.quit()
    run_from("new").push(OFFER)
    target = QFile.symLinkTarget(str(tmp_path / "Programs" / "dhsheet.lnk"))
    assert Path(target).parent.name == "new"


def test_undoing_it_leaves_another_programs_claim(run_from, classes):
    (gm := run_from("one")).push(OFFER)
    registry(classes).setValue(".dhsheet/Default", "Other.Program")
    gm.menu("Help", "Remove dhsheet")
    assert registry(classes).value(".dhsheet/Default") == "Other.Program"


def test_a_refusal_is_explained(run_from, classes, tmp_path):
    (tmp_path / "Programs").touch()
    (gm := run_from("one")).push(OFFER)
    assert "Cannot use" in gm.notice
    assert registry(classes).allKeys() == []


def test_only_the_windows_bundle_offers_it(gm):
    assert not offered(gm)
    assert not any("Start menu" in one.text() for one in gm.window.help.menu.actions())
