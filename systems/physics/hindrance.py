"""What fighting takes from the ride: a stagger, a raised guard and a miss all cost drive."""

from components.bike import Footing, Pedals
from components.body import Body
from components.combat import Guard, Stagger, Strike, StrikePhase
from components.fight_rules import FightRules
from systems.world import World

_RECOVERY = StrikePhase.RECOVERY


def hinder_fighters(world: World, dt: float) -> None:
    rules, tick = world.single(FightRules), world.tick
    for entity, pedals, stagger, guard, strike in world.query(Pedals, Stagger, Guard, Strike):
        if tick < stagger.until_tick:
            body, footing = world.get(entity, Body), world.get(entity, Footing)
            pedals.throttle = 0.0
            body.force -= footing.ahead * (footing.forward_mps * stagger.scrub_per_s * body.mass_kg)
        if guard.up:
            pedals.throttle, pedals.boost = pedals.throttle * rules.guard.throttle, False
        elif strike.phase is _RECOVERY and strike.has_missed:
            pedals.throttle *= rules.missed_throttle
