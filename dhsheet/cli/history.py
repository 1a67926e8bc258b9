"""undo, redo, void and log."""

from argparse import Namespace

from dhsheet.campaign.tasks import finish
from dhsheet.cli.printing import print_entry, print_json, progress
from dhsheet.user.opening import open_campaign


def run_undo(options: Namespace) -> None:
    with open_campaign(options.file) as campaign:
        print(f"Undone: {campaign.undo().text}")


def run_redo(options: Namespace) -> None:
    with open_campaign(options.file) as campaign:
        print(f"Redone: {campaign.redo().text}")


def run_void(options: Namespace) -> None:
    from dhsheet.campaign.amend import amendment, rewind

    with open_campaign(options.file) as campaign:
        past = finish(rewind(campaign, options.number), progress("Rewinding"))
        print_entry(
            campaign.commit_amendment(
                finish(amendment(past, None), progress("Replaying")), past.seen
            )
        )


def run_log(options: Namespace) -> None:
    with open_campaign(options.file) as campaign:
        lines = campaign.file.lines(1, campaign.head)
    if options.json:
        entries = [
            {"number": line.number, "text": line.text, "status": line.status, "time": line.time}
            for line in lines
        ]
        print_json({"entries": entries})
    else:
        print("\n".join(f"{line.number}. {line.text}" for line in lines) or "The log is empty.")
