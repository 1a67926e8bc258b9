from designer import hdc, mail, power, tag


def test_the_review_lists_what_is_not_applied_and_follows_the_answers(
    gm, tmp_path, pick_file, qtbot
):
    powers = [
        tag("VPP", ID=1, NAME="Runes"),
        mail("Stone", 4, PARENTID=1),
        power("DRAIN", "<b>Leech</b>", LEVELS=2),
    ]
    (path := tmp_path / "witch.hdc").write_bytes(hdc(powers=powers))
    pick_file(path)
    gm.press("Ctrl+I")
    review = gm.dialog
    qtbot.waitUntil(lambda: review.batch is not None)
    assert review.omissions.isVisible()
    assert review.omissions.text.startswith("Stone: Forcefield (4 PD/4 ED), a slot that is off\n")
    gm.click_row(review.guesses, 0, 2)
    gm.type("s")
    assert review.omissions.text == "<b>Leech</b>: Drain 2d6"
    gm.push("Import")
    assert gm.world.named("Isolde").resistant_def == 4
