"""What throws up particles and leaves marks, read from the simulation's state and events."""

import numpy as np
from pyglm.glm import cross, distance, dvec3, length

from components.bike import Bike, Boost, Footing
from components.body import Body
from components.effects import EffectRules, Flattened, Particles, SkidMarks
from components.events import Crashed, SurfaceImpact
from components.track import RoadPosition, Surface, Track
from components.view import Camera
from components.weather import Conditions
from systems.camera.follow import drawn_pose
from systems.maths import damp, ramp
from systems.render.models.bike import shape_of
from systems.render.models.bike.parts import REAR_AXLE
from systems.render.riders.rig import leaning
from systems.road.ground import ground_under
from systems.world import World

TYRE_HALF_WIDTH_M = 0.1
LONGEST_MARK_M = 8.0  # any further, and the bike was moved


def emit(
    world: World, name: str, place: dvec3, velocity: dvec3, amount: float = 1.0, over_s: float = 0.0
) -> None:
    """Release `amount` times a kind's count, as if spread over the last `over_s` of a moving source."""
    rules, particles = world.single(EffectRules), world.single(Particles)
    kind, random = rules.particles[name], particles.random
    count = int(kind.count * amount * particles.share + random.random())
    if count and any(distance(camera.position, place) < rules.within_m for _, camera in world.query(Camera)):
        mean, born = velocity * kind.carried + dvec3(0, kind.lift_mps, 0), []
        for _ in range(min(count, rules.most_particles)):
            own = mean + dvec3(random.gauss(), random.gauss(), random.gauss()) * kind.spread_mps
            start = place + (own - velocity) * random.uniform(0, over_s)
            born.append([*start.to_list(), *own.to_list(), 0.0, random.uniform(*kind.life_s)])
        rows = np.concatenate([particles.alive[name], born]) if name in particles.alive else np.array(born)
        particles.alive[name] = rows[-rules.most_particles :]


def move_particles(world: World, dt: float) -> None:
    """A row is a position, a velocity, the share of its life that has passed, and that life in seconds."""
    kinds, alive = world.single(EffectRules).particles, world.single(Particles).alive
    for name, rows in list(alive.items()):
        rows[:, :3] += rows[:, 3:6] * dt
        rows[:, 3:6] *= 1.0 - damp(dt, kinds[name].drag_s)
        rows[:, 4] -= kinds[name].gravity_mps2 * dt
        rows[:, 6] += dt / rows[:, 7]
        alive[name] = rows[rows[:, 6] < 1.0]
        if not len(alive[name]):
            del alive[name]


def burst_on_hits(world: World, dt: float) -> None:
    for impact in world.events(SurfaceImpact):
        body = world.get(impact.bike, Body)
        # By now the bike has moved on from where it hit.
        place = drawn_pose(world, body)[0] - impact.normal * 0.4
        emit(world, "spark", place, body.velocity + impact.normal * 2.0, impact.severity, dt)
    for crash in world.events(Crashed):
        body = world.get(crash.bike, Body)
        for name, amount in ("spark", 2.0), ("debris", 1.5), ("smoke", 0.04):
            emit(world, name, drawn_pose(world, body)[0], body.velocity, amount)


def trail_from_bikes(world: World, dt: float) -> None:
    rules, skids = world.single(EffectRules), world.single(SkidMarks)
    is_wet = world.single(Conditions).is_wet
    for entity, bike, body, footing, boost in world.query(Bike, Body, Footing, Boost):
        if boost.firing:
            frame, tips = leaning(world, entity), shape_of(bike.spec).exhausts
            flame = "free_flame" if boost.free_s > 0.0 else "flame"
            for tip in tips:
                emit(world, flame, frame * dvec3(tip), body.velocity, dt / len(tips), dt)
        dustiness = ramp(length(body.velocity), rules.dust_mps)
        on_ground = footing.supported and bike.ridden
        if not bike.ridden and dustiness:
            for name, amount in ("dust", 0.15), ("spark", 3.0):
                emit(world, name, drawn_pose(world, body)[0], body.velocity, dustiness * dt * amount, dt)
        elif on_ground and footing.surface in (Surface.TERRAIN, Surface.DIRT):
            emit(world, "dust", _rear_contact(world, entity), body.velocity, dustiness * dt, dt)
        elif on_ground and is_wet:
            thrown = ramp(footing.forward_mps, rules.rain.spray_mps)
            emit(world, "spray", _rear_contact(world, entity), body.velocity, thrown * dt, dt)
        slide = ramp(abs(footing.slip_mps), rules.skid_slip_mps)
        if slide and on_ground and footing.surface is not Surface.TERRAIN:
            contact = _rear_contact(world, entity)
            emit(world, "smoke", contact + footing.normal * 0.2, body.velocity, slide * dt, dt)
            _lay_mark(world, entity, contact, slide)
        else:
            skids.ends.pop(entity, None)


def _rear_contact(world: World, bike: int) -> dvec3:
    point = leaning(world, bike) * dvec3(0, 0, REAR_AXLE[2])
    height, _, _ = ground_under(world.single(Track), point, world.get(bike, RoadPosition).station)
    return dvec3(point.x, height + 0.02, point.z)


def _lay_mark(world: World, bike: int, contact: dvec3, darkness: float) -> None:
    rules, skids = world.single(EffectRules), world.single(SkidMarks)
    run = contact - skids.ends.setdefault(bike, contact)
    if length(run) >= rules.skid_every_m:
        skids.ends[bike] = contact
        if length(run) < LONGEST_MARK_M:
            across = cross(run, world.get(bike, Footing).normal) * (TYRE_HALF_WIDTH_M / length(run))
            mark = [*(contact - run / 2), *(run / 2), *across, darkness]
            skids.marks = np.vstack([skids.marks[1 - rules.most_skid_marks :], mark])


def flatten_scenery(world: World, dt: float) -> None:
    flattened, reach_m = world.single(Flattened), world.single(EffectRules).flatten_within_m
    for _, bike, body, footing in world.query(Bike, Body, Footing):
        if footing.surface is Surface.TERRAIN or not bike.ridden:
            path = np.array(body.velocity) * dt
            place, span_m = np.array(drawn_pose(world, body)[0] - dvec3(0, 0.5, 0)), reach_m + abs(path[0])
            near = slice(*flattened.sorted_xs.searchsorted((place[0] - span_m, place[0] + span_m)))
            offsets = flattened.places[near] - place
            along = (offsets @ path / (path @ path + 1e-9)).clip(-1.0, 0.0)
            hit = np.linalg.norm(offsets - np.outer(along, path), axis=1) < reach_m
            for x, y, z in flattened.places[near][hit].tolist():
                if x not in flattened.xs:
                    flattened.xs.append(x)
                    emit(world, "debris", dvec3(x, y + 0.6, z), body.velocity)
