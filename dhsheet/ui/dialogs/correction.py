"""The fields of an old action that the GM can correct."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QWidget

from dhsheet.campaign.action import Action
from dhsheet.campaign.actions.attacks import Attacker, Blast, BlastTarget, Hit, WholeBody
from dhsheet.campaign.actions.damage import HarmWeapon, SetBody
from dhsheet.campaign.actions.healing import Heal
from dhsheet.campaign.state import State
from dhsheet.rules.armor import Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.hits import Ruling
from dhsheet.rules.locations import find_location
from dhsheet.rules.numbers import MOST
from dhsheet.rules.swing import Effort
from dhsheet.ui.attack.attacker_field import choices_of
from dhsheet.ui.widgets.buttons import Button, chip
from dhsheet.ui.widgets.fields import Field, captioned, filled, keyed_choice, labelled
from dhsheet.ui.widgets.layout import LayoutPart, column, row

FLAGS = {
    "normal": "Normal",
    "after_defenses": "After defenses",
    "piercing": "Piercing",
    "energy": "Energy",
}
FATES = {"": "No critical", **{fate.value: f"Critical: {fate}" for fate in Fate}}


class Correction(QWidget):
    """Names are those of the time, so someone who has since been cleared away can be picked."""

    def __init__(self, old: Action, then: State, changed: Callable[[], object]) -> None:
        super().__init__()
        self._old, self._then = old, then
        self.fields: dict[str, Field] = {}
        self.choices: dict[str, QComboBox] = {}
        self.flags: dict[str, Button] = {}
        if isinstance(old, Hit | WholeBody | Heal):
            self.choices["Target"] = keyed_choice(
                {one.id: one.name for one in then.characters()}, old.target
            )
        if isinstance(old, Hit | Blast):
            self._add_blow(old, changed)
        elif isinstance(old, WholeBody | Heal):
            self.fields = {
                "body": filled("BODY", old.body, "body"),
                "stun": filled("STUN", old.stun, "stun"),
            }
        elif isinstance(old, HarmWeapon | SetBody):
            self.fields = {"body": filled("BODY", old.body, "body")}
        for field in self.fields.values():
            field.textChanged.connect(lambda: changed())
        for box in self.choices.values():
            box.currentIndexChanged.connect(lambda: changed())
        boxes: list[LayoutPart] = [
            (captioned(caption, box), 1) for caption, box in self.choices.items()
        ]
        typed: list[LayoutPart] = [
            (labelled(one), 4 if name == "targets" else 1) for name, one in self.fields.items()
        ]
        self.setLayout(column(row(*boxes), row(*typed), row(*self.flags.values(), None)))

    def _add_blow(self, old: Hit | Blast, changed: Callable[[], object]) -> None:
        if isinstance(old, Hit):
            everyone = self._then.characters()
            attackers = {
                " ".join(ids): text
                for one in everyone
                for text, ids in choices_of(self._then, one).items()
            }
            by = f"{old.by.id} {old.by.weapon}" if old.by else ""
            self.choices["By"] = keyed_choice({"": "Nobody named", **attackers}, by)
            self.choices["Critical"] = keyed_choice(FATES, old.critical or "")
            self.fields["at"] = filled("Location", old.at, "location")
        else:
            known = {one.id: one.name for one in self._then.characters()}
            self._names = ", ".join(known[one.id] for one in old.targets if one.id in known)
            self.fields["targets"] = filled("Targets", self._names, "name")
        self.fields |= {
            "body": filled("BODY", old.blow.body, "body"),
            "stun": filled("STUN", old.blow.stun, "stun"),
        }
        if isinstance(old, Hit):
            effort = old.by.effort if old.by else Effort()
            self.fields["push"] = filled("Push roll", effort.push, "push")
            self.fields["extra_str"] = filled("Extra STR", effort.extra_str or None)
        self.flags = {
            name: chip(text, getattr(old.blow, name), changed) for name, text in FLAGS.items()
        }
        if isinstance(old, Hit) and old.ruling != Ruling():
            self.flags["ruling"] = chip("Keep the GM's override", True, changed)

    def action(self) -> Action:
        old, fields = self._old, self.fields
        changes: dict[str, Any] = {}
        if "Target" in self.choices:
            changes["target"] = self.choices["Target"].currentData()
        if isinstance(old, Hit | Blast):
            flags = {name: self.flags[name].isChecked() for name in FLAGS}
            changes["blow"] = Blow(fields["body"].number(), fields["stun"].maybe(), **flags)
            changes |= (
                self._of_hit(old, changes["target"])
                if isinstance(old, Hit)
                else self._of_blast(old)
            )
            # Dice that were rolled for other numbers would no longer explain these.
            if old.rolls and replace(old, **changes) != old:
                changes["rolls"] = ()
        elif isinstance(old, WholeBody | Heal):
            stun = fields["stun"].maybe()
            changes |= {
                "body": fields["body"].number(),
                "stun": stun or 0 if isinstance(old, Heal) else stun,
            }
        elif fields:
            changes["body"] = fields["body"].number(-MOST)
        return replace(old, **changes)

    def _of_hit(self, old: Hit, target: str) -> dict[str, Any]:
        plan = self._then.plan(self._then.character(target).plan)
        at = find_location(plan, self.fields["at"].text()).id
        fate, by = self.choices["Critical"].currentData(), self.choices["By"].currentData()
        effort = replace(
            old.by.effort if old.by else Effort(),
            push=self.fields["push"].maybe(3, 18),
            extra_str=self.fields["extra_str"].maybe(-MOST) or 0,
        )
        attacker, _, weapon = by.partition(" ")
        return {
            "at": at,
            "critical": Fate(fate) if fate else None,
            "by": Attacker(attacker, weapon, effort) if by else None,
            "piece": old.piece if (target, at) == (old.target, old.at) else "",
            "ruling": old.ruling
            if "ruling" in self.flags and self.flags["ruling"].isChecked()
            else Ruling(),
        }

    def _of_blast(self, old: Blast) -> dict[str, Any]:
        typed = self.fields["targets"].text()
        if typed == self._names:
            return {}
        known = {caught.id: caught for caught in old.targets}
        ids = dict.fromkeys(self._then.named(name).id for name in typed.split(",") if name.strip())
        return {"targets": tuple(known.get(key, BlastTarget(key)) for key in ids)}
