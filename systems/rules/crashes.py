"""A crash parts rider and bike, and leaves both to tumble until recovery."""

from dataclasses import replace

from pyglm.glm import cross, dvec3

from components.bike import Bike, Boost, Footing, Steering, Wheel
from components.body import Body, Collider, Tumble
from components.combat import Crash, CrashReason, Fall, Falls, Stability, ThrownRider
from components.events import Crashed, SceneryContact, Takedown
from components.race import Dice, Progress
from components.rules import Rules
from components.track import RoadPosition, Track
from systems.maths import roll
from systems.physics.integrator import UP, place
from systems.road.features import feature_at
from systems.road.ribbon import frame_at
from systems.rules.harm import impact_severity
from systems.world import World

SEAT_HEIGHT_M = 0.45  # above the bike's reference
RIDER_RADIUS_M = 0.3
RIDER_SPIN_SHARE = 0.7  # of the bike's


def judge_crashes(world: World, dt: float) -> None:
    rules = world.single(Rules).harm
    for contact in world.events(SceneryContact):
        if impact_severity(rules, contact) >= 1.0:
            crash(world, contact.body, CrashReason.LANDING if contact.ground else CrashReason.OBSTACLE)
    for entity, stability in world.query(Stability):
        if stability.value <= 0.0:
            crash(world, entity, CrashReason.UNSEATED)
    if (track := world.single(Track)).features:
        for entity, _, body, road in world.query(Bike, Body, RoadPosition):
            feature = feature_at(track, road.station)
            if feature and feature.kind == "gap" and body.position.y < frame_at(track.ribbon, road)[0].y:
                crash(world, entity, CrashReason.LANDING)


def crash(world: World, entity: int, reason: CrashReason) -> None:
    """Throw the rider off. Anything but a ridden bike is left as it is."""
    bike = world.find(entity, Bike)
    if bike is None or not bike.ridden:
        return
    bike.ridden = False
    world.get(entity, Collider).ghost = True
    front, rear = (Wheel(-bike.spec.suspension.travel_m, touching=False) for _ in range(2))
    world.add(
        entity,
        Crash(reason, world.tick),
        Tumble(bike.spec.radius_m),
        Steering(),
        Footing(front, rear, supported=False),
    )

    body, stability = world.get(entity, Body), world.get(entity, Stability)
    rules, dice = world.single(Rules).harm, world.single(Dice)
    recent = world.tick - stability.blamed_tick <= rules.blame_ticks
    away = -stability.kicked_from if recent else roll(dice, -1.0, 1.0)
    body.spin = body.forward * (rules.topple_rps * away) + body.up * roll(dice, *rules.slew_rps)
    _throw_rider(world, entity, body, away)
    fall = Fall(reason, stability.blamed, stability.blow) if recent else Fall(reason)
    if world.get(entity, Progress).active:
        world.get(entity, Falls).each.append(fall)
    world.get(entity, Boost).free_s = 0.0
    world.send(Crashed(entity, reason, fall.by))
    if fall.by is not None:
        world.send(Takedown(fall.by, entity, stability.blow))


def _throw_rider(world: World, entity: int, bike: Body, away: float) -> None:
    rules = world.single(Rules).harm
    rider = Body(rules.rider_mass_kg)
    place(rider, bike.position + UP * SEAT_HEIGHT_M, bike.forward, bike.up)
    right = cross(bike.forward, bike.up)
    rider.velocity = bike.velocity + dvec3(0.0, rules.throw_up_mps, 0.0) + right * away
    rider.spin = (bike.forward * away - right) * rules.topple_rps * RIDER_SPIN_SHARE
    shape = Collider(0.0, RIDER_RADIUS_M, RIDER_RADIUS_M, ghost=True)
    world.spawn(
        ThrownRider(entity), rider, shape, Tumble(RIDER_RADIUS_M), replace(world.get(entity, RoadPosition))
    )
