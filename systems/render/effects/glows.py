"""Halos round lamps, their streaks on a wet road, and the bikes' own lights."""

from collections.abc import Iterable

import numpy as np
from pyglm.glm import dot, dvec3, normalize

from components.theme import Theme
from components.track import Floats
from systems.arrays import smoothstep, unit
from systems.render.effects.sprites import GLOW, SHEEN, Sprites
from systems.render.pipeline.lens import Lens
from systems.render.riders.bikes import Posed
from systems.render.setting.lamps import LAMPS_WITHIN_M, Lamps

STREAKS_WITHIN_M = 130.0
FLARE = np.array((1.5, 0.8, 0.75, 0.0))
BRAKING, COASTING, BEAM = np.array([(0.9, 0.1, 0.1, 0), (0.5, 0.04, 0.03, 0), (0.9, 0.85, 0.7, 0)])


def draw_lamps(sprites: Sprites, lamps: Lamps, lens: Lens, wetness: float) -> None:
    if not len(lamps.places):
        return
    shown, distances = lamps.surroundings.in_view(lens)
    inks = np.zeros((len(shown), 4))
    inks[:, :3] = np.sqrt(lamps.colours[shown]) * smoothstep(LAMPS_WITHIN_M, 250.0, distances)[:, None]
    sprites.discs(lens, lamps.places[shown], lamps.halos_m[shown], 0.8 * inks, GLOW)
    if wetness:
        is_near = distances < STREAKS_WITHIN_M
        near, fade = shown[is_near], smoothstep(STREAKS_WITHIN_M, 0.6 * STREAKS_WITHIN_M, distances[is_near])
        _streaks(
            sprites,
            lens,
            lamps.places[near],
            lamps.heights_m[near],
            inks[is_near] * (0.5 * wetness * fade)[:, None],
        )


def _streaks(sprites: Sprites, lens: Lens, lights: Floats, heights_m: Floats, inks: Floats) -> None:
    """A reflection in a wet road is drawn out along the ground, from under its light towards the eye."""
    feet = lights - np.outer(heights_m, (0, 1, 0))
    back = np.array(lens.eye) - (0, 1.8, 0) - feet
    reach = (0.12 + 0.045 * heights_m)[:, None]
    across = unit(np.cross(back, (0, 1, 0))) * (0.3 + 0.07 * heights_m)[:, None]
    sprites.quads(feet + back * reach * 0.9, back * reach, across, inks, SHEEN)


def draw_bike_lights(sprites: Sprites, bikes: Iterable[Posed], lens: Lens, theme: Theme) -> None:
    glows, night = [], theme.light.night
    for bike in bikes:
        ahead = bike.frame * dvec3(0, 0, -1) - bike.frame * dvec3()
        tail, head = bike.frame * dvec3(bike.shape.tail_lamp), bike.frame * dvec3(bike.shape.headlamp)
        from_behind = dot(ahead, normalize(tail - lens.eye))
        if from_behind > 0.0 and (bike.braking or night):
            glows.append([*tail, 0.3, *(BRAKING if bike.braking else COASTING) * from_behind])
        if from_behind > 0.0 and bike.braking:
            # A level flare is a shape of its own, so braking reads without its colour.
            sprites.quads(np.array(tail), lens.up * 0.06, lens.right * 0.62, FLARE * from_behind, GLOW)
        if from_behind < 0.0:
            glows.append([*head, 0.7 if night else 0.3, *BEAM * from_behind**2])
        if night and bike.upright:
            nose = bike.frame * dvec3(0, 0.05, 0)
            across = dvec3(-ahead.z, 0.0, ahead.x) * 2.2
            sprites.quads(
                np.array(nose + ahead * 9.0), np.array(ahead * 8.0), np.array(across), BEAM * 0.22, SHEEN
            )
    if glows:
        rows = np.array(glows)
        sprites.discs(lens, rows[:, :3], rows[:, 3], rows[:, 4:], GLOW)
