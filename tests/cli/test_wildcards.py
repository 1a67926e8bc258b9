"""A Windows shell hands *.hdc to the program as it was typed."""

from designer import hdc, isolde


def names(shell):
    return sorted(one["name"] for one in shell.json("show")["characters"])


def test_a_pattern_imports_every_file_that_matches(fresh, tmp_path):
    (folder := tmp_path / "Party [5th]").mkdir()
    (folder / "one.hdc").write_bytes(isolde())
    (folder / "two.hdc").write_bytes(hdc(name="Bran"))
    (folder / "notes.txt").write_text("Not a character")
    fresh("import", folder / "*.hdc")
    assert names(fresh) == ["Bran", "Isolde"]


def test_a_pattern_that_matches_nothing_is_named(fresh, tmp_path):
    assert "*.hdc" in fresh.refuses("import", tmp_path / "*.hdc")
