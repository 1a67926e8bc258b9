"""hit, blast and strike."""

from argparse import Namespace

from dhsheet.campaign.actions.attacks import Blast, BlastTarget
from dhsheet.campaign.actions.damage import HarmWeapon
from dhsheet.campaign.attack_in_progress import AttackInProgress
from dhsheet.campaign.state import State
from dhsheet.cli.printing import print_entry, print_json
from dhsheet.rules.armor import Fate
from dhsheet.rules.blows import Blow
from dhsheet.rules.characters import Character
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
        attack = _attack(world, options, target).with_location(at)
        if options.normal or options.killing:
            attack = attack.with_normal(options.normal)
        attack = attack.with_body(options.body).with_stun(options.stun)
        attack = attack.with_flags(
            after_defenses=options.after_defenses,
            piercing=options.piercing,
            energy=options.energy,
            critical=options.critical,
        ).with_fate(Fate(options.ruined or Fate.REMOVE))
        by = attack.by()
        swung = by.armed(world)[2] if by else None
        entry = campaign.do(attack.action(world))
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


def _attack(state: State, options: Namespace, target: Character) -> AttackInProgress:
    attack = AttackInProgress(target.id)
    effort = Effort(options.push, options.str_push, options.extra_str or 0, options.extra_dc or 0)
    if options.by is None:
        if options.weapon is not None or options.unarmed or effort != Effort():
            raise Refused("Name the attacker with --by.")
        return attack
    wielder = state.named(options.by)
    weapon = "" if options.unarmed else None
    if options.weapon is not None:
        if options.unarmed:
            raise Refused("An attack is either --unarmed or --with a weapon.")
        weapon = state.weapon_named(wielder, options.weapon).id
    return attack.with_attacker(state, wielder.id, weapon).with_effort(effort)
