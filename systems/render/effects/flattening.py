"""Frail scenery gives way to a bike that leaves the road."""

import numpy as np
from pyglm.glm import dvec3

from components.bike import Bike, Footing
from components.body import Body
from components.effects import EffectRules, Flattened
from components.track import Surface
from systems.camera.follow import drawn_pose
from systems.render.effects.emitters import emit
from systems.world import World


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
