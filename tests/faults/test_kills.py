"""DHSHEET_KILLS=200 makes this the soak run."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dhsheet.campaign.campaign import Campaign

from builders import add

FOES = "".join(
    f'[[characters]]\nname = "{name}"\nside = "foe"\ncharacteristics = {{ BODY = 9999 }}\n'
    for name in ["Ogre", *(f"Orc {number}" for number in range(20))]
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DHSHEET_KILLS", "5"))))
def test_every_hit_that_was_shown_survives_a_kill_and_a_blast_is_all_or_nothing(empty, seed):
    add(empty, FOES)
    command = [sys.executable, Path(__file__).with_name("player.py"), empty.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as window:
        shown = [window.stdout.readline()]
        time.sleep(random.Random(seed).uniform(0, 0.3))
        window.kill()
        shown += window.stdout.readlines()
    with Campaign(empty.path) as campaign:
        assert campaign.file.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert campaign.head - int(shown[-1]) in (0, 1)
        summaries = [line.summary.split()[0] for line in campaign.file.lines(2, campaign.head)]
        ogre, *orcs = (character.body_lost for character in campaign.world.characters())
    assert set(orcs) == {3 * summaries.count("Area")}
    assert ogre == 3 * summaries.count("Area") + 2 * summaries.count("Hit")
