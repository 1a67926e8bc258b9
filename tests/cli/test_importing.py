import subprocess
import sys

import pytest

from designer import hdc, isolde, mail, picture, power, tag

MB = 1024 * 1024
BAD = {
    "cart.hdc": (lambda: hdc(names=["STR", "DEX", "BODY", "SIZE"]), "vehicle"),
    "rules.hdc": (lambda: tag("CHARACTER", tag("RULES")).encode(), "campaign rules"),
    "broken.hdc": (lambda: isolde()[:900], "not well-formed"),
    "empty.hdc": (bytes, "empty"),
    "doctype.hdc": (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'.encode("utf-16"), "DOCTYPE"),
    "large.hdc": (lambda: b" " * (32 * MB + 1), "32 MB"),
    "deep.hdc": (lambda: b"<a>" * 5000 + b"</a>" * 5000, "nested"),
    "deeper.hdc": (lambda: b"<a>" * 10 * MB, "tags"),
    "strong.hdc": (lambda: hdc(levels={"STR": 10**30}), "limit"),
    "dice.hdc": (lambda: hdc(equipment=[power("HKA", LEVELS=5000)]), "dice"),
    "poster.hdc": (
        lambda: hdc(extra=tag("IMAGE", picture((9000, 9000), "1"))),
        "too large to decode",
    ),
    "deep.toml": (lambda: b"a = " + b"[" * 100_000, "nested"),
    "dotted.toml": (lambda: b"a" + b".a" * MB + b" = 1", "nested"),
    "digits.toml": (lambda: b"a = " + b"9" * 100_000, "too long"),
    "wide.toml": (lambda: b"a = [" + b"1," * 15 * MB + b"]", "values"),
    "binary.toml": (lambda: bytes(range(256)), "not text"),
    "photo.png": (lambda: b"PNG", ".hdc and .toml"),
}


@pytest.fixture
def source(tmp_path):
    def source(data, name="Isolde.HDC"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return source


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", BAD)
def test_a_refusal_names_file_and_cause_under_a_cap_on_memory_and_time(demo_path, source, name):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * MB, 400 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    (make, why), before = BAD[name], demo_path.read_bytes()
    command = [sys.executable, "-m", "dhsheet", "import", demo_path, source(make(), name)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n"), demo_path.read_bytes()) == (1, 1, before)
    assert why in done.stderr.partition(f"{name}: ")[2]


def test_it_is_a_hidden_foe_unless_told_and_the_guesses_are_printed(fresh, source):
    out = fresh("import", source(isolde()))
    assert "Long sword: its STR minimum is given as the band 9-13. Taken as: 11" in out
    assert "a copy" in fresh("import", source(isolde()), "--party")
    assert [fresh.sheet(name)["side"] for name in ("Isolde", "Isolde 2")] == ["foe", "party"]


def test_an_update_keeps_wounds_damage_and_side_and_is_one_undo(fresh, source):
    fresh("import", source(isolde()), "--party")
    fresh("hit", "Isolde", 10, 9)
    fresh("strike", "Isolde", "Long sword", 9)
    before = fresh.sheet("Isolde")
    fresh("import", source(isolde(strength=8, defense=7)), "--update")
    after = fresh.sheet("Isolde")
    assert (after["characteristics"]["STR"], after["side"], after["stun"]) == (
        18,
        "party",
        before["stun"],
    )
    assert after["locations"]["10"] == {**before["locations"]["10"], "def": 7}
    assert [weapon["body"] for weapon in after["weapons"]] == [5]
    fresh("undo")
    assert fresh.sheet("Isolde") == before


def test_in_a_batch_the_good_files_are_imported_and_the_others_listed(fresh, source):
    code, _, err = fresh.call("import", source(b"<a", "bad.hdc"), source(isolde()), "missing.toml")
    assert (code, err.count("\n"), fresh.sheet("Isolde")["name"]) == (1, 2, "Isolde")


def test_an_update_keeps_what_the_file_does_not_say(dh, source):
    before = dh.sheet("Tyleet")
    text = b'[[characters]]\nname = "tyleet"\nfamiliarities = ["blades"]\ngear = ["Rope"]'
    dh("import", source(text, "t.toml"), "--update")
    after = dh.sheet("Tyleet")
    assert [key for key in before if before[key] != after[key]] == ["load_kg", "gear"]


def test_an_update_pairs_unnamed_pieces_by_where_they_are(fresh, source):
    helm, shirt = (mail("", 6, tag("NOTES", f"Locations {where}")) for where in ("3-5", "9-13"))
    fresh("import", source(hdc(equipment=[shirt])))
    fresh("hit", "Isolde", "9L", 16)
    fresh("import", source(hdc(equipment=[helm, shirt])), "--update")
    locations = fresh.sheet("Isolde")["locations"]
    assert [locations[at]["state"] for at in ("5", "9L")] == ["intact", "ruined"]


def test_an_update_says_what_it_changed_what_it_kept_and_when_there_is_nothing(dh, source):
    file = source(b'[[characters]]\nname = "Tyleet"\ncombat_levels = 4\ncoins = 7777', "t.toml")
    out = dh("import", file, "--update")
    assert all(words in out for words in ("→ 4", "though the file has 7777", "--prefer-file"))
    before = dh.path.read_bytes()
    assert "Nothing has changed" in dh("import", file, "--update")
    assert dh.path.read_bytes() == before
    assert "--update" in dh.refuses("import", file, "--prefer-file")
    assert "→ 7777" in dh("import", file, "--update", "--prefer-file")
    assert dh.sheet("Tyleet")["coins"] == 7777


def test_party_moves_one_who_is_updated(fresh, source):
    fresh("import", source(isolde()))
    assert "Side: foe → party" in fresh("import", source(isolde()), "--update", "--party")
