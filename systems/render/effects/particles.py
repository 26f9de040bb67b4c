"""Drawing particles, and the lines that rush past a boosting rider."""

import numpy as np

from components.bike import Boost
from components.body import Body
from components.effects import EffectRules, Particles
from components.theme import Theme
from components.view import Camera
from systems.arrays import smoothstep, unit
from systems.render.effects.sprites import PUFF, Sprites
from systems.render.pipeline.lens import Lens
from systems.world import World

AT_NIGHT = (0.42, 0.4, 0.56)
SPEED_LINES = np.random.default_rng(0).random((3, 26))  # angle, distance from the middle, and phase


def draw_particles(sprites: Sprites, world: World, camera: Camera, lens: Lens, theme: Theme) -> None:
    kinds, eye = world.single(EffectRules).particles, np.array(lens.eye)
    for name, rows in world.single(Particles).alive.items():
        kind, places, age = kinds[name], rows[:, :3], rows[:, 6:7]
        radii = kind.radius_m[0] + (kind.radius_m[1] - kind.radius_m[0]) * age
        inks = np.add(kind.inks[0], np.subtract(kind.inks[1], kind.inks[0]) * age)
        # One that is about to fill the view fades away instead.
        inks[:, 3] *= smoothstep(2.0, 5.0, np.linalg.norm(places - eye, axis=1) / radii[:, 0])
        inks[:, :3] *= inks[:, 3:] * (np.divide(theme.land.shoulder, 255) if kind.earthy else 1.0)
        shown = inks[:, 3] > 0.01
        inks *= (1, 1, 1, 0.3) if kind.glows else (*AT_NIGHT, 1) if theme.light.night else 1
        if kind.streak_s:
            motion = rows[:, 3:6] - np.array(world.get(camera.target, Body).velocity)
            along = motion * (kind.streak_s / 2) + unit(motion) * radii
            across = unit(np.cross(motion, places - eye)) * radii
            sprites.quads(places[shown], along[shown], across[shown], inks[shown], PUFF)
        else:
            sprites.discs(lens, places[shown], radii[shown], inks[shown], PUFF)


def draw_speed_lines(sprites: Sprites, world: World, camera: Camera, lens: Lens) -> None:
    if not (camera.motion.blur and camera.post is None and world.get(camera.target, Boost).firing):
        return
    body, (angle, out, phase) = world.get(camera.target, Body), SPEED_LINES
    ahead, up = np.array(body.forward), np.array(body.up)
    right, (passes, share) = np.cross(ahead, up), np.divmod(phase + world.time * 4.0, 1.0)
    angle = (angle + 0.618 * passes) * 2 * np.pi
    outward = np.outer(np.cos(angle), right) + np.outer(np.sin(angle), up)
    places = np.array(lens.eye) + outward * (2.0 + 1.5 * out)[:, None] + np.outer(6.5 - 5.5 * share, ahead)
    inks = np.outer(0.5 * np.sin(np.pi * share), (1.0, 1.0, 1.0, 0.6))
    sprites.quads(places, ahead * 1.1, np.cross(outward, ahead) * 0.012, inks, PUFF)
