"""What bikes leave behind them: flames, dust, spray, smoke and skid marks."""

import numpy as np
from pyglm.glm import cross, dvec3, length

from components.bike import Bike, Boost, Footing
from components.body import Body
from components.effects import EffectRules, SkidMarks
from components.track import RoadPosition, Surface, Track
from components.weather import Conditions
from systems.camera.follow import drawn_pose
from systems.maths import ramp
from systems.render.effects.emitters import emit
from systems.render.models.bike import shape_of
from systems.render.models.bike.parts import REAR_AXLE
from systems.render.riders.rig import leaning
from systems.road.ground import ground_under
from systems.world import World

TYRE_HALF_WIDTH_M = 0.1
LONGEST_MARK_M = 8.0  # any further, and the bike was moved
DUSTY = (Surface.TERRAIN, Surface.DIRT)


def trail_from_bikes(world: World, dt: float) -> None:
    rules, skids = world.single(EffectRules), world.single(SkidMarks)
    is_wet = world.single(Conditions).is_wet
    for entity, bike, body, footing, boost in world.query(Bike, Body, Footing, Boost):
        if boost.firing:
            frame, tips = leaning(world, entity), shape_of(bike.spec).exhausts
            flame = "free_flame" if boost.free_s > 0.0 else "flame"
            for tip in tips:
                emit(world, flame, frame * dvec3(tip), body.velocity, dt / len(tips), dt)
        on_ground = footing.supported and bike.ridden
        if not bike.ridden:
            dustiness = ramp(length(body.velocity), rules.dust_mps)
            for name, amount in ("dust", 0.15), ("spark", 3.0):
                emit(world, name, drawn_pose(world, body)[0], body.velocity, dustiness * dt * amount, dt)
        elif on_ground and footing.surface in DUSTY:
            dustiness = ramp(length(body.velocity), rules.dust_mps)
            emit(world, "dust", _rear_contact(world, entity), body.velocity, dustiness * dt, dt)
        elif on_ground and is_wet:
            thrown = ramp(footing.forward_mps, rules.rain.spray_mps)
            under_m = bike.spec.suspension.ride_height_m - footing.rear.compression_m
            tyre = drawn_pose(world, body)[0] - body.forward * REAR_AXLE[2] - body.up * under_m
            emit(world, "spray", tyre, body.velocity, thrown * dt, dt)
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
