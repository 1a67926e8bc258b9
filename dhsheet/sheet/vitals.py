"""The figures at the head of a sheet, each with the working behind it."""

from msgspec import Struct

from dhsheet.campaign.state import State
from dhsheet.rules.load import current_dcv, load_of, shield_bonus
from dhsheet.rules.numbers import kilos, minus, signed
from dhsheet.sheet.lines import Gauge


class Vital(Struct, frozen=True):
    label: str
    value: str
    why: str


def vitals(state: State, key: str) -> tuple[Vital, ...]:
    character, items = state.character(key), state.items(key)
    load = load_of(character, items)
    dcv = [f"DCV {character['DCV']}"]
    dcv += [f"{signed(bonus)} shield"] if (bonus := shield_bonus(items)) else []
    dcv += [f"{minus(load.dcv_penalty)} load"] * bool(load.dcv_penalty)
    dcv += ["0 while out of the fight" if character.fallen else "halved while stunned"] * (
        character.fallen or character.stunned
    )
    carried = [kilos(load.mass)]
    carried += [f"{load.dead_weight:,.1f} dead"] * (load.dead_weight >= 0.05)
    carried += [f"{minus(load.dcv_penalty)} DCV"] * bool(load.dcv_penalty)
    own = f" +{character.resistant_def} resistant" * bool(character.resistant_def)
    return (
        Vital("BODY", str(Gauge(character.body, character["BODY"])), "Dying at 0 or less"),
        Vital(
            "STUN",
            str(Gauge(character.stun, character["STUN"])),
            f"Knocked out at 0 or less; stunned by more than {character['CON']} (CON) in one hit",
        ),
        Vital("END", str(Gauge(character.end, character["END"])), "A STR push costs 1 a point"),
        Vital("PD/ED", f"{character['PD']}/{character['ED']}{own}", "Added to armor against STUN"),
        Vital("DCV", str(current_dcv(character, items)), ", ".join(dcv)),
        Vital(
            "Load",
            ", ".join(carried),
            f"Lift is {kilos(load.lift)}, and a tenth of it is free. "
            "Dead weight is ruined or useless gear that is still carried",
        ),
    )
