"""New campaigns, empty or with the demo's cast."""

from pathlib import Path

from dhsheet.campaign.bundled import RESOURCES
from dhsheet.campaign.file import create
from dhsheet.campaign.state import World
from dhsheet.exchange.toml_characters import read_characters


def create_demo(path: Path) -> None:
    cast = read_characters((RESOURCES / "demo.toml").read_text("utf-8"), World())
    create(path, [record for dossier in cast.dossiers for record in dossier.records()])
