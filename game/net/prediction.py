"""The real physics, for the few bikes that matter to one player.

They run in a small world of their own, which holds the very same components as the world that is shown.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from components.bike import Assists, Bike
from components.body import Body, Tumble
from components.clock import LONG_AGO, TICK_S
from components.combat import KICK, Guard, Stability, Strike, StrikePhase, Weapon
from components.command import Command
from components.props import Hitbox, Origin, Prop
from components.race import Race
from components.rival import Defence
from components.track import Neighbours, RoadPosition, Track
from game.net.rules import online_rules
from game.race.schedule import PREDICTED, add_simulation
from systems.ai.defence import is_guarding
from systems.input.commands import copy_command
from systems.road.ribbon import follow_road, gap_along
from systems.rules.strikes import run_strikes
from systems.schedule import Schedule
from systems.world import World

PROPS_WITHIN_M = 70.0  # a truck and a bike, head on, for as long as a prediction lasts


class Predictor:
    def __init__(self, shown: World, own: int | None) -> None:
        self._own = own
        self.world, self._shown, self._schedule = World(), shown, Schedule()
        add_simulation(self._schedule)
        self._schedule.tick_systems = [
            each for each in self._schedule.tick_systems if each.system in PREDICTED
        ]
        self._schedule.timed = False
        for entry in self._schedule.tick_systems:
            entry.system = self._strike if entry.system is run_strikes else entry.system
        self.bikes: Sequence[int] = ()
        self._cast: tuple[object, ...] = ()
        self._felled: set[int] = set()  # by a predicted blow. They ride on for now, but strike no more

    def start(self, bikes: Sequence[int], tick: int) -> None:
        """These bikes are as they were at this tick. The props near the first are taken back to it."""
        shown, world = self._shown, self.world
        props = self._props_near(bikes[0]) if bikes else []
        cast = shown.shape, [(bike, shown.get(bike, Bike).ridden) for bike in sorted(bikes)], props
        self.bikes, world.tick, self._felled = bikes, tick, set()
        if cast != self._cast:
            self._cast = cast
            self._gather(props)
        for entity in props:
            now, then, ago_s = shown.get(entity, Prop), world.get(entity, Prop), (shown.tick - tick) * TICK_S
            for name in Prop.__match_args__:
                setattr(then, name, getattr(now, name))
            then.distance_m -= now.speed_mps * ago_s
        follow_road(world, 0.0)

    def tick(self, command: Command | None) -> list[Any]:
        """The others hold their last commands, and a rival guards when it means to. Returns the events."""
        for _, defence, theirs in self.world.query(Defence, Command):
            theirs.guard = is_guarding(defence, self.world.tick)
        if command is not None and self._own is not None and self._own in self.bikes:
            copy_command(command, self.world.get(self._own, Command))
        self._schedule.tick(self.world)
        return self.world.all_events()

    @contextmanager
    def harmless(self) -> Iterator[None]:
        """A predicted blow shoves. What it costs, and who then has the weapon, waits for the host's word."""
        kept = [
            (stability, stability.value, stability.bruise, weapon, weapon.name)
            for _, stability, weapon in self.world.query(Stability, Weapon)
        ]
        yield
        for stability, value, bruise, weapon, name in kept:
            stability.value, stability.bruise, weapon.name = value, bruise, name

    def _strike(self, world: World, dt: float) -> None:
        """Another person may have raised a guard that we have yet to hear of. A swing only touches them."""
        is_swinging = any(each.is_coming and each.move != KICK for _, each in world.query(Strike))
        people = world.query(Guard, Assists) if is_swinging else ()
        unknown = [guard for bike, guard, _ in people if bike != self._own and not guard.up]
        for guard in unknown:
            guard.up, guard.parry_until_tick = True, LONG_AGO
        run_strikes(world, dt, online_rules().prediction.sure_m)
        for guard in unknown:
            guard.up = False
        for bike, stability, strike in world.query(Stability, Strike):
            if stability.value <= 0.0 or bike in self._felled:
                self._felled.add(bike)
                strike.phase, strike.queued, strike.swing_queued = StrikePhase.READY, None, False

    def _props_near(self, bike: int) -> list[int]:
        shown = self._shown
        ribbon, here_m = shown.single(Track).ribbon, shown.get(bike, RoadPosition).distance_m
        return [
            entity
            for entity, prop, hitbox, _ in shown.query(Prop, Hitbox, Origin)
            if hitbox.solid and abs(gap_along(ribbon, here_m, prop.distance_m)) < PROPS_WITHIN_M
        ]

    def _gather(self, props: Sequence[int]) -> None:
        shown, world = self._shown, self.world
        for entity, _ in world.entities():
            world.despawn(entity)
        for entity in shown.query(Race)[0][0], shown.query(Track)[0][0], *self.bikes:
            world.spawn_as(entity, *(each for each in shown.components(entity) if type(each) is not Tumble))
        for bike, machine, _ in world.query(Bike, Body):
            world.add(bike, Neighbours([each for each in self.bikes if each != bike]))
            world.add(bike, *[Tumble(machine.spec.radius_m)] * (not machine.ridden))
        for entity in props:
            parts = replace(shown.get(entity, Prop)), shown.get(entity, Hitbox), shown.get(entity, Origin)
            world.spawn_as(entity, *parts)
