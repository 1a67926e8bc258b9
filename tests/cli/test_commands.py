import os
import subprocess
import sys

import pytest

from dhsheet.cli import main, parser


def test_tyleets_story(dh):
    dh("hit", "tyleet", "9l", 8, "--after-defenses")
    dh("hit", "TYLEET", "left shoulder", 4, "--after-defenses")
    sheet = dh.sheet("Tyleet")
    assert {"def": 3, "body": -5, "state": "ruined"}.items() <= sheet["locations"]["9L"].items()
    dh("hit", "Tyleet", "9L", 5, "--critical")
    after = dh.sheet("Tyleet")
    assert (after["locations"]["9L"]["state"], after["body"], after["stun"]) == ("removed", 8, -79)
    assert sheet["load_kg"] - after["load_kg"] == pytest.approx(1.16, abs=0.011)
    assert {"def": 0, "state": "bare"}.items() <= after["locations"]["3"].items()


def test_buckys_story(dh):
    words = ["--critical", "--by", "bucky", "--with", "dirk", "--push", 9, "--extra-str", 20]
    assert dh.json("hit", "Grond", 10, 19, *words)["dice"] == "3d6+1K"
    dirk = {"base": "1d6K", "damage": "1d6+1K", "def": 6, "body": -1, "state": "bad shape"}
    assert dirk.items() <= dh.sheet("Bucky")["weapons"][0].items()


def test_the_default_weapon_is_the_last_used_or_the_first_at_hand(dh):
    assert dh.json("hit", "Grond", 10, 1, "--by", "Bucky")["dice"] == "1d6+1K"
    assert dh.json("hit", "Grond", 10, 1, "--by", "Bucky", "--unarmed")["dice"] is None
    assert dh.json("hit", "Grond", 10, 1, "--by", "Ogre")["dice"].endswith("K")
    dh("hit", "Grond", 10, 1, "--by", "Ogre", "--with", "Great club")
    assert dh.json("hit", "Grond", 10, 1, "--by", "Ogre")["dice"].endswith("N")


def test_a_club_does_normal_damage(dh):
    dh("hit", "Tyleet", 10, 9, "--by", "Ogre", "--with", "great club", "--stun", 30)
    sheet = dh.sheet("Tyleet")
    assert (sheet["locations"]["10"]["body"], sheet["stun"]) == (2, 6)


def test_blast_strike_undo_redo_and_log(dh):
    start = dh.json("show")
    dh("blast", 14, "Orc 1", "--energy", "Orc 3", "orc 1", "--stun", 20)
    dh("strike", "Bucky", "Dirk", 18)
    end = dh.json("show")
    assert dh.sheet("Orc 1")["body"] == -1
    assert dh.sheet("Bucky")["weapons"][0]["state"] == "useless"
    assert [entry["number"] for entry in dh.json("log")["entries"]] == [1, 2]
    assert "2. Bucky's Dirk is struck, for 18: Dirk 6 → −6, useless" in dh("log")
    dh("undo"), dh("undo")
    assert (dh.json("show"), dh.json("log")) == (start, {"entries": []})
    dh("redo"), dh("redo")
    assert dh.json("show") == end


