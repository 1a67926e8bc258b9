"""From an empty campaign to the end of three turns, without leaving the window."""

from dhsheet.campaign.campaign import Campaign

from builders import item, snapshot

# Name, then STR, DEX, CON and BODY, then familiarities, then what to search the catalogue for.
PARTY = [
    ("Tyleet", "13\t14\t13\t12", "common melee 12", ["man-at", "broads", "round"]),
    ("Bucky", "13\t18\t12\t9", "blades 14", ["scout", "dirk"]),
    ("Aldous", "18\t12\t16\t14", "common melee", ["knight", "bastard"]),
    ("Wren", "11\t17\t11\t10", "bows", ["trav", "longb"]),
    ("Maro", "9\t13\t10\t10", "staves", ["padded vest", "quarter"]),
]
# Five minutes at a slow two keys or clicks a second.
MOST_INPUTS = 600


def build_the_table(gm):
    for name, characteristics, familiarities, gear in PARTY:
        gm.press("Ctrl+Shift+N")
        gm.type(f"{name}\t{characteristics}")
        gm.click(gm.dialog.familiarities)
        gm.type(f"{familiarities}\n")
        for words in gear:
            gm.type(f"{words}\n")
        gm.press("Escape")
    gm.press("Ctrl+B")
    gm.type("orc x 12, ogre, warhorse\n")


def advance_to(gm, turn, name):
    while (gm.world.turn.number, gm.world.turn.acting) != (turn, gm.id(name)):
        assert gm.world.turn.number <= turn
        gm.press("F2")


def test_five_against_fourteen(start, empty):
    gm = start(empty.path)
    build_the_table(gm)
    assert gm.inputs < MOST_INPUTS
    names = [character.name for character in gm.world.characters()]
    assert names[5:] == [*(f"Orc {number}" for number in range(1, 13)), "Ogre", "Warhorse"]
    assert len(gm.world.items(gm.id("Tyleet"))) == 7

    gm.press("F2")
    assert (gm.order.segment, gm.fields.by.text()) == (12, "Bucky, Dirk")
    gm.press("Ctrl+F")
    gm.type("ogre\n10\t")
    gm.press("Alt+X")
    gm.type(20)
    assert "works 90.7% of the time" in gm.preview
    gm.press("Alt+U")
    gm.type(9)
    gm.press("Alt+D")
    gm.type("19\n")
    assert item(gm.campaign, "Bucky", "Dirk").state == "bad shape"

    advance_to(gm, 2, "Maro")
    gm.press("Ctrl+Shift+A")
    gm.type(14)
    for number in range(1, 7):
        gm.click_cell(gm.dialog.fields.everyone, gm.id(f"Orc {number}"))
    gm.push("Energy")
    gm.press("Return")
    assert [gm.world.named(f"Orc {number}").body for number in (6, 7)] == [-1, 11]

    advance_to(gm, 3, "Orc 7")
    assert gm.world.named("Orc 6").body == -2
    gm.pick("Tyleet")
    gm.push("Strike it")
    gm.type("21\n")
    assert item(gm.campaign, "Tyleet", "Broadsword").state == "useless"

    gm.pick("Warhorse")
    gm.click_location("10")
    gm.type("9\n")
    assert gm.last.summary == "Orc 7 hits Warhorse, shoulders, for 9"
    advance_to(gm, 4, "Bucky")
    gm.pick("Orc 12")
    gm.press("Ctrl+Shift+D")
    gm.menu("Fight", "End the fight")
    gm.menu("Characters", "Clear away")
    assert "Orc 12" not in [character.name for character in gm.world.characters()]

    with Campaign(empty.path) as reopened:
        assert snapshot(reopened) == snapshot(gm.campaign)
    while gm.campaign.head:
        gm.press("Ctrl+Z")
    assert snapshot(gm.campaign) == {}
