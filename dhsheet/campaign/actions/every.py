"""Reading back any action that the journal holds."""

from functools import cache, reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules

from msgspec import json

from dhsheet.campaign import actions
from dhsheet.campaign.action import Action
from dhsheet.campaign.entries import Entry


def kinds() -> list[type[Action]]:
    for module in iter_modules(actions.__path__):
        import_module(f"{actions.__name__}.{module.name}")
    return Action.__subclasses__()


@cache
def _decoder() -> json.Decoder[Action | None]:
    return json.Decoder(reduce(or_, kinds(), None))


def action_of(entry: Entry) -> Action | None:
    """None for an amendment."""
    return _decoder().decode(entry.action)
