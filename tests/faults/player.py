"""Run as a child: plays hits and blasts in the real window, and prints each as it is shown."""

import itertools
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from dhsheet.ui.app import make_application

from driver import Gm

application, gm = make_application(""), Gm(sys.argv[1])
gm.session.changed.connect(lambda: print(gm.campaign.head, flush=True))
gm.pick("Ogre")
gm.click_location("14L")
for turn in itertools.count():
    if turn % 4:
        gm.type("2\n")
    else:
        gm.push("Area attack")
        gm.push("Foes")
        gm.type("3\n")
