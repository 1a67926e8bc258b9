"""Format 1 to 2: an old entry keeps the combat rules that it was played under."""

from dhsheet.campaign.upgrades.steps import Json


def mark_old_rules(entry: Json) -> None:
    if entry.get("action"):
        entry.setdefault("rules", {})["format_1"] = True
