"""Every command of the menus, as data. Its code is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from dhsheet.ui.main_window import MainWindow


class Command(Struct, frozen=True):
    """`code` is "module.function" in dhsheet.ui.do, which gets the window and `arguments`."""

    text: str
    code: str
    keys: str = ""
    arguments: tuple[object, ...] = ()

    def run(self, window: "MainWindow", *more: object) -> None:
        module, function = self.code.split(".")
        code = getattr(import_module(f"dhsheet.ui.do.{module}"), function)
        window.session.attempt(lambda: code(window, *self.arguments, *more))


class Submenu(Struct, frozen=True):
    """`fill` is run with the empty menu each time that it opens."""

    fill: Command


# Ctrl+D, E, K and U are avoided: on Linux a text field keeps them for itself.
UNDO = Command("&Undo", "general.undo", "Ctrl+Z")
REDO = Command("&Redo", "general.redo", "Ctrl+Shift+Z; Ctrl+Y")

AREA = Command("&Area attack…", "fight.area", "Ctrl+Shift+A")
EQUIP = Command("&Gear…", "characters.equip", "Ctrl+G")
FOES = Command("Add &foes…", "characters.add_foes", "Ctrl+B")
NEXT = Command("&Next phase", "fight.next_phase", "F2")
HOLD = Command("H&old the action", "fight.next_phase", "Shift+F2", (True,))
ROLL = Command("The whole &attack", "dice.attack", "Ctrl+R")
LOOT = Command("&Loot…", "party.loot", "Ctrl+Shift+L")
SMITH = Command("The &smith…", "party.smith", "Ctrl+Shift+M")
PRINT = Command("&Print…", "players.print_sheets", "Ctrl+P")
PHONES = Command("Players' p&hones…", "players.phones")
PLAYERS = Command("Players' &window", "players.show_window", "F9")
FOR_THE_TARGET: list[Command | Submenu | None] = [
    Command("&Edit…", "characters.edit", "Ctrl+Shift+E"),
    EQUIP,
    Command("D&uplicate", "characters.duplicate"),
    Command("Keep as a &template…", "characters.keep_template"),
    None,
    Command("Mark &down, or up again", "characters.mark", "Ctrl+Shift+D", ("down",)),
    Command("Send &away from the fight, or back", "characters.mark", "", ("away",)),
    Command("&Reveal to the players, or hide", "characters.mark", "", ("revealed",)),
    None,
    Command("De&lete", "characters.delete"),
]
CARE: list[Command | Submenu | None] = [
    Command("&Heal…", "fight.heal", "Ctrl+Shift+H"),
    Command("Take a &Recovery", "fight.recover", "F4"),
    Command("Recover from being &stunned", "fight.unstun", "Shift+F4"),
]
ROSTER_MENU = [*CARE, None, *FOR_THE_TARGET]

MENUS: dict[str, list[Command | Submenu | None]] = {
    "&File": [
        Command("&New campaign…", "files.new", "Ctrl+N"),
        Command("&Open…", "files.choose", "Ctrl+O"),
        Submenu(Command("Open &recent", "files.fill_recent")),
        Command("Open a fresh &demo", "files.fresh_demo"),
        Command("Save a &copy…", "files.copy", "Ctrl+Shift+S"),
        Command("Restore from a &backup…", "trouble.restore"),
        None,
        Command("&Import characters…", "files.import_files", "Ctrl+I"),
        Command("&Export characters…", "files.export"),
        None,
        PRINT,
        Command("Enter pencil &marks…", "players.pencil", "Ctrl+Shift+P"),
        None,
        Command("&Quit", "general.leave", "Ctrl+Q"),
    ],
    "&Edit": [
        UNDO,
        REDO,
        None,
        Command("&Find a character", "general.find", "Ctrl+F"),
        None,
        Command("Search the &log…", "past.history", "Ctrl+L"),
        Command("&Correct the log's entry…", "past.amend", "Ctrl+Shift+F", (False,)),
        Command("&Void the log's entry…", "past.amend", "", (True,)),
        None,
        Command("&House rules…", "fight.house_rules"),
    ],
    "Charac&ters": [
        Command("&New character…", "characters.new", "Ctrl+Shift+N"),
        FOES,
        None,
        *FOR_THE_TARGET,
        Command("&Clear away the fallen foes", "characters.clear_fallen"),
        None,
        Command("Add a &body plan…", "characters.add_plan"),
    ],
    "Fi&ght": [
        AREA,
        Command("Whole-&body damage…", "fight.whole_body"),
        Submenu(Command("&Transform", "fight.fill_transform")),
        *CARE,
        None,
        NEXT,
        HOLD,
        Submenu(Command("&Use a held action", "fight.fill_held")),
        Command("&End the fight", "fight.end"),
        None,
        Command("&Location's menu", "gear.keyed_location_menu", "Ctrl+."),
        Command("&Weapon's menu", "gear.keyed_weapon_menu", "Ctrl+Shift+W"),
    ],
    "&Roll": [
        ROLL,
        Command("The whole attack, &pushed", "dice.attack", "Ctrl+Shift+R", ("", True)),
        Command("Aimed at the picked l&ocation", "dice.attack", "", ("aimed",)),
        None,
        *(
            Command(f"{shot.title()} shot", "dice.attack", "", (shot,))
            for shot in ("head", "high", "body", "low", "leg")
        ),
        None,
        Command("&Location only", "dice.location", "F6"),
        Command("&Damage only", "dice.damage", "F7"),
        Command("&Weapon Push only", "dice.push", "F8"),
        Command("&STR push only", "dice.push_strength", "Shift+F8"),
    ],
    "&Party": [
        Command("Strip the &fallen", "party.strip"),
        LOOT,
        SMITH,
        Command("&Prices and purse…", "party.prices"),
        Command("&Rest…", "party.rest"),
        None,
        PLAYERS,
        PHONES,
    ],
    "&View": [
        Submenu(Command("&Theme", "general.fill_themes")),
        Command("&Larger text", "general.resize_text", "Ctrl++; Ctrl+=", (1,)),
        Command("&Smaller text", "general.resize_text", "Ctrl+-", (-1,)),
        Command("&Normal text and layout", "general.resize_text", "Ctrl+0", (0,)),
    ],
    "&Help": [
        Command("The &rules in brief", "help.rules", "F1"),
        Command("&Keys", "help.keys", "Shift+F1"),
        Command("&About dhsheet", "help.about"),
    ],
}
TOOLBAR = {
    "Undo": UNDO,
    "Redo": REDO,
    "Gear": EQUIP,
    "Add foes": FOES,
    "Area attack": AREA,
    "Loot": LOOT,
    "Smith": SMITH,
    "Print": PRINT,
    "Players": PLAYERS,
}
# Keys of the hit form, which has no menu. Its chips carry their own.
HIT_KEYS = [
    Command("Location", "general.go_to", "Alt+L", ("location",)),
    Command("BODY", "general.go_to", "Alt+D", ("body",)),
    Command("Attacker", "general.go_to", "Alt+B", ("by",)),
    Command("Push roll", "general.go_to", "Alt+U", ("push",)),
    Command("Extra STR", "general.go_to", "Alt+X", ("extra_str",)),
    Command("Remove, useless or leave", "general.next_fate", "Alt+M"),
]
