"""From an empty campaign to the first phase, by what the window shows and with no shortcuts."""

from PySide6.QtCore import QPoint

from dhsheet.campaign.encounters import encounter_id, in_play

PARTY = {
    "Ann": ("15", "knight", "broadsword"),
    "Bo": ("11", "scout", "short bow"),
    "Cy": ("13", "footman", "spear"),
}
ENCOUNTERS = {"The ford": "orc x 3, ogre", "The crypt": "skeleton x 4"}


def test_a_party_of_three_with_gear_and_two_encounters(start, empty):
    gm = start(empty.path)
    steps = gm.workspace.roster.first_steps

    def enter(text):
        """What is typed into one field counts as one action, as each click and key does."""
        before = gm.inputs
        gm.type(text)
        gm.inputs = before + 1

    assert steps.advice.text().startswith("Start with the party")
    for name, (strength, *gear) in PARTY.items():
        gm.push("New character", steps)
        enter(name)
        gm.press("Tab")
        enter(strength)
        gm.press("Return")
        for wanted in gear:
            enter(wanted)
            gm.press("Return")
    assert (gm.inputs, "add foes" in steps.advice.text()) == (27, True)
    for name, foes in ENCOUNTERS.items():
        gm.push("Add foes", steps if steps.isVisible() else gm.window.toolbar)
        enter(foes)
        gm.press("Tab")
        enter(name)
        gm.press("Return")
    assert (gm.inputs, steps.isVisible()) == (37, False)
    assert all(gm.world.armor(one.id) and gm.world.weapons(one.id) for one in in_play(gm.world))
    assert [one.name for one in in_play(gm.world)] == list(PARTY)

    roster = gm.roster.roster
    index = roster.index(roster.row_of[encounter_id("The ford")])
    gm.roster.scrollTo(index)
    heading = gm.roster.visualRect(index)
    gm.click(gm.roster.viewport(), QPoint(heading.right() - 20, heading.center().y()))
    gm.push("Start turns")
    assert (gm.inputs, len(in_play(gm.world)), gm.world.turn.segment) == (39, 7, 12)
