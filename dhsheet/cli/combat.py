"""hit, blast and strike."""

from argparse import Namespace

from dhsheet.campaign.actions.attacks import Attacker, Blast, BlastTarget, Hit
from dhsheet.campaign.actions.damage import HarmWeapon
from dhsheet.campaign.state import State
from dhsheet.cli.printing import print_entry, print_json
from dhsheet.rules.armor import Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.locations import find_location
from dhsheet.rules.refusal import Refused
from dhsheet.rules.swing import Effort
from dhsheet.user.opening import open_campaign


def run_hit(options: Namespace) -> None:
    if options.ruined and not options.critical:
        raise Refused("--ruined goes with --critical.")
    if options.normal and options.killing:
        raise Refused("Damage is either --normal or --killing.")
    with open_campaign(options.file) as campaign:
        world = campaign.world
        target = world.named(options.name)
        at = find_location(world.plan(target.plan), options.location).id
        by = _attacker(world, options)
        swung = by.armed(world)[2] if by else None
        blow = Blow(
            options.body,
            options.stun,
            normal=options.normal or bool(swung and swung.dice.normal and not options.killing),
            after_defenses=options.after_defenses,
            piercing=options.piercing,
            energy=options.energy,
        )
        critical = Fate(options.ruined or Fate.REMOVE) if options.critical else None
        entry = campaign.do(Hit(target.id, at, blow, critical, by))
    if options.json:
        steps = [step.text for step in entry.steps]
        dice = str(swung.dice) if swung else None
        print_json({"number": entry.number, "text": entry.text, "steps": steps, "dice": dice})
    else:
        print_entry(entry)


def run_blast(options: Namespace) -> None:
    blow = Blow(
        options.body, options.stun, options.normal, piercing=options.piercing, energy=options.energy
    )
    with open_campaign(options.file) as campaign:
        # Someone named twice is still caught once.
        ids = dict.fromkeys(campaign.world.named(name).id for name in options.names)
        print_entry(campaign.do(Blast(blow, tuple(map(BlastTarget, ids)))))


def run_strike(options: Namespace) -> None:
    with open_campaign(options.file) as campaign:
        weapon = campaign.world.weapon_named(campaign.world.named(options.name), options.weapon)
        print_entry(campaign.do(HarmWeapon(weapon.id, options.body)))


def _attacker(state: State, options: Namespace) -> Attacker | None:
    effort = Effort(options.push, options.str_push, options.extra_str or 0, options.extra_dc or 0)
    if options.by is None:
        if options.weapon is not None or options.unarmed or effort != Effort():
            raise Refused("Name the attacker with --by.")
        return None
    wielder = state.named(options.by)
    if options.weapon is not None:
        if options.unarmed:
            raise Refused("An attack is either --unarmed or --with a weapon.")
        return Attacker(wielder.id, state.weapon_named(wielder, options.weapon).id, effort)
    at_hand = [one for one in state.weapons(wielder.id) if one.ready and one.damage]
    only = at_hand[0].id if len(at_hand) == 1 and not options.unarmed else ""
    return Attacker(wielder.id, only, effort)
