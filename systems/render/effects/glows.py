"""Halos round lamps, their streaks on a wet road, and the bikes' own lights and reflections."""

from collections.abc import Iterable

import numpy as np
from pyglm.glm import distance, dot, dvec3, length, normalize

from components.effects import BikeLights
from components.track import Floats
from systems.arrays import smoothstep, unit
from systems.render.effects.sprites import GLOW, SHEEN, Sprites, dimmed
from systems.render.environment.lamps import LAMPS_WITHIN_M, Lamps
from systems.render.riders.bikes import PosedBike

STREAKS_WITHIN_M = 130.0
SIDEWAYS = np.array((-1.0, 0.0, 1.0))  # with its axes reversed, turns a level vector a quarter


def draw_lamps(sprites: Sprites, lamps: Lamps, wetness: float) -> None:
    if not len(lamps.places):
        return
    shown, distances = lamps.surroundings.in_view(sprites.lens)
    inks = np.zeros((len(shown), 4))
    inks[:, :3] = np.sqrt(lamps.colours[shown]) * smoothstep(LAMPS_WITHIN_M, 250.0, distances)[:, None]
    sprites.discs(lamps.places[shown], lamps.halos_m[shown], 0.8 * inks, GLOW)
    if wetness:
        is_near = distances < STREAKS_WITHIN_M
        near, fade = shown[is_near], smoothstep(STREAKS_WITHIN_M, 0.6 * STREAKS_WITHIN_M, distances[is_near])
        inks = inks[is_near] * (0.5 * wetness * fade)[:, None]
        _streaks(sprites, lamps.places[near], lamps.heights_m[near, None], inks)


def _streaks(sprites: Sprites, lights: Floats, heights_m: Floats, inks: Floats) -> None:
    """A reflection in a wet road is drawn out along the ground, from under its light towards the eye."""
    feet = lights - heights_m * (0, 1, 0)
    back = np.array(sprites.lens.eye - dvec3(0, 1.8, 0)) - feet
    along = back * (0.12 + 0.045 * heights_m)
    across = unit(back[:, ::-1] * SIDEWAYS) * (0.3 + 0.07 * heights_m)
    sprites.quads(feet + along * 0.9, along, across, inks, SHEEN)


def draw_bike_lights(
    sprites: Sprites, bikes: Iterable[PosedBike], lights: BikeLights, night: bool, followed: int
) -> None:
    """The followed bike's headlight is a real light. The others' are patches on the road."""
    lens = sprites.lens
    for bike in bikes:
        ahead, tail = -bike.frame[2].xyz, bike.frame * dvec3(bike.shape.tail_lamp)
        from_behind = dot(ahead, normalize(tail - lens.eye))
        if from_behind < 0.0:
            head = bike.frame * dvec3(bike.shape.headlamp)
            radius_m = min(lights.head_m[night], lights.head_most_rad * distance(head, lens.eye))
            sprites.disc(head, radius_m, dimmed(lights.head, from_behind**2), GLOW)
        elif bike.braking:
            sprites.disc(tail, lights.tail_m, dimmed(lights.brake, from_behind), GLOW)
            # A level flare is a shape of its own, so braking reads without its colour.
            wide_m, high_m = lights.flare_m
            sprites.quad(tail, lens.up * high_m, lens.right * wide_m, dimmed(lights.flare, from_behind), GLOW)
        elif night:
            sprites.disc(tail, lights.tail_m, dimmed(lights.tail, from_behind), GLOW)
        if night and bike.upright and bike.entity != followed:
            wide_m, long_m = lights.beam_m
            middle, across = bike.frame * dvec3(0, 0.05, -1.0 - long_m), dvec3(-ahead.z, 0.0, ahead.x)
            sprites.quad(middle, ahead * long_m, across * wide_m, lights.beam, SHEEN)


def draw_reflections(sprites: Sprites, bikes: Iterable[PosedBike], lights: BikeLights, night: bool) -> None:
    """In a wet road: each bike as a dark smear, and its tail light as a red one."""
    for bike in bikes:
        foot = bike.frame * dvec3(0, 0.05, 0.6)
        back = (sprites.lens.eye - foot) * dvec3(1, 0, 1)
        if not bike.upright or not 1.0 < (far_m := length(back)) < STREAKS_WITHIN_M:
            continue
        along, across = back * min(0.2, 5.0 / far_m), dvec3(-back.z, 0.0, back.x) / far_m
        sprites.quad(foot + along * 0.5, along, across * 0.55, lights.reflection, SHEEN)
        if (bike.braking or night) and dot(bike.frame[2].xyz, back) > 0.0:
            ink = lights.brake if bike.braking else lights.tail
            sprites.quad(foot + along, along, across * 0.22, dimmed(ink, 0.7), SHEEN)
