"""One surface, and one outcome at any frame rate."""

import random

import numpy as np
from pyglm import glm

from components.command import Command
from components.rules import Rules
from components.theme import Theme
from components.track import Surface
from game.base import tuning
from systems.render.models import land
from systems.road.ground import ground_under, terrain_under
from systems.road.ribbon import frame_at, road_position
from systems.rules.progress import crossing
from systems.schedule import Phase
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.ride import Ride


def surface_errors(track):
    """The worst of each, at the left edge, the middle and the right edge of the road."""
    ribbon, rules = track.ribbon, tuning.load("rules", Rules).race
    mesh = land.road(track, tuning.load(f"themes/{track.theme}", Theme), np.zeros(len(ribbon.centre)))
    corners = mesh.positions[mesh.triangles]
    per_station = len(corners) // (len(ribbon.centre) - 1)
    apart = skew = poking = illegal = 0
    for station in range(0, len(ribbon.centre) - 1, 3):
        left, right = np.minimum(ribbon.road[station], ribbon.road[station + 1])
        for lateral_m in -0.97 * left, 0.1, 0.97 * right:
            at = road_position(ribbon, ribbon.start_m + (station + 0.4) * ribbon.step_m, float(lateral_m))
            point, forward, up = frame_at(ribbon, at)
            height, _, surface = ground_under(track, point, station)
            drawn = _height_in(corners[station * per_station : (station + 1) * per_station], point)
            apart = max(apart, abs(drawn - height))
            skew = max(skew, abs(glm.dot(forward, up)), abs(glm.length(forward) - 1), abs(glm.length(up) - 1))
            poking += terrain_under(track.terrain, point.x, point.z)[0] >= height
            illegal += surface is not Surface.ROAD
    for gate in track.gates:
        left, right = ribbon.road[road_position(ribbon, gate.distance_m).station]
        for lateral_m in -left, 0.0, right:
            ends = (road_position(ribbon, gate.distance_m + step, float(lateral_m)) for step in (-0.12, 0.12))
            illegal += crossing(gate, *(frame_at(ribbon, end)[0] for end in ends), rules) is None
    return apart, skew, poking, illegal


def _height_in(triangles, point):
    """The height of whichever triangle is over or under the point."""
    plan = np.concatenate([triangles[:, :, ::2], np.ones((len(triangles), 3, 1))], axis=2)
    weights = np.linalg.pinv(plan.transpose(0, 2, 1)) @ (point.x, point.z, 1.0)
    inside = weights.min(axis=1).argmax()
    return weights[inside] @ triangles[inside, :, 1]


def one_surface(record):
    errors = {name: surface_errors(roads.named(name)) for name in roads.BUNDLED}
    for name, (apart_m, *_) in errors.items():
        record.expect(f"{name}: drawn to ridden, m", apart_m, high=0.05)
    _, skews, pokings, illegals = zip(*errors.values(), strict=True)
    record.expect("frames' error", max(skews), high=1e-9)
    record.expect("terrain through the road", sum(pokings), 0, 0)
    record.expect("illegal spots on a full-width line", sum(illegals), 0, 0)


def _hash_at(fps, hitches):
    ride, dice, hashes = Ride(roads.oval(), rivals=3), random.Random(fps), []

    def script(world, bike):
        beat = world.tick // 50
        return Command(1.0, 0.0, (beat % 5 - 2) / 9, beat == 9, beat % 4 == 1, beat % 3 == 0, beat % 7 == 1)

    ride.seat.command = script
    ride.schedule.add_system(lambda world, dt: hashes.append(state_hash(world)), Phase.RECOVERY, every=900)
    while len(hashes) < 2:
        hitch_s = dice.uniform(0.05, 0.4) if hitches and dice.random() < 0.03 else 0.0
        ride.schedule.frame(ride.world, ride.session.advance(1 / fps + hitch_s))
    return hashes[1]


def frame_rates(record):
    hashes = {_hash_at(fps, hitches) for fps in (30, 60, 144) for hitches in (False, True)}
    record.expect("different states from 30, 60 and 144 fps, with and without hitches", len(hashes), 1, 1)


FIXTURES = [one_surface, frame_rates]
