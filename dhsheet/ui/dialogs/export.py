"""Writing characters to a file."""

from dhsheet.exchange.output import write_output
from dhsheet.exchange.toml_characters import write_characters
from dhsheet.rules.refusal import Refused
from dhsheet.rules.steps import counted
from dhsheet.sheet.audience import party
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.file_pickers import pick_file_to_save
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.buttons import ChoiceChips
from dhsheet.ui.widgets.fields import captioned


class ExportDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Export characters", (460, 200), "Export…")
        self.whom = ChoiceChips(("The selected", "The party", "Everyone"), "The selected")
        self.gm_notes = ChoiceChips(("Leave them out", "Include them"), "Leave them out")
        self.arrange(captioned("Who", self.whom), captioned("GM-only notes", self.gm_notes), None)

    def confirm(self) -> bool:
        world = self.world
        groups = {"The selected": list(self.main.picked()), "The party": party(world)}
        if not (ids := groups.get(self.whom.value, [one.id for one in world.characters()])):
            raise Refused("There is nobody to export.")
        name = "Characters" if ids[1:] else world.character(ids[0]).name
        if not (
            path := pick_file_to_save(self, "Export", f"{name}.toml", "Character files (*.toml)")
        ):
            return False
        text, left_out = write_characters(
            world, ids, gm_notes=self.gm_notes.value == "Include them"
        )
        write_output(path, text.encode())
        notes = f" The GM notes of {counted(left_out, 'character')} were left out." * bool(left_out)
        self.session.say(f"Wrote {counted(len(ids), 'character')} to {path.name}.{notes}")
        return True
