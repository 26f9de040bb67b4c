"""Particles are born here, and never touched again: `particle.vert` works out where each has got to."""

import struct
from collections import deque
from functools import cache
from random import Random

from pyglm.glm import distance, dvec3

from components.body import Body
from components.effects import EffectRules, Particles
from components.events import Crashed, SurfaceImpact
from components.view import Camera
from systems.camera.follow import drawn_pose
from systems.world import World

PARTICLE = struct.Struct("8f")  # its first place and velocity, when it was born, and its life in seconds
SCATTERS = 1021  # a prime, so that bursts of any size use them all


@cache
def _scatters() -> list[tuple[dvec3, float, float]]:
    """A random velocity and two random shares for each, since drawing them is most of a birth's cost."""
    dice = Random(0)
    return [
        (dvec3(dice.gauss(), dice.gauss(), dice.gauss()), dice.random(), dice.random())
        for _ in range(SCATTERS)
    ]


def emit(
    world: World, name: str, place: dvec3, velocity: dvec3, amount: float = 1.0, over_s: float = 0.0
) -> None:
    """Release `amount` times a kind's count, as if spread over the last `over_s` of a moving source."""
    rules, particles = world.single(EffectRules), world.single(Particles)
    kind = rules.particles[name]
    count = int(kind.count * amount * particles.share + particles.random.random())
    if not (
        count and any(distance(each.position, place) < rules.within_m for _, each in world.query(Camera))
    ):
        return
    if name not in particles.alive:
        particles.alive[name] = deque(maxlen=rules.most_particles)
    mean, (least_s, most_s) = velocity * kind.carried, kind.life_s
    mean.y += kind.lift_mps
    for number in range(particles.born, particles.born + min(count, rules.most_particles)):
        scatter, earliness, longevity = _scatters()[number % SCATTERS]
        own = mean + scatter * kind.spread_mps
        start = place + (own - velocity) * (earliness * over_s)
        life_s = least_s + (most_s - least_s) * longevity
        particles.alive[name].append(PARTICLE.pack(*start, *own, particles.clock_s, life_s))
    particles.born += count


def move_particles(world: World, dt: float) -> None:
    """Run their clock, and drop the oldest as they die. It starts again when none is left, to stay exact."""
    particles = world.single(Particles)
    particles.clock_s = particles.clock_s + dt if particles.alive else 0.0
    for name, queue in list(particles.alive.items()):
        while queue and sum(PARTICLE.unpack(queue[0])[-2:]) <= particles.clock_s:
            queue.popleft()
        if not queue:
            del particles.alive[name]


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
