"""Creating and editing a character."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.roster import AddCharacters
from dhsheet.campaign.records import Dossier, Portrait
from dhsheet.draw.portrait import decoded, encoded
from dhsheet.exchange.images import checked_portrait
from dhsheet.exchange.reading import in_place, read_bytes
from dhsheet.rules.characters import FIGURED, POOLS, PRIMARY, Character, Side, figured
from dhsheet.rules.names import MOST_COINS, clean_name
from dhsheet.rules.numbers import MOST
from dhsheet.rules.refusal import Refused
from dhsheet.rules.swing import FAMILIES, GROUPS, read_familiarities, write_familiarities
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.dialogs.file_pickers import pick_files_to_open
from dhsheet.ui.widgets.buttons import ChoiceChips
from dhsheet.ui.widgets.fields import Field, captioned, choice, field_row, filled, labelled
from dhsheet.ui.widgets.labels import paragraph, section
from dhsheet.ui.widgets.layout import column, row, tab_order
from dhsheet.ui.widgets.portrait import PortraitView

NUMBERS = {
    "resistant_def": "Own resistant DEF",
    "resistant_def_energy": "… against energy",
    "resistant_pd": "Resistant part of PD",
    "resistant_ed": "Resistant part of ED",
    "combat_levels": "Combat levels",
    "coins": "Coins",
}
TEXTS = {"skills": "Skills", "spells": "Spells", "notes": "Notes", "gm_notes": "GM-only notes"}
PORTRAIT_SIDE = 600


class CharacterDialog(Dialog):
    """A blank field follows the rules, and shows the value that they give."""

    def __init__(self, parent: QWidget, session: Session, key: str = "") -> None:
        self.old = session.world.dossier(key) if key else Dossier(Character("", ""))
        character, notes = self.old.character, self.old.notes
        title = f"Edit {character.name}" if key else "New character"
        super().__init__(parent, session, title, (980, 560), "Save" if key else "Create and equip")
        self.name = filled("Name", character.name, "name")
        self.side = ChoiceChips(("Party", "Foe"), character.side.title())
        self.plan = choice(self.world.plan_names(), character.plan)
        self.profession, self.level = (
            filled("Class", notes.profession),
            filled("Level", notes.level),
        )
        self.stats = {
            name: filled(name, character.characteristics.get(name)) for name in PRIMARY + FIGURED
        }
        self.now = {name: filled(f"{name} now", None) for name in POOLS}
        self.numbers = {
            name: filled(label, getattr(character, name)) for name, label in NUMBERS.items()
        }
        self.numbers["resistant_def_energy"].setPlaceholderText("the same")
        self._familiar = write_familiarities(character.familiarities)
        self.familiarities = filled("Weapon familiarities", self._familiar, "familiarities")
        self.familiarities.setPlaceholderText("common melee, blades 14")
        self.texts = {name: QPlainTextEdit(getattr(notes, name)) for name in TEXTS}
        self.portrait = PortraitView(92, self.old.portrait)
        self.arrange((row((self._numbers(), 3), (self._words(), 2), gap=20), 1))
        stops = [self.name, *self.stats.values(), self.familiarities, *self.numbers.values()]
        stops += [*self.now.values(), self.profession, self.level]
        tab_order(*stops, *self.side.chips, self.plan, *self.texts.values())
        for field in self.findChildren(Field):
            field.textChanged.connect(self.refresh_quietly)
        self.name.setFocus()

    def _numbers(self) -> QLayout:
        stats, numbers = list(self.stats.values()), list(self.numbers.values())
        groups = ", ".join([*FAMILIES, *GROUPS])
        return column(
            row(
                (labelled(self.name), 1),
                captioned("Side", self.side),
                captioned("Body plan", self.plan),
            ),
            section("Characteristics"),
            field_row(*stats[: len(PRIMARY)]),
            field_row(*stats[len(PRIMARY) :]),
            paragraph("Grey values follow the rules. Type over one to set it by hand.", "note"),
            labelled(self.familiarities),
            paragraph(
                f"A weapon's name or a group, then its roll if that is not 11. Groups: {groups}.",
                "note",
            ),
            field_row(*numbers[:4]),
            field_row(*numbers[4:], *self.now.values()),
            row((labelled(self.profession), 3), (labelled(self.level), 1)),
            None,
            gap=8,
        )

    def _words(self) -> QLayout:
        for text in self.texts.values():
            text.setTabChangesFocus(True)
            text.setMinimumHeight(appearance.px(40))
        choose = self.button("Choose a portrait…", self._choose_portrait)
        remove = self.button("No portrait", lambda: self.portrait.show_image(b""))
        texts = ((captioned(TEXTS[name], text), 1) for name, text in self.texts.items())
        return column(row(self.portrait, column(choose, remove, None), None), *texts)

    def refresh(self) -> None:
        self.say("")
        character = self._with_characteristics()
        for name, field in self.stats.items():
            field.setPlaceholderText(str(figured(character.characteristics, name)))
        for name, field in self.now.items():
            field.setPlaceholderText(str(getattr(character, name.lower())))
        self._character()

    def confirm(self) -> bool:
        character = replace(self._character(), name=clean_name(self.name.text()))
        old = self.old
        texts = {
            name: text.toPlainText()
            for name, text in self.texts.items()
            if text.document().isModified()
        }
        notes = replace(
            old.notes, profession=self.profession.text(), level=self.level.text(), **texts
        )
        if not character.id:
            self.world.check_unused(character.name)
            dossier = Dossier(character, (), notes, self.portrait.image).with_new_ids()
            self.do(AddCharacters((dossier,)))
            self.session.aim(dossier.character.id)
            return True
        key = f"portrait:{character.id}"
        portraits = Portrait(key, old.portrait), Portrait(key, self.portrait.image)
        edit = Edit.between((old.character, character), (old.notes, notes), portraits)
        return not edit.patches or self.do(edit)

    def _with_characteristics(self) -> Character:
        typed = {name: field.maybe(-MOST) for name, field in self.stats.items()}
        stated = {name: value for name, value in typed.items() if value is not None}
        return replace(self.old.character, characteristics=stated)

    def _character(self) -> Character:
        character = self._with_characteristics()
        changes: dict[str, Any] = {
            name: field.maybe(most=MOST_COINS if name == "coins" else MOST) or 0
            for name, field in self.numbers.items()
        }
        changes["resistant_def_energy"] = self.numbers["resistant_def_energy"].maybe()
        for name, field in self.now.items():
            if (now := field.maybe(-MOST, character[name])) is not None:
                changes[f"{name.lower()}_lost"] = character[name] - now
        if self.familiarities.text() != self._familiar:
            changes["familiarities"] = read_familiarities(self.familiarities.text())
        return replace(
            character, side=Side(self.side.value.lower()), plan=self.plan.currentText(), **changes
        )

    def _choose_portrait(self) -> None:
        for path in pick_files_to_open(
            self, "Choose a portrait", "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.webp)"
        ):
            with in_place(path.name):
                picture = decoded(checked_portrait(read_bytes(path)), PORTRAIT_SIDE)
                if picture.isNull():
                    raise Refused("The picture is damaged.")
            self.portrait.show_image(encoded(picture))
