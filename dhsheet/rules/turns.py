"""The speed chart."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from dhsheet.rules.characters import Character, healed

SEGMENTS = tuple(range(1, 13))
PHASES = {
    0: (),
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: SEGMENTS[1:],
    12: SEGMENTS,
}
NO_RECOVERY_BELOW = -20
DAYS_IN_A_MONTH = 30


def phases(character: Character) -> tuple[int, ...]:
    return PHASES[max(0, min(12, character["SPD"]))]


def acting_order(characters: Iterable[Character], segment: int) -> list[Character]:
    """Higher DEX first; the roster's order settles ties."""
    ready = [one for one in characters if segment in phases(one) and not (one.fallen or one.away)]
    return sorted(ready, key=lambda one: -one["DEX"])


def phases_from(
    characters: Sequence[Character], first: int, over: Collection[str] = ()
) -> Iterator[tuple[int, Character]]:
    """Each phase with its segment, to the end of the turn. `over` have acted in the first."""
    for segment in SEGMENTS[first - 1 :]:
        for one in acting_order(characters, segment):
            if segment != first or one.id not in over:
                yield segment, one


def can_recover(character: Character) -> bool:
    return not character.dead and character.stun >= NO_RECOVERY_BELOW


def recovered(character: Character) -> Character:
    rec = max(0, character["REC"])
    return healed(character, stun=rec, end=rec)


def bleeds(character: Character) -> bool:
    return character.body <= 0 and not character.dead


def body_healed(character: Character, days: int) -> int:
    return min(character.body_lost, max(0, character["REC"]) * days // DAYS_IN_A_MONTH)