def test_show_as_text(dh):
    assert "  8 right arm        DEF 1    −4/4  ruined" in dh("show", "Tyleet")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["hit", "Tyleet", "9L", ""], "Type the BODY"),
        (["hit", "Tyleet", "9L", "-3"], "negative"),
        (["hit", "Tyleet", "9L", "ten"], "whole number"),
        (["hit", "Tyleet", "9L", "10000"], "9,999"),
        (["hit", "Tyleet", "9L"], "BODY"),
        (["hit", "Tylet", "9L", 3], "Did you mean “Tyleet”"),
        (["hit", "Tyleet", "9", 3], "9L or 9R"),
        (["hit", "Tyleet", "20", 3], "no location"),
        (["hit", "Tyleet", "10", 3, "--push", 9], "--by"),
        (["hit", "Tyleet", "10", 3, "--by", "Bucky", "--push", 2], "less than 3"),
        (["hit", "Tyleet", "10", 3, "--by", "Ogre", "--unarmed", "--push", 9], "Name the weapon"),
        (
            ["hit", "Tyleet", "10", 3, "--by", "Ogre", "--with", "Great club", "--push", 9],
            "killing",
        ),
        (["blast", 9, "Tyleet", "Nobody"], "Nobody"),
        (["strike", "Bucky", "Axe", 9], "Dirk, Sling"),
        (["undo"], "nothing to undo"),
        (["export", "-o", "x" * 300], "Cannot use"),
        (["new"], "exists already"),
        (["import", "missing.toml"], "missing.toml"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(dh, words, why):
    assert why in dh.refuses(*words)


def test_export_never_overwrites_a_campaign(dh, tmp_path):
    disguised = tmp_path / "copy.toml"
    disguised.write_bytes(dh.path.read_bytes())
    for path in (dh.path, disguised):
        assert "is a campaign" in dh.refuses("export", "-o", path)


def test_gm_notes_leave_only_when_asked_for(dh, tmp_path):
    out = tmp_path / "out.toml"
    assert "left out" in dh("export", "-o", out)
    assert "cursed" not in out.read_text("utf-8")
    assert "left out" not in dh("export", "-o", out, "--gm")
    assert "cursed" in out.read_text("utf-8")


def test_export_and_import_keep_the_sheets(dh, fresh, tmp_path):
    dh("blast", 14, "Tyleet", "Aldous")
    dh("export", "-o", tmp_path / "all.toml", "--gm")
    fresh("import", tmp_path / "all.toml")
    assert fresh.json("show") == dh.json("show")


def test_commands_do_not_import_qt(demo_path, tmp_path):
    out = str(tmp_path / "out.toml")
    commands = [
        ["hit", "Grond", "10", "3"],
        ["export", "-o", out],
        ["import", out],
        ["show"],
        ["log"],
    ]
    script = (
        "import sys; from dhsheet.cli.main import main\n"
        f"for c, *w in {commands}: assert main([c, {str(demo_path)!r}, *w]) == 0\n"
        "assert 'PySide6' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands_that_work():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "dhsheet"], env=bare, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr
    assert "show, hit" in done.stderr


def test_the_quick_list_of_commands_is_the_parsers():
    assert set(main.COMMANDS) == set(parser.COMMANDS)


def test_void(dh):
    for body in (16, 8, 8, 8):
        dh("hit", "Tyleet", "9L", body)
    assert "Tyleet gets 15 BODY" in dh("void", 1)
    assert dh.sheet("Tyleet")["locations"]["9L"]["body"] == -1
    assert dh.json("log")["entries"][0]["text"].endswith("(void)")
    assert "void already" in dh.refuses("void", 1)
    assert "itself a correction" in dh.refuses("void", 5)
    assert "no entry 9" in dh.refuses("void", 9)


def test_a_repair_does_what_is_needed_after_an_earlier_hit_is_voided(dh):
    dh("hit", "tyleet", 12, 9)
    dh("hit", "tyleet", 12, 40)
    assert "salvaged" in dh("repair", "tyleet", 12)
    dh("void", 2)
    mended = dh.json("log")["entries"][2]
    assert (mended["status"], "repaired" in mended["text"]) == ("applied", True)
    assert dh.sheet("Tyleet")["locations"]["12"]["state"] == "intact"


def test_repair(dh):
    def at(location):
        found = dh.sheet("Tyleet")["locations"][location]
        return found["body"], found["state"]

    dh("repair", "tyleet", 10, "--no-materials", "--body", 1)
    assert at("10") == (3, "worn")
    dh("repair", "tyleet", 10, "--no-materials")
    assert at("10") == (6, "worn")
    assert "needs salvage" in dh.refuses("repair", "tyleet", 8, "--no-materials")
    for location, word in (("10", "repaired"), ("8", "salvaged"), ("6R", "replaced")):
        assert word in dh("repair", "tyleet", location)
        assert at(location)[1] == "intact"
    assert "repaired" in dh("repair", "tyleet", "broadsword")
    assert dh.sheet("Tyleet")["coins"] == 240
    assert "not damaged" in dh.refuses("repair", "tyleet", 10)
    assert "no armor" in dh.refuses("repair", "tyleet", 3)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no permission bits")
def test_an_export_goes_through_a_link_and_keeps_a_private_file_private(dh, tmp_path):
    secret, link = tmp_path / "foes.toml", tmp_path / "link.toml"
    secret.touch(0o600)
    link.symlink_to(secret)
    dh("export", "-o", link, "--gm")
    assert link.is_symlink()
    assert "Ogre" in secret.read_text("utf-8")
    assert secret.stat().st_mode & 0o777 == 0o600


def test_a_name_is_spelt_as_in_the_window_but_never_guessed_from_a_part(dh):
    assert dh.sheet("orc2")["name"] == "Orc 2"
    assert "no character named" in dh.refuses("hit", "Tyl", "10", 9)
