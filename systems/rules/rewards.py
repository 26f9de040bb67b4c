"""What fighting wins: boost that does not drain, and for a takedown, stability too."""

from components.bike import Bike, Boost
from components.combat import Stability
from components.events import KickLanded, Parried, SwingLanded, Takedown
from components.fight_rules import FightRules
from components.race import Race
from systems.world import World


def reward_fighters(world: World, dt: float) -> None:
    rules = world.single(FightRules).rewards
    for kick in world.events(KickLanded):
        _give_boost(world, kick.bike, rules.hit_s)
    for swing in world.events(SwingLanded):
        _give_boost(world, swing.bike, rules.hit_s)
    for parry in world.events(Parried):
        _give_boost(world, parry.bike, rules.parry_s)
    for takedown in world.events(Takedown):
        if world.single(Race).combat and world.get(takedown.bike, Bike).ridden:
            _give_boost(world, takedown.bike, rules.takedown_s)
            world.get(takedown.bike, Stability).value = 1.0


def _give_boost(world: World, entity: int, seconds: float) -> None:
    boost = world.get(entity, Boost)
    boost.free_s, boost.spent = min(boost.free_s + seconds, world.single(FightRules).rewards.most_s), False
