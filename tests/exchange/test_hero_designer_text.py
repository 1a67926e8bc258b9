"""The sheet's text, and the list of what is not applied."""

import pytest

from dhsheet.rules.skills import Skill, read_skills

from designer import FIFTH, Imported, adder, mail, maneuver, mod, power, skill, tag


def test_every_skill_with_a_roll_can_be_rolled():
    skills = [
        tag("LIST", ALIAS="Everyman skills"),
        skill("PROFESSIONAL_SKILL", ALIAS="PS", INPUT="Drover", FAMILIARITY="Yes", EVERYMAN="Yes"),
        skill("CLIMBING", CHARACTERISTIC="DEX", FAMILIARITY="Yes", EVERYMAN="Yes"),
        skill("KNOWLEDGE_SKILL", ALIAS="KS", NAME="Roots, barks", LEVELS=2),
        skill("LANGUAGES", ALIAS="Language", INPUT="Elvish", OPTION_ALIAS="fluent"),
        skill(
            "SURVIVAL", adder("A", ALIAS="Hills"), adder("B", ALIAS="Fens"), CHARACTERISTIC="INT"
        ),
        skill("CUSTOMSKILL", ALIAS="Dowsing", ROLL=14),
    ]
    found = Imported(levels={"INT": 5}, skills=skills)
    assert found.notes.skills == (
        "PS: Drover 11−; Climbing 8−; KS: Roots / barks 13−; Language: Elvish (fluent); "
        "Survival 12− (Hills, Fens); Dowsing 14−"
    )
    rolls = {
        "PS: Drover": 11,
        "Climbing": 8,
        "KS: Roots / barks": 13,
        "Survival": 12,
        "Dowsing": 14,
    }
    assert read_skills(found.notes.skills) == [Skill(*one) for one in rolls.items()]
    assert found.omitted == []


@pytest.mark.parametrize(
    ("ability", "text"),
    [
        (power("HEALING", "Balm", LEVELS=3, INPUT="BODY"), "Balm: Healing 3d6 (BODY)"),
        (power("DRAIN", "", adder("PLUSONEHALFDIE", ALIAS="+1/2 d6"), LEVELS=1), "Drain 1½d6"),
        (power("RKA", "", adder("PLUSONEPIP", ALIAS="+1 pip"), LEVELS=2), "Rka 2d6+1K"),
        (power("LUCK", ALIAS="Luck 2d6", LEVELS=2), "Luck 2d6"),
        (
            power("COMPOUNDPOWER", "Flare", power("FLASH", LEVELS=2), power("DRAIN", LEVELS=1)),
            "Flare: Flash 2d6 plus Drain 1d6",
        ),
        (power("FLIGHT", LEVELS=10), "Flight 10m"),
        (power("TELEKINESIS", LEVELS=15), "Telekinesis (15 STR)"),
        (power("DENSITYINCREASE", ALIAS="Heavy", LEVELS=1), "Heavy (+5 STR, +1 PD, +1 ED)"),
        (
            power(
                "IMAGES",
                "",
                mod("FOCUS", ALIAS="Focus", OPTION_ALIAS="OAF"),
                mod("CHARGES", ALIAS="Charges", OPTION_ALIAS="4"),
                mod("AOE", ALIAS="Area Of Effect", OPTION_ALIAS="Radius", LEVELS=4),
                mod("LIMITEDPOWER", ALIAS="Limited", OPTION_ALIAS="(Only at night"),
            ),
            "Images; OAF, 4 Charges, Area Of Effect (4m Radius), Limited (Only at night)",
        ),
    ],
)
def test_powers(ability, text):
    assert Imported(powers=[ability]).notes.spells == text


@pytest.mark.parametrize(
    ("effect", "options", "text"),
    [
        ("[NORMALDC] Strike", {}, "6d6 Strike"),
        (
            "x",
            {"USEWEAPON": "Yes", "WEAPONEFFECT": "Weapon [WEAPONDC] Strike"},
            "Weapon +3 DC Strike",
        ),
        ("[STRDC] vs. Grabs", {}, "30 STR vs. Grabs"),
        ("[NNDDC]", {}, "1½d6 NND"),
        ("[NEWDC]", {}, "+3 DC"),
    ],
)
def test_a_maneuvers_tokens_are_spelt_out(effect, options, text):
    found = Imported(
        levels={"STR": 5}, martialarts=[maneuver("Move", effect, "--", "-1", 3, **options)]
    )
    assert f"Move: +0 OCV, −1 DCV, {text}" in found.notes.notes.splitlines()


def test_whatever_is_not_known_to_be_harmless_is_listed():
    found = Imported(
        names=FIFTH,
        skills=[skill("TWO_WEAPON_FIGHTING_HTH", ALIAS="Two weapons")],
        powers=[power("NEWFANGLED", "Hex", mod("GESTURES"), LEVELS=2)],
        disadvantages=[tag("DISAD", XMLID="VULNERABILITY", ALIAS="Vulnerability", INPUT="Fire")],
        equipment=[
            power("HKA", "Flail", mod("FOCUS"), mod("ODD", ALIAS="Odd"), adder("RARE"), LEVELS=1),
            power("RKA", "Bomb", mod("AOE", adder("EXPLOSION", ALIAS="Explosion")), LEVELS=1),
            mail("Mail", 5, mod("HARDENED", ALIAS="Hardened")),
            power("CUSTOMPOWER", "Whetstone", ALIAS="+1 DC for a fight"),
        ],
    )
    assert found.omitted == [
        "Two weapons",
        "Hex: Newfangled (2 levels)",
        "Vulnerability: Fire",
        "Flail: Rare; Odd",
        "Bomb: Explosion",
        "Mail: Hardened",
        "Whetstone: +1 DC for a fight",
    ]


def test_what_is_harmless_is_not_listed():
    found = Imported(
        perks=[tag("PERK", XMLID="CONTACT", ALIAS="Contact")],
        powers=[power("NIGHTVISION", "", mod("REQUIRESASKILLROLL"))],
        disadvantages=[tag("DISAD", XMLID="HUNTED", ALIAS="Hunted")],
        equipment=[
            power("CUSTOMPOWER", "Rope"),
            mail("Mail", 5, mod("MODIFIER", ALIAS="Real Armor"), mod("FOCUS")),
        ],
    )
    assert found.omitted == []


def test_a_great_many_modifiers_are_counted():
    limits = [mod(f"ODD{number}") for number in range(30)]
    (text,) = Imported(powers=[power("RKA", "Bolt", *limits, LEVELS=1)]).omitted
    assert text.endswith("Odd11; 18 more, which are on the sheet")
