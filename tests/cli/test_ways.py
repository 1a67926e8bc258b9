import pytest

from designer import hdc, mail, pick_axe, power


@pytest.fixture
def told(fresh, tmp_path):
    """What the import of a miner in mail prints."""
    leech = power("DRAIN", "Leech", LEVELS=2)
    data = hdc(levels={"STR": 5}, powers=[leech], equipment=[*pick_axe(), mail("Mail", 6)])
    (tmp_path / "miner.hdc").write_bytes(data)
    fresh("import", tmp_path / "miner.hdc", "--party")
    return fresh("import", tmp_path / "miner.hdc")


def test_the_command_prints_what_is_not_applied(told):
    assert told.endswith("Not applied for Isolde:\n  Leech: Drain 2d6\n")


@pytest.mark.usefixtures("told")
def test_a_way_brings_its_dice_and_its_kind_of_damage(fresh):
    assert "or Spike 1d6+1K · or Butt 4d6N" in fresh("show", "Isolde")
    butt = fresh.json(
        "hit", "Isolde 2", 10, 4, "--by", "Isolde", "--with", "pick axe: butt", "--stun", 14
    )
    assert (butt["dice"], "(Butt)" in butt["text"]) == ("4d6N", True)
    before = fresh.sheet("Isolde 2")["locations"]["11"]["body"]
    fresh("hit", "Isolde 2", 11, 5, "--by", "Isolde")
    assert fresh.sheet("Isolde 2")["locations"]["11"]["body"] == before
    fresh("hit", "Isolde 2", 11, 5, "--by", "Isolde", "--with", "pick axe: spike")
    assert fresh.sheet("Isolde 2")["locations"]["11"]["body"] == before - 2
    assert "Spike, Butt" in fresh.refuses(
        "odds", "Isolde 2", "--by", "Isolde", "--with", "pick axe: x"
    )
