"""A name is found in the same way by every command."""

import pytest

ARMED = """
[[characters]]
name = "Ulf"
weapons = ["Battle axe", "Broadsword", "Short sword", "Dagger",
  { name = "Dagger of ice", damage = "1d6" }]
[[characters]]
name = "Orc 2"
weapons = ["Mace"]
"""


@pytest.fixture
def armed(fresh, tmp_path):
    (tmp_path / "a.toml").write_text(ARMED, "utf-8")
    fresh("import", tmp_path / "a.toml")
    return fresh


@pytest.mark.parametrize(
    "command",
    [
        "strike Ulf {} 3",
        "block Ulf {} 3 --by orc2",
        "hit orc2 10 3 --by Ulf --with {}",
        "hit Ulf {} 3 --by orc2",
        "hit Ulf {} 3 --by orc2 --maneuver disarm --resisted 1",
        "repair Ulf {}",
    ],
)
def test_an_exact_name_or_else_the_one_weapon_that_fits(armed, command):
    if command.startswith("repair"):
        armed("strike", "Ulf", "Battle axe", 22)
        armed("strike", "Ulf", "Dagger", 12)
    why = armed.refuses(*command.format("sword").split())
    assert why.endswith("The choice is: Broadsword, Short sword.\n")
    assert "battle axe" in armed(*command.format("axe").split()).casefold()
    told = armed(*command.format("dagger").split()).casefold()
    assert ("dagger" in told, "of ice" in told) == (True, False)


def test_an_empty_name_is_no_weapon(armed):
    assert "no weapon named" in armed.refuses("strike", "orc2", " ", 3)


def test_another_campaigns_character(armed, dh):
    assert dh("import", armed.path, "--only", "orc2", "--list").startswith("Orc 2 (party)")
    assert "nothing named" in dh.refuses("import", armed.path, "--only", "orc")
