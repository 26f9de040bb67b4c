"""Stopping in the pit box renews tyres, brakes and bodywork."""

from pyglm.glm import length

from components.bike import Bike, Brakes, Tyres
from components.body import Body
from components.combat import Stability
from components.events import Serviced
from components.race import PitStop, Progress
from components.rules import Rules
from components.track import PitBox, RoadPosition, Track
from systems.world import World


def service(world: World, dt: float) -> None:
    box, rules = world.single(Track).pit, world.single(Rules).race
    if box is None:
        return
    for entity, stop, bike, body, road in world.query(PitStop, Bike, Body, RoadPosition):
        if not (in_box(box, road) and bike.ridden and length(body.velocity) < rules.pit_stopped_mps):
            stop.since_tick, stop.done = None, False
        elif stop.since_tick is None:
            stop.since_tick = world.tick
        elif not stop.done and world.tick - stop.since_tick >= rules.pit_ticks:
            stop.done, bike.damage = True, 0.0
            stop.fresh_at_m, stop.saves_s = world.get(entity, Progress).ridden_m, 0.0
            world.add(entity, Tyres(), Brakes())
            world.get(entity, Stability).bruise = 0.0
            world.send(Serviced(entity))


def in_box(box: PitBox, road: RoadPosition) -> bool:
    return (
        box.along_m[0] <= road.distance_m <= box.along_m[1]
        and box.lateral_m[0] <= road.lateral_m <= box.lateral_m[1]
    )
