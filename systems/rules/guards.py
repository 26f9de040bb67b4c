"""The guard: held up, it blocks a swing, and freshly raised, it parries one."""

from components.body import Collider
from components.clock import LONG_AGO
from components.combat import Guard, Stagger, Strike
from components.command import Command
from components.fight_rules import FightRules
from components.race import Race
from systems.world import World


def raise_guards(world: World, dt: float) -> None:
    """It runs before the strikes, so that a guard that arrives with the blow wins."""
    race, rules, tick = world.single(Race), world.single(FightRules).guard, world.tick
    for entity, guard, command in world.query(Guard, Command):
        if not (command.guard or guard.held or guard.up):
            continue
        strike = world.get(entity, Strike)
        is_open = (
            strike.is_coming or strike.has_missed or tick < world.get(entity, Stagger).reeling_until_tick
        )
        may_guard = race.combat and race.started and not (is_open or world.get(entity, Collider).ghost)
        if command.guard and not guard.held:
            guard.has_stopped = False
            guard.parry_until_tick = tick + rules.parry_ticks if tick >= guard.rested_tick else LONG_AGO
        elif guard.held and not command.guard:  # one that stopped nothing has to rest, or tapping would parry
            guard.rested_tick = tick if guard.has_stopped else tick + rules.rest_ticks
        is_up = may_guard and (command.guard or tick <= guard.parry_until_tick)  # a well-timed tap is enough
        if is_up and not guard.up:
            guard.raised_tick = tick
        guard.held, guard.up = command.guard, is_up
