"""Writing files for the user, whole or not at all."""

from pathlib import Path

from dhsheet.campaign.drafts import write_whole
from dhsheet.campaign.header import is_campaign
from dhsheet.campaign.trouble import explained
from dhsheet.rules.refusal import Refused


def check_output(path: Path) -> None:
    with explained(path):
        if is_campaign(path):
            raise Refused(f"{path.name} is a campaign, or named like one. Choose another name.")
        if path.is_dir():
            raise Refused(f"{path} is a folder. Give the name of a file.")


def write_output(path: Path, data: bytes) -> None:
    check_output(path)
    with explained(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
        else:
            write_whole(path, data)
