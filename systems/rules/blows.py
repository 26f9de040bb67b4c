"""What happens when a strike meets a rider: a hit, a block or a parry."""

from components.bike import Bike, Boost, Footing
from components.body import Body, Collider
from components.combat import KICK, PARRY, Guard, Side, Stability, Stagger, Strike, StrikePhase
from components.events import Blocked, GuardBroken, Hurt, KickLanded, Parried, SwingLanded
from components.fight_rules import FightRules
from components.race import Race
from systems.rules.harm import blame, unsettle
from systems.rules.weapons import steal
from systems.world import World


def land(world: World, attacker: int, victim: int, strike: Strike) -> None:
    rules, guard = world.single(FightRules), world.get(victim, Guard)
    if strike.move == KICK and not (guard.up and guard.stops_kicks):
        _hurt(world, attacker, victim, strike, rules.guard.kicked_share if guard.up else 1.0)
        world.send(KickLanded(attacker, victim, strike.side))
        if guard.up:
            guard.up = False
            world.get(victim, Stagger).reeling_until_tick = world.tick + rules.guard.broken_ticks
            world.send(GuardBroken(victim, attacker))
    elif not guard.up:
        _hurt(world, attacker, victim, strike, 1.0)
        world.send(SwingLanded(attacker, victim, strike.side, strike.move))
    else:
        guard.has_stopped = True
        if world.tick <= guard.parry_until_tick:
            _parry(world, attacker, victim, strike)
        else:
            world.send(Blocked(victim, attacker, strike.side, strike.move))


def strike_from_nowhere(world: World, hurt: Hurt, push_mps: float) -> bool:
    """A mod's blow. It has a kick's grace, and no guard stops it. Right is positive."""
    stability, body = world.get(hurt.bike, Stability), world.get(hurt.bike, Body)
    is_spared = world.tick < max(stability.grace_until_tick, world.single(Race).green_tick)
    if is_spared or world.get(hurt.bike, Collider).ghost:
        return False
    body.velocity = body.velocity + world.get(hurt.bike, Footing).across * push_mps
    stability.grace_until_tick = world.tick + world.single(FightRules).strikes[KICK].grace_ticks
    stability.kicked_from = Side.RIGHT if push_mps < 0.0 else Side.LEFT
    unsettle(stability, hurt.amount, world.tick)
    if hurt.by is not None:
        blame(stability, hurt.by, hurt.blow, world.tick)
        world.get(hurt.bike, Stagger).shoved_by = hurt.by
    world.send(hurt)
    return True


def _hurt(world: World, attacker: int, victim: int, strike: Strike, share: float) -> None:
    rules, felt = world.single(FightRules), world.get(victim, Bike).spec.kick_felt
    rule, body, stability = rules.strikes[strike.move], world.get(victim, Body), world.get(victim, Stability)
    body.velocity = body.velocity + world.get(attacker, Footing).across * (rule.push_mps * felt * strike.side)
    stability.grace_until_tick, stability.kicked_from = world.tick + rule.grace_ticks, Side(-strike.side)
    stability.bruise = min(stability.bruise + rule.bruise * felt, rules.bruises.most)
    unsettle(stability, rule.stability_cost * felt * share, world.tick)
    blame(stability, attacker, strike.move, world.tick)

    stagger, boost = world.get(victim, Stagger), world.get(victim, Boost)
    stagger.until_tick, stagger.scrub_per_s = world.tick + round(rule.stagger_ticks * share), rule.scrub_per_s
    stagger.shoved_by, stagger.winded_until_tick = attacker, world.tick + rules.winded_ticks
    boost.charge = boost.free_s = 0.0
    theirs = world.get(victim, Strike)
    if theirs.phase is StrikePhase.WINDUP and theirs.move != KICK:  # a kick is too quick to be stopped
        theirs.phase = StrikePhase.READY


def _parry(world: World, attacker: int, defender: int, strike: Strike) -> None:
    rules = world.single(FightRules).parry
    stability, stagger = world.get(attacker, Stability), world.get(attacker, Stagger)
    stability.kicked_from = strike.side
    unsettle(stability, rules.stability_cost, world.tick)
    blame(stability, defender, PARRY, world.tick)
    stagger.until_tick, stagger.scrub_per_s = world.tick + rules.stagger_ticks, rules.scrub_per_s
    stagger.reeling_until_tick = world.tick + rules.reel_ticks
    world.send(Parried(defender, attacker, strike.side, strike.move))
    steal(world, defender, attacker)
