import shutil

from PIL import Image
from PySide6.QtCore import Qt

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.rules.house import HouseRules

from builders import hit, item, snapshot, spot


def test_figured_values_follow_until_they_are_typed_over(gm):
    gm.press("Ctrl+Shift+N")
    gm.type("Wren\t23")
    stats = gm.dialog.stats
    assert stats["PD"].placeholderText() == "5"
    gm.fill(stats["STUN"], 40)
    gm.press("Return", "Escape")
    assert gm.world.named("Wren").characteristics == {"STR": 23, "STUN": 40}


def test_a_bad_value_is_explained_in_place_and_nothing_typed_is_lost(gm):
    gm.press("Ctrl+Shift+N")
    gm.type("bucky\tstrong\t15\n")
    assert "STR must be a whole number" in gm.message
    gm.type("12\n")
    assert "already" in gm.message
    gm.type("Wren\n")
    assert gm.world.named("Wren").characteristics == {"STR": 12, "DEX": 15}


def test_an_edit_holds_only_what_changed_and_keeps_wounds(gm, pick_file, tmp_path):
    Image.new("RGB", (1500, 2000), "red").save(tmp_path / "face.png")
    pick_file(tmp_path / "face.png")
    gm.press("Ctrl+Shift+E")
    gm.campaign.do(hit(gm.campaign, "Tyleet", "14L", 3))
    gm.fill(gm.dialog.stats["BODY"], 15)
    gm.fill(gm.dialog.now["STUN"], 9)
    gm.click(gm.dialog.texts["gm_notes"].viewport())
    gm.type(" Secret")
    gm.push("Choose a portrait…")
    gm.push("Save")
    tyleet = gm.world.named("Tyleet")
    assert (tyleet.body, tyleet.stun) == (12, 9)
    assert "Secret" in gm.world.notes(tyleet.id).gm_notes
    assert 0 < len(gm.workspace.heading.portrait.image) < 50_000
    assert "BODY: 12 → 15" in [step.text for step in gm.last.steps]
    assert "Secret" not in str([gm.last.text, gm.last.steps])


def test_opening_and_saving_an_editor_changes_nothing(gm):
    for name in ("Tyleet", "Orc 2"):
        gm.pick(name)
        gm.press("Ctrl+Shift+E", "Return", "Ctrl+G")
        for row in list(gm.dialog.carried.table.rows):
            gm.click_cell(gm.dialog.carried, row.key, 1)
            gm.press("Return", "Return")
        gm.press("Escape")
    assert (gm.campaign.head, gm.dialog) == (0, None)


def test_duplicate_delete_and_undo(gm):
    start = snapshot(gm.campaign)
    gm.pick("Orc 1")
    gm.pick("Orc 2", modifier=Qt.KeyboardModifier.ControlModifier)
    gm.menu("Characters", "Duplicate")
    assert item(gm.campaign, "Orc 5", "Scimitar").durability.lost == 8
    gm.pick("Tyleet")
    gm.menu("Characters", "Delete")
    assert gm.heading == "Bucky"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert snapshot(gm.campaign) == start


def test_the_catalogue_lights_the_coverage_before_it_is_put_on(gm, qtmodeltester):
    gm.pick("Bucky")
    gm.press("Ctrl+G")
    qtmodeltester.check(gm.dialog.carried.table)
    gm.type("chain coif")
    assert (gm.dialog.figure.lit, gm.campaign.head) == ({"4", "5", "9L", "9R"}, 0)
    gm.press("Return")
    assert spot(gm.campaign, "Bucky", "9L") == (5, "intact", 6)
    coif = item(gm.campaign, "Bucky", "Chain coif").id
    gm.click_cell(gm.dialog.carried, coif)
    assert spot(gm.campaign, "Bucky", "9L") == (5, "intact", 6)
    gm.click_tick(gm.dialog.carried, coif)
    assert spot(gm.campaign, "Bucky", "9L") == (3, "intact", 2)


