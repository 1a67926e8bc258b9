"""recharge and rules."""

import pytest

ARCHER = """
[[characters]]
name = "Wren"
weapons = [{ name = "Elf bow", damage = "1d6", group = "bows", charges = 2 }, "Dagger"]
attacks = [{ name = "Bolt", damage = "1d6", charges = 1 }]
"""
SHOT = "hit", "Tyleet", "10", 1, "--by", "Wren", "--with", "bow"
BLAST = "blast", 1, "Tyleet", "--by", "Wren", "--with", "bolt"


@pytest.fixture
def archer(dh, tmp_path):
    (tmp_path / "a.toml").write_text(ARCHER, "utf-8")
    dh("import", tmp_path / "a.toml")
    return dh


def charges(dh):
    sheet = dh.sheet("Wren")
    return sheet["weapons"][0]["charges"], sheet["attacks"][0]["charges"]


def test_what_has_run_out_is_recharged(archer):
    for words in (SHOT, SHOT, BLAST):
        archer(*words)
    for words in (SHOT, BLAST):
        assert "dhsheet recharge" in archer.refuses(*words)
    archer("recharge", "Wren", "bow", "elf bow", "--count", 1)
    assert charges(archer) == (1, 0)
    archer("recharge", "Wren")
    assert charges(archer) == (2, 1)
    # A script may recharge before every fight, whatever is left.
    archer("recharge", "Wren")


def test_what_has_no_charges_is_not(archer):
    assert "does not have charges" in archer.refuses("recharge", "Wren", "dagger")
    assert "nothing with charges" in archer.refuses("recharge", "Tyleet")


def test_house_rules_are_listed_set_and_undone(dh):
    def turned_on():
        return [line.split()[0] for line in dh("rules").splitlines() if line.split()[1] == "on"]

    assert turned_on() == []
    dh("rules", "no-end", "on")
    dh("rules", "NO_DOUBLE_STUN", "On")
    assert "already" in dh("rules", "no-end", "on")
    assert turned_on() == ["no-double-stun", "no-end"]
    assert dh("rules", "no-end").split()[:2] == ["no-end", "on"]
    dh("undo")
    assert turned_on() == ["no-end"]
    dh("rules", "no-end", "off")
    assert turned_on() == []
    assert "no-end" in dh.refuses("rules", "format-1", "on")
    assert "invalid choice" in dh.refuses("rules", "no-end", "maybe")
