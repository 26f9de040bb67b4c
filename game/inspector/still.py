"""`rampage shot --inspector`."""

from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from components.body import Body
from components.clock import TICK_S
from components.combat import Stability
from components.view import Camera
from game.inspector.inspector import Inspector
from game.inspector.paths import Path
from game.race.assembly import RaceSetup
from game.replay.recorder import Recorder
from game.session.timeline import Timeline
from systems.render.pipeline.gl import Gpu
from systems.schedule import Schedule
from systems.world import World, kind_name

if TYPE_CHECKING:
    from game.desktop.studio import Studio

TICKS_PER_FRAME = 4
LAYOUT_FRAMES = 3  # Dear ImGui sizes some things from the frame before
LAYERS = ("Racing line", "Rivals' targets", "Kick reach", "Forces")


def inspected_picture(
    gpu: Gpu, studio: "Studio", setup: RaceSetup, app: Schedule, world: World, tick: int
) -> pygame.Surface:
    """Run a race that is being shown up to a tick, and take its picture with the inspector open."""
    machine, camera = Timeline(Recorder(setup, app, world), app, world), world.query(Camera)[0][1]
    inspector, target = Inspector(gpu, machine, camera), studio.view.target
    try:
        inspector.open()
        for kind, name in (Body, "velocity"), (Stability, "value"):
            inspector.plots.add(Path(camera.target, kind_name(kind), ((True, name),)))
        for layer in inspector.layers.all:
            layer.is_on = layer.name in LAYERS
        target.drawing, started = False, perf_counter()
        while world.tick < tick:
            machine.tick()
            if world.tick % TICKS_PER_FRAME == 0:
                app.frame(world, TICKS_PER_FRAME * TICK_S)
                machine.frame_seconds.append(perf_counter() - started)
                started = perf_counter()
        target.drawing, machine.paused = True, True
        for passed_s in (world.tick % TICKS_PER_FRAME * TICK_S, *[0.0] * LAYOUT_FRAMES):
            inspector.show_race(partial(app.frame, world, passed_s))
            inspector.draw(target.size, TICK_S)
        return studio.develop()
    finally:
        inspector.release()
