"""new, import and export."""

from argparse import Namespace
from pathlib import Path

from dhsheet.campaign.actions.roster import Add
from dhsheet.campaign.campaign import Campaign
from dhsheet.campaign.file import create
from dhsheet.cli.printing import print_entry
from dhsheet.exchange.demo import create_demo
from dhsheet.exchange.output import write_output
from dhsheet.exchange.reading import as_text, in_place, read_bytes
from dhsheet.exchange.toml_characters import read_characters, write_characters
from dhsheet.rules.steps import counted


def run_new(options: Namespace) -> None:
    (create_demo if options.demo else create)(options.file)
    print(f"Made {options.file}")


def run_import(options: Namespace) -> None:
    with Campaign(options.file) as campaign:
        files = []
        for source in options.sources:
            with in_place(source):
                files.append(read_characters(as_text(read_bytes(Path(source))), campaign.world))
        dossiers = tuple(dossier for file in files for dossier in file.dossiers)
        plans = tuple(plan for file in files for plan in file.plans)
        print_entry(campaign.do(Add(dossiers, plans)))


def run_export(options: Namespace) -> None:
    with Campaign(options.file) as campaign:
        world = campaign.world
        ids = [character.id for character in world.picked(options.names)]
        text, left_out = write_characters(world, ids, gm_notes=options.gm)
    write_output(options.output, text.encode())
    print(f"Wrote {counted(len(ids), 'character')} to {options.output}")
    if left_out:
        print(
            f"The GM notes of {counted(left_out, 'character')} were left out; --gm includes them."
        )
