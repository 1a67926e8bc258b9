"""new, import and export."""

import gc
from argparse import Namespace
from pathlib import Path

from dhsheet.campaign.file import create
from dhsheet.campaign.tasks import finish
from dhsheet.cli.main import complain
from dhsheet.cli.printing import print_entry, progress
from dhsheet.exchange.demo import create_demo
from dhsheet.exchange.importing import read_batch
from dhsheet.exchange.output import write_output
from dhsheet.exchange.toml_characters import write_characters
from dhsheet.rules.characters import Side
from dhsheet.rules.steps import counted
from dhsheet.user.opening import open_campaign


def run_new(options: Namespace) -> None:
    (create_demo if options.demo else create)(options.file)
    print(f"Made {options.file}")


def run_import(options: Namespace) -> int:
    gc.enable()  # A batch can be large.
    with open_campaign(options.file) as campaign:
        work = read_batch(list(map(Path, options.sources)), campaign.world, update=options.update)
        batch = finish(work, progress("Reading"))
        for refusal in batch.refusals:
            complain(refusal)
        for arrival in batch.arrivals:
            arrival.side = Side.PARTY if options.party and arrival.reread else arrival.side
        if batch.arrivals:
            print_entry(campaign.do(batch.action()))
    for arrival in batch.arrivals:
        name = arrival.dossier.character.name
        if arrival.known and not arrival.update:
            print(f"{name} was here already, so this is a copy. --update updates instead.")
        if arrival.reread and arrival.side == Side.FOE:
            print(f"{name} is a hidden foe. --party imports into the party.")
        if arrival.guesses:
            print(f"Guesses for {name}:", *(guess.text for guess in arrival.guesses), sep="\n  ")
    return int(bool(batch.refusals))


def run_export(options: Namespace) -> None:
    with open_campaign(options.file) as campaign:
        world = campaign.world
        ids = [character.id for character in world.picked(options.names)]
        text, left_out = write_characters(world, ids, gm_notes=options.gm)
    write_output(options.output, text.encode())
    print(f"Wrote {counted(len(ids), 'character')} to {options.output}")
    if left_out:
        print(
            f"The GM notes of {counted(left_out, 'character')} were left out; --gm includes them."
        )
