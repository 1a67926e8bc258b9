"""The figures at the head of a sheet, each with the working behind it."""

from msgspec import Struct

from dhsheet.campaign.state import State
from dhsheet.rules.combat_values import dcv_of
from dhsheet.rules.load import Load, load_of
from dhsheet.rules.numbers import kilos, minus
from dhsheet.sheet.lines import Gauge


class Vital(Struct, frozen=True):
    label: str
    value: str
    why: str


def vitals(state: State, key: str) -> tuple[Vital, ...]:
    character, items = state.character(key), state.items(key)
    load = load_of(character, items)
    dcv = dcv_of(character, items)
    own = f" +{character.resistant_def} resistant" if character.resistant_def else ""
    return (
        Vital("BODY", str(Gauge(character.body, character["BODY"])), "Dying at 0 or less"),
        Vital(
            "STUN",
            str(Gauge(character.stun, character["STUN"])),
            f"Knocked out at 0 or less; stunned by more than {character['CON']} (CON) in one hit",
        ),
        Vital("END", str(Gauge(character.end, character["END"])), "A STR push costs 1 a point"),
        Vital("PD/ED", f"{character['PD']}/{character['ED']}{own}", "Added to armor against STUN"),
        Vital("DCV", str(dcv.value), f"DCV {dcv}"),
        Vital(
            "Load",
            load_in_words(load),
            f"Can lift {kilos(load.lift)}. Carrying up to a tenth of that costs no DCV",
        ),
    )


def load_in_words(load: Load) -> str:
    words = kilos(load.mass)
    if load.dead_weight >= 0.05:
        words += f" ({load.dead_weight:,.1f} kg of it ruined gear)"
    if load.dcv_penalty:
        words += f", {minus(load.dcv_penalty)} DCV"
    return words
