"""Rolling into the hit form. Nothing applies until Enter."""

from collections.abc import Iterator
from contextlib import contextmanager

from dhsheet.rules.characters import Character
from dhsheet.rules.load import current_dcv
from dhsheet.rules.refusal import Refused
from dhsheet.rules.rolling import (
    ANYWHERE,
    SHOTS,
    Shot,
    most_damage,
    roll_3d6,
    roll_damage,
    roll_location,
    roll_to_hit,
)
from dhsheet.rules.swing import Swing, push_roll
from dhsheet.rules.weapons import Weapon
from dhsheet.ui.attack.hit_form import HitForm
from dhsheet.ui.main_window import MainWindow


def attack(window: MainWindow, shot: str = "", pushed: bool = False) -> None:
    """`shot` is a special shot's name, or "aimed" for the location that is picked."""
    with _rolling(window) as form:
        world, target = window.session.world, window.session.need_target()
        _armed(form)
        if pushed:
            _push(window, form)
        wielder, _, swung = _armed(form)
        modifiers = {"levels": wielder.combat_levels, "STR": swung.ocv_penalty}
        if shot == "aimed":
            modifiers["aimed"] = world.plan(target.plan).region_of(form.place()).to_hit
        elif shot:
            modifiers[f"{shot} shot"] = SHOTS[shot].ocv
        dcv = current_dcv(target, world.items(target.id))
        rolled = roll_to_hit(window.die, wielder["OCV"], modifiers, dcv)
        form.forget_attack()
        form.rolls["attack"], form.missed = rolled.words, not rolled.hits
        if rolled.hits:
            if shot != "aimed":
                _location(window, form, SHOTS.get(shot, ANYWHERE))
            _damage(window, form, critical=rolled.critical)


def location(window: MainWindow) -> None:
    with _rolling(window) as form:
        _location(window, form, ANYWHERE)


def damage(window: MainWindow) -> None:
    with _rolling(window) as form:
        form.overrule_miss()
        _damage(window, form, critical=False)


def push(window: MainWindow) -> None:
    with _rolling(window) as form:
        _push(window, form)


def push_strength(window: MainWindow) -> None:
    with _rolling(window) as form:
        _armed(form)
        form.chips["more"].setChecked(True)
        form.show_more()
        roll, form.rolls["more_str_push"] = roll_3d6(window.die, "EGO roll")
        form.more.fields["str_push"].setText(str(roll))


@contextmanager
def _rolling(window: MainWindow) -> Iterator[HitForm]:
    form = window.workspace.entry.hits()
    form.active = False
    try:
        yield form
    except Refused as refusal:
        form.complain(refusal)
        return
    finally:
        form.active = True
    form.refresh()
    form.body.take_focus()


def _armed(form: HitForm) -> tuple[Character, Weapon, Swing]:
    by = form.attacker()
    wielder, weapon, swung = by.armed(form.session.world) if by else (None, None, None)
    if not (wielder and weapon and swung):
        raise Refused("Name the attacker and the weapon, and the app can roll.", "by")
    return wielder, weapon, swung


def _push(window: MainWindow, form: HitForm) -> None:
    push_roll(*_armed(form)[:2])
    roll, form.rolls["push"] = roll_3d6(window.die, "Push")
    form.push.setText(str(roll))


def _location(window: MainWindow, form: HitForm, shot: Shot) -> None:
    plan = window.session.world.plan(window.session.need_target().plan)
    at, form.rolls["location"] = roll_location(window.die, plan, shot)
    form.location.setText(at.id)


def _damage(window: MainWindow, form: HitForm, *, critical: bool) -> None:
    dice = _armed(form)[2].dice
    rolled = most_damage(dice) if critical else roll_damage(window.die, dice)
    form.rolls["body"] = rolled.words
    form.set_normal(dice.normal)
    form.chips["after"].setChecked(False)
    if critical:
        form.chips["critical"].setChecked(True)
    form.body.setText(str(rolled.body))
    form.stun.setText("" if rolled.stun is None else str(rolled.stun))