def test_a_custom_piece_by_clicking_and_a_custom_weapon(gm):
    gm.press("Ctrl+G")
    gm.push("Custom armor…")
    gm.type("Chain sleeve")
    for at in ("9L", "7"):
        gm.click(gm.dialog.figure, gm.dialog.figure.point_of(at))
    assert (gm.dialog.coverage.text(), gm.dialog.body.placeholderText()) == ("7, 9L", "5 to 6")
    gm.push("Keep in the catalogue too")
    gm.push("Save")
    assert item(gm.campaign, "Tyleet", "Chain sleeve").defense == 6
    assert gm.cell(gm.dialog.catalogue, "Chain sleeve", 4).text == "yours"

    gm.push("Custom weapon…")
    gm.type("Fang")
    gm.fill(gm.dialog.damage, "1d6+2\n")
    assert "nearest steps" in gm.message
    gm.type("1.5d6\n")
    fang = item(gm.campaign, "Tyleet", "Fang")
    assert (fang.defense, fang.durability.body) == (9, 9)


def test_editing_the_catalogue_leaves_items_already_made(gm):
    gm.pick("Bucky")
    gm.press("Ctrl+G")
    gm.type("dirk")
    gm.push("Edit the entry…")
    gm.fill(gm.dialog.damage, "2d6\n")
    gm.push("Add (Enter)")
    dice = [str(one.damage) for one in gm.world.weapons(gm.id("Bucky")) if one.name == "Dirk"]
    assert dice == ["1d6K", "2d6K"]


def test_an_edit_that_would_ruin_a_piece_says_so_first(gm):
    gm.click_location("10")
    gm.press("Ctrl+.")
    gm.choose("Edit Chain corselet")
    gm.fill(gm.dialog.body, "2\n")
    assert ("RUINED at 10" in gm.message, gm.campaign.head) == (True, 0)
    gm.push("Save anyway")
    assert [spot(gm.campaign, "Tyleet", at)[:2] for at in ("10", "11")] == [
        (-2, "ruined"),
        (2, "intact"),
    ]


def test_a_template_gives_numbered_independent_battered_foes(gm):
    gm.pick("Grond")
    gm.menu("Characters", "Keep as a template")
    gm.type("Thug\n")
    gm.roll_with(lambda: 4)
    gm.press("Ctrl+B")
    gm.push("Battered")
    gm.type("2 thugs\n")
    gm.campaign.do(hit(gm.campaign, "Thug 1", "10", 30))
    assert [spot(gm.campaign, f"Thug {number}", "10")[1] for number in (1, 2)] == ["ruined", "worn"]


def test_a_bad_order_of_foes(gm):
    gm.press("Ctrl+B")
    gm.type("orc x 0\n")
    assert "less than 1" in gm.message
    gm.type("unicorn\n")
    assert ("unicorn" in gm.message, gm.campaign.head) == (True, 0)


def test_a_users_body_plan_lives_in_the_campaign(gm, start, pick_file, tmp_path):
    text = (RESOURCES / "plans/quadruped.toml").read_text("utf-8").replace('"quadruped"', '"wolf"')
    (tmp_path / "wolf.toml").write_text(text.replace("croup", "rump"), "utf-8")
    shutil.copy(RESOURCES / "plans/quadruped.svg", tmp_path / "wolf.svg")
    pick_file(tmp_path / "wolf.toml")
    gm.menu("Characters", "Add a body plan")
    gm.press("Ctrl+Shift+E")
    gm.dialog.plan.setFocus()
    gm.type("w\n")
    (tmp_path / "wolf.svg").unlink()
    gm.quit()
    gm = start()
    gm.click_location("17")
    assert gm.card("17") == "17, rump: bare, DEF 0"


def test_house_rules_are_explained_and_affect_later_actions_only(gm):
    gm.type("9L\t8\n")
    gm.menu("Edit", "House rules")
    gm.click(gm.dialog.switches["both_take_it"].chips[1])
    gm.push("Save")
    assert (gm.world.rules, gm.world.named("Tyleet").body_lost) == (
        HouseRules(both_take_it=True),
        0,
    )
    gm.click_location("9L")
    gm.type("8\n")
    assert gm.world.named("Tyleet").body_lost == 2
