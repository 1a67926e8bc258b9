"""A batch of files on its way in: read, reviewed, and then added as one step."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from dhsheet.campaign.actions.importing import ImportCharacters
from dhsheet.campaign.records import Dossier, Plan
from dhsheet.campaign.state import State
from dhsheet.campaign.tasks import Task
from dhsheet.exchange.guesses import Guess
from dhsheet.exchange.reading import as_text, in_place, read_bytes
from dhsheet.rules.characters import Side
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import folded

Reread = Callable[[Mapping[str, str]], tuple[Dossier, list[Guess]]]


class Arrival(Struct):
    """`known` is the id of the campaign's character of the same name, if there is one.

    `reread` is for a file that needed guessing at, which also does not say whose side it is on.
    """

    source: str
    dossier: Dossier
    side: Side
    known: str = ""
    update: bool = False
    guesses: list[Guess] = field(default_factory=list)
    reread: Reread | None = None

    def correct(self, answers: Mapping[str, str]) -> None:
        if self.reread:
            self.dossier, self.guesses = self.reread(answers)


class Batch(Struct):
    arrivals: list[Arrival]
    plans: list[Plan]
    refusals: list[str]

    def action(self) -> ImportCharacters:
        added, updated = [], {}
        for one in self.arrivals:
            dossier = replace(one.dossier, character=replace(one.dossier.character, side=one.side))
            if one.known and one.update:
                updated[one.known] = dossier
            else:
                added.append(dossier)
        return ImportCharacters(tuple(added), updated, tuple(self.plans))


def read_batch(paths: Sequence[Path], state: State, *, update: bool) -> Task[Batch]:
    """With `update`, each who is in the campaign already is to be updated, on the same side."""
    batch = Batch([], [], [])
    for done, path in enumerate(paths, 1):
        try:
            with in_place(str(path)):
                _read(path, state, batch)
        except Refused as refusal:
            batch.refusals.append(str(refusal))
        yield done / len(paths)
    known = {folded(character.name): character for character in state.characters()}
    for arrival in batch.arrivals:
        if character := known.pop(folded(arrival.dossier.character.name), None):
            arrival.known, arrival.update = character.id, update
            arrival.side = character.side if update else arrival.side
    return batch


def _read(path: Path, state: State, batch: Batch) -> None:
    data = read_bytes(path)
    if not data:
        raise Refused("It is empty.")
    if path.suffix.casefold() in (".hdc", ".xml"):
        from dhsheet.exchange.hdc.reader import read_hdc
        from dhsheet.exchange.xml_tree import parse_xml

        reread = partial(read_hdc, parse_xml(data), path.stem, state.plan("humanoid"))
        dossier, guesses = reread({})
        batch.arrivals.append(Arrival(path.name, dossier, Side.FOE, guesses=guesses, reread=reread))
    elif path.suffix.casefold() in (".toml", ".txt", ""):
        from dhsheet.exchange.toml_characters import read_characters

        file = read_characters(as_text(data), state)
        batch.arrivals += [Arrival(path.name, one, one.character.side) for one in file.dossiers]
        batch.plans += file.plans
    else:
        raise Refused("Only .hdc and .toml files can be imported.")
