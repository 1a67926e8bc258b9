"""Every command of the menus, as data. Its code is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from dhsheet.ui.window import Window


class Command(Struct, frozen=True):
    """`code` is "module.function" in dhsheet.ui.do, which gets the window and `arguments`."""

    text: str
    code: str
    keys: str = ""
    arguments: tuple[object, ...] = ()

    def run(self, window: "Window", *more: object) -> None:
        module, function = self.code.split(".")
        code = getattr(import_module(f"dhsheet.ui.do.{module}"), function)
        window.session.attempt(lambda: code(window, *self.arguments, *more))


class Submenu(Struct, frozen=True):
    """`fill` is run with the empty menu each time that it opens."""

    fill: Command


UNDO = Command("&Undo", "general.undo", "Ctrl+Z")
REDO = Command("&Redo", "general.redo", "Ctrl+Shift+Z; Ctrl+Y")

MENUS: dict[str, list[Command | Submenu | None]] = {
    "&File": [
        Command("&New campaign…", "files.new", "Ctrl+N"),
        Command("&Open…", "files.choose", "Ctrl+O"),
        Submenu(Command("Open &recent", "files.fill_recent")),
        Command("Open a fresh &demo", "files.fresh_demo"),
        Command("Save a &copy…", "files.copy", "Ctrl+Shift+S"),
        None,
        Command("&Quit", "general.leave", "Ctrl+Q"),
    ],
    "&Edit": [
        UNDO,
        REDO,
        None,
        Command("&Find a character", "general.find", "Ctrl+F"),
    ],
    "Fi&ght": [
        Command("&Location's menu", "gear.keyed_location_menu", "Ctrl+."),
        Command("&Weapon's menu", "gear.keyed_weapon_menu", "Ctrl+Shift+W"),
    ],
    "&View": [
        Submenu(Command("&Theme", "general.fill_themes")),
        Command("&Larger text", "general.resize_text", "Ctrl++; Ctrl+=", (1,)),
        Command("&Smaller text", "general.resize_text", "Ctrl+-", (-1,)),
        Command("&Normal text and layout", "general.resize_text", "Ctrl+0", (0,)),
    ],
}
TOOLBAR = {"Undo": UNDO, "Redo": REDO}
# Keys of the hit form, which has no menu. Its chips carry their own.
HIT_KEYS = [
    Command("Location", "general.go_to", "Alt+L", ("location",)),
    Command("BODY", "general.go_to", "Alt+D", ("body",)),
    Command("Attacker", "general.go_to", "Alt+B", ("by",)),
    Command("Push roll", "general.go_to", "Alt+U", ("push",)),
    Command("Extra STR", "general.go_to", "Alt+X", ("extra_str",)),
    Command("Remove, useless or leave", "general.next_fate", "Alt+M"),
]
