"""Every key of a phase, each page and each dialog, on campaigns of three kinds."""

from functools import partial

from bench_encounters import with_encounters
from bench_window import key_to_screen, to_screen
from measure import middle
from PySide6.QtWidgets import QApplication

from driver import Gm

DIALOGS = (
    *("New character", "Add foes", "Area attack", "Loot", "The smith", "House rules"),
    *("Search the log", "Correct the log's entry", "Enter pencil marks", "Print"),
    *("Export characters", "Armor chart", "Another condition", "Maneuvers", "New encounter"),
    *("After the fight", "Add treasure", "Award experience"),
)


def keys_of_a_phase(gm):
    """It leaves the campaign as it was."""
    gm.settle()
    head, took = gm.campaign.head, {}
    took["starting the turn order"] = key_to_screen("F2")
    took["the next phase"] = key_to_screen("F2")
    gm.session.aim(gm.id("Ogre"))
    took["changing target, with an attacker"] = to_screen(partial(gm.session.aim, gm.id("Grond")))
    gm.click_location("10")
    took["a key's preview, with an attacker"] = key_to_screen("1")
    took["a hit by the one who is acting"] = key_to_screen("Return")
    took["a Dodge"] = key_to_screen("F5")
    took["a miss"] = key_to_screen("F3")
    took["rolling the whole attack"] = key_to_screen("Ctrl+R")
    gm.press("Escape")
    for page, key in (("Sheet", "Ctrl+2"), ("Gear", "Ctrl+3")):
        took[f"showing {page}"] = key_to_screen(key)
        gm.session.aim(gm.id("Ogre"))
        gm.settle()
        took[f"changing target on {page}"] = to_screen(partial(gm.session.aim, gm.id("Tyleet")))
    gm.press("Ctrl+1")
    while gm.campaign.head > head:
        took["undoing the start of a fight"] = key_to_screen("Ctrl+Z")
    return took


def opening(gm, name):
    def work():
        gm.command(name).trigger()
        while getattr(gm.dialog, "runner", None) and gm.dialog.runner.busy:
            QApplication.processEvents()

    gm.settle()
    took = to_screen(work)
    gm.dialog.reject()
    gm.settle()
    return took


def night(files):
    paths = files.copy("demo"), files.copy("season"), with_encounters(files, "huge")
    found = {}
    for path in paths:
        gm = Gm(path)
        rounds = [keys_of_a_phase(gm) for _ in range(9)]
        for what in rounds[0]:
            found.setdefault((what, 16), []).append([one[what] for one in rounds])
        # A page is built when it is first shown.
        for what in ("showing Sheet", "showing Gear"):
            found.setdefault((f"{what}, the first time", 16), []).append([rounds[0][what]])
        gm.session.aim(gm.id("Aldous"))
        gm.click_location("10")
        gm.type("9\n")
        openings = [{name: opening(gm, name) for name in DIALOGS} for _ in range(5)]
        for name in DIALOGS:
            found.setdefault((f"opening: {name}", 50), []).append([one[name] for one in openings])
        gm.quit()
    print("For the demo, the season, and the huge campaign in 100 encounters.")
    for (what, most), samples in found.items():
        figures = " / ".join(f"{middle(times):.1f}" for times in samples)
        fastest = " / ".join(f"{min(times):.0f}" for times in samples)
        verdict = "met" if max(map(middle, samples)) <= most else "MISSED"
        print(f"{what:<36}{figures:>22} ms, fastest {fastest:<15} goal {most}: {verdict}")


BENCHMARKS = [night]
