"""The speed chart."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from dhsheet.rules.characters import Character, Side

LAST_SEGMENT = 12
SEGMENTS = tuple(range(1, LAST_SEGMENT + 1))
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


def phases(character: Character) -> tuple[int, ...]:
    return PHASES[max(0, min(12, character["SPD"]))]


def acting_order(characters: Iterable[Character], segment: int) -> list[Character]:
    ready = [one for one in characters if segment in phases(one) and not (one.fallen or one.away)]
    return by_dex(ready)


def by_dex(characters: Iterable[Character]) -> list[Character]:
    """Higher DEX first; the roster's order settles ties."""
    return sorted(characters, key=lambda one: -one["DEX"])


def phases_from(
    characters: Sequence[Character], first: int, over: Collection[str] = ()
) -> Iterator[tuple[int, int, Character]]:
    """Each phase to come within two turns: the turns from now, the segment and whose it is.

    `over` have acted in the segment `first`. A phase that an abort has spent is left out.
    """
    spent: set[str] = set()
    for passed in range(2 * len(SEGMENTS)):
        turns, index = divmod(first - 1 + passed, len(SEGMENTS))
        for one in acting_order(characters, SEGMENTS[index]):
            if not passed and one.id in over:
                continue
            if one.exertion.aborted and one.id not in spent:
                spent.add(one.id)
            else:
                yield turns, SEGMENTS[index], one


def kind_of(character: Character) -> str:
    """The name without its number: "Orc" for "Orc 3"."""
    stem, _, last = character.name.rpartition(" ")
    return stem if stem and last.isdigit() else character.name


def alike(one: Character, other: Character) -> bool:
    """Whether they are foes of one kind, who act together."""
    foes = one.side == other.side == Side.FOE
    return foes and kind_of(one) == kind_of(other) and one["DEX"] == other["DEX"]
