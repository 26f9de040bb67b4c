"""What fighting wins: boost that does not drain, a second wind, and bruises healed."""

from components.bike import Bike, Boost
from components.clock import LONG_AGO
from components.combat import Stability, Stagger
from components.events import KickLanded, Parried, SwingLanded, Takedown
from components.fight_rules import FightRules
from components.race import Race
from systems.world import World


def reward_fighters(world: World, dt: float) -> None:
    rules = world.single(FightRules).rewards
    for kick in world.events(KickLanded):
        _reward(world, kick.bike, rules.hit_s)
    for swing in world.events(SwingLanded):
        _reward(world, swing.bike, rules.hit_s)
    for parry in world.events(Parried):
        _reward(world, parry.bike, rules.parry_s)
    for takedown in world.events(Takedown):
        if world.single(Race).combat and world.get(takedown.bike, Bike).ridden:
            _reward(world, takedown.bike, rules.takedown_s)
            world.get(takedown.bike, Stability).restore()


def win_boost(world: World, boost: Boost, seconds: float) -> None:
    boost.free_s, boost.spent = min(boost.free_s + seconds, world.single(FightRules).rewards.most_s), False


def _reward(world: World, entity: int, boost_s: float) -> None:
    rules, stability = world.single(FightRules), world.get(entity, Stability)
    win_boost(world, world.get(entity, Boost), boost_s)
    stability.bruise = max(stability.bruise - rules.bruises.healed_by_hit, 0.0)
    world.get(entity, Stagger).winded_until_tick = LONG_AGO
