import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.records import Template
from dhsheet.campaign.state import World

FORMAT_1 = Path(__file__).parents[1] / "formats" / "format-1.dhsheet"


def acted(dh):
    names = set()
    for _ in range(12):
        dh("next")
        names.add(dh.json("show")["turn"]["acting"])
    dh("next", "--end")
    return names


def test_foes_wait_in_their_encounter_but_can_be_named(fresh):
    fresh("add", "orc x 2, goblin", "--encounter", "The ford")
    fresh("add", "ogre")
    assert "(party)" in fresh("add", "warhorse", "--party")
    assert fresh("encounter") == "The ford, 3 foes, not in play\n"
    assert (fresh.sheet("Orc 1")["encounter"], fresh.sheet("Orc 1")["in_play"]) == (
        "The ford",
        False,
    )
    assert (fresh.sheet("Ogre")["encounter"], fresh.sheet("Ogre")["in_play"]) == (None, True)
    fresh("hit", "Ogre", "11", 1, "--by", "Orc 1")
    assert acted(fresh) == {"Ogre", "Warhorse"}
    fresh("encounter", "the ford")
    assert acted(fresh) == {"Ogre", "Warhorse", "Orc 1", "Orc 2", "Goblin"}
    fresh("add", "skeleton", "--encounter", "The crypt")
    fresh("encounter", "The crypt", "--reinforce")
    assert fresh("encounter").count(", in play") == 2
    fresh("encounter", "The ford", "--out")
    assert acted(fresh) == {"Ogre", "Warhorse", "Skeleton"}


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("add", "orc, gobiln"), "no foe called “gobiln”"),
        (("add", "o"), "Type more"),
        (("add", " , "), "Say who"),
        (("add", "orc x 0"), "less than 1"),
        (("add", "orc", "--encounter", " "), "needs a name"),
        (("add", "orc", "--encounter", "A", "--party"), "not allowed"),
        (("encounter", "Nowhere"), "no encounter named"),
        (("encounter", ""), "needs a name"),
        (("encounter", "--out"), "Name the encounter"),
        (("split",), "purse is empty"),
        (("award", "0"), "less than 1"),
        (("import", "x.toml", "--list"), "another campaign"),
        (("import", "missing.dhsheet"), "no campaign at"),
    ],
)
def test_mistakes_change_nothing(dh, words, why):
    assert why in dh.refuses(*words)


def test_experience_for_the_party_or_those_named(dh):
    dh("award", 3)
    assert "3 → 5" in dh("award", 2, "bucky")


def test_a_format_1_campaign_is_imported_whole_and_left_alone(fresh, tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    source = Path(shutil.copy(FORMAT_1, folder / "old.dhsheet"))
    assert "(template)" in fresh("import", source, "--list")
    assert fresh.json("show")["characters"] == []
    fresh("import", source)
    assert (source.read_bytes(), list(folder.iterdir())) == (FORMAT_1.read_bytes(), [source])
    with Campaign(source) as old, Campaign(fresh.path) as new:
        assert len(new.world.characters()) == len(old.world.characters())
        for one in old.world.characters():
            was, now = old.world.dossier(one.id), new.world.dossier(new.world.named(one.name).id)
            assert replace(now.character, id=one.id, revealed=one.revealed) == one
            assert [replace(item, id="", owner="") for item in now.items] == [
                replace(item, id="", owner="") for item in was.items
            ]
            assert (replace(now.notes, id=was.notes.id), now.portrait) == (was.notes, was.portrait)
        own_plans = {one.plan for one in new.world.characters()} - set(World().plan_names())
        assert own_plans
        assert all(new.world.plan_files(name) == old.world.plan_files(name) for name in own_plans)
        assert new.world.every("template:", Template) == old.world.every("template:", Template)
    assert "is here already" in fresh("import", source)


def test_an_imported_encounter_is_apart_and_out_of_play(dh, fresh):
    for shell in (dh, fresh):
        shell("add", "goblin x 2", "--encounter", "The ford")
        shell("encounter", "The ford")
    fresh("import", dh.path, "--only", "the ford", "--only", "Bucky")
    assert fresh("encounter") == "The ford, 2 foes, in play\nThe ford 2, 2 foes, not in play\n"
    assert len(fresh.json("show")["characters"]) == 5
    assert "nothing named" in fresh.refuses("import", dh.path, "--only", "Nobody")
    assert "is this campaign" in fresh.refuses("import", fresh.path)
