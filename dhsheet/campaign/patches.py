"""The fields that an edit changed, as a JSON merge patch (RFC 7396): None resets a field."""

from collections.abc import Iterator
from typing import Any

import msgspec

from dhsheet.campaign.records import Record

Patch = dict[str, Any]


def patch_between(before: Record, after: Record) -> Patch:
    return _difference(msgspec.to_builtins(before), msgspec.to_builtins(after))


def with_patch(record: Record, patch: Patch) -> Record:
    return msgspec.convert(_merged(msgspec.to_builtins(record), patch), type(record))


def changed_fields(
    before: object, after: object, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], object, object]]:
    """Each field that differs, with the way to it. Dice and new or lost parts count as one."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from changed_fields(before.get(key), after.get(key), (*path, key))
    elif (
        isinstance(before, msgspec.Struct)
        and type(before) is type(after)
        and path[-1:] != ("damage",)
    ):
        for name in before.__struct_fields__:
            yield from changed_fields(getattr(before, name), getattr(after, name), (*path, name))
    elif before != after:
        yield path, before, after


def _difference(before: Patch, after: Patch) -> Patch:
    patch: Patch = {}
    for key in {**before, **after}:
        was, now = before.get(key), after.get(key)
        # Dice are one value: half of an edit to them would make other dice.
        if was != now and (isinstance(was, dict) or key in _MAPS) and key != "damage":
            patch[key] = _difference(was or {}, now or {}) if now or key in _MAPS else None
        elif was != now:
            patch[key] = now
    return patch


def _merged(values: Patch, patch: Patch) -> Patch:
    merged = dict(values)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict) and key != "damage":
            merged[key] = _merged(values.get(key, {}), value)
        else:
            merged[key] = value
    return merged


# These are left out of a record while they are empty, and are still edited one key at a time.
_MAPS = ("characteristics", "familiarities", "rules", "prices")
