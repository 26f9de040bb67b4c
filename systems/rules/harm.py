"""What contacts cost in stability and damage, and how stability returns."""

from components.bike import Bike
from components.combat import BUMP, Stability, Stagger
from components.events import BikeContact, Bumped, Damaged, SceneryContact, Slammed
from components.fight_rules import FightRules
from components.rules import HarmRules, Rules
from systems.maths import ramp
from systems.world import World


def unsettle(stability: Stability, cost: float, tick: int) -> None:
    stability.value = max(0.0, stability.value - cost)
    stability.hurt_tick = tick


def blame(stability: Stability, culprit: int, blow: str, tick: int) -> None:
    stability.blamed, stability.blow, stability.blamed_tick = culprit, blow, tick


def suffer_slams(world: World, dt: float) -> None:
    """A rider who is shoved into something is hurt again, and so is a rider whom they are shoved into."""
    slam_mps = world.single(FightRules).shove.slam_mps
    for scrape in world.events(SceneryContact):
        if not scrape.ground and scrape.closing_mps >= slam_mps:
            _slam(world, scrape.body)
    for bump in world.events(BikeContact):
        if bump.closing_mps >= slam_mps:
            _slam(world, bump.striker, bump.struck)
            _slam(world, bump.struck, bump.striker)


def _slam(world: World, entity: int, into: int | None = None) -> None:
    stagger = world.find(entity, Stagger)
    if stagger is None or (attacker := stagger.shoved_by) is None or attacker == into:
        return
    stagger.shoved_by, own = None, world.get(entity, Stability)
    for each in (entity, into) if world.tick < own.grace_until_tick else ():
        if each is not None:
            stability = world.get(each, Stability)
            unsettle(stability, world.single(FightRules).shove.slam_cost, world.tick)
            blame(stability, attacker, own.blow, world.tick)
            world.send(Slammed(each, attacker))


def suffer_bumps(world: World, dt: float) -> None:
    rules = world.single(Rules).harm
    for contact in world.events(BikeContact):
        if contact.closing_mps <= rules.bump_closing_mps[0]:
            continue
        for entity, other in (contact.striker, contact.struck), (contact.struck, contact.striker):
            stability = world.get(entity, Stability)
            if world.tick - stability.bump_tick < rules.bump_cooldown_ticks:
                continue
            stability.bump_tick = world.tick
            world.send(Bumped(entity, other))
            if world.tick >= stability.grace_until_tick:
                # Between equal bikes each takes over half the closing speed; a heavier one feels less.
                felt_mps = min(
                    contact.closing_mps, 2 * contact.impulse_ns / world.get(entity, Bike).spec.mass_kg
                )
                unsettle(stability, rules.bump_max_cost * ramp(felt_mps, rules.bump_closing_mps), world.tick)
                was_hit = stability.blow != BUMP and world.tick - stability.blamed_tick <= rules.blame_ticks
                if entity == contact.struck and not was_hit:
                    blame(stability, other, BUMP, world.tick)


def suffer_impacts(world: World, dt: float) -> None:
    rules = world.single(Rules).harm
    for contact in world.events(SceneryContact):
        bike, severity = world.find(contact.body, Bike), impact_severity(rules, contact)
        if bike is None or not bike.ridden or not severity:
            continue
        stability = world.get(contact.body, Stability)
        if severity < 1.0 and world.tick - stability.impact_tick < rules.impact_cooldown_ticks:
            continue
        stability.impact_tick = world.tick
        if world.tick >= stability.grace_until_tick:
            unsettle(stability, rules.impact_max_cost * severity, world.tick)
        damage = rules.impact_max_damage * severity**2  # squared, so that only hard knocks tell
        bike.damage = min(1.0, bike.damage + damage)
        world.send(Damaged(contact.body, damage))


def impact_severity(rules: HarmRules, contact: SceneryContact) -> float:
    """0 for a harmless contact, up to 1 for one that is a crash."""
    speed = min(contact.closing_mps, contact.impulse_mps)
    return ramp(speed, rules.ground_mps if contact.ground else rules.wall_mps)


def steady(world: World, dt: float) -> None:
    rules, fade_per_s = world.single(Rules).harm, world.single(FightRules).bruises.fade_per_s
    for _, stability in world.query(Stability):
        if stability.value < 1.0 and world.tick - stability.hurt_tick > rules.steady_after_ticks:
            stability.bruise = max(stability.bruise - fade_per_s * dt, 0.0)
            most = max(1.0 - stability.bruise, stability.value)
            stability.value = min(stability.value + rules.steady_per_s * dt, most)
