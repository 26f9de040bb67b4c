"""`rampage shot --inspector`."""

from time import perf_counter

import pygame

from components.body import Body
from components.clock import TICK_S
from components.combat import Stability
from game.desktop.studio import TICKS_PER_FRAME, Studio
from game.inspector.inspector import Inspector
from game.inspector.paths import FieldPath
from systems.world import kind_name

LAYOUT_FRAMES = 3  # Dear ImGui sizes some things from the frame before
LAYERS = ("Racing line", "Rivals' targets", "Kick reach", "Weapon reach", "Guards", "Forces")


def inspected_picture(studio: Studio, tick: int) -> pygame.Surface:
    """Run the race up to a tick, and take its picture with the inspector open."""
    session, camera, target = studio.session, studio.view.camera, studio.renderer.target
    inspector = Inspector(studio.renderer.gpu, session, camera)
    try:
        inspector.open()
        for kind, name in (Body, "velocity"), (Stability, "value"):
            inspector.plots.add(FieldPath(camera.target, kind_name(kind), ((True, name),)))
        for layer in inspector.layers.all:
            layer.is_on = layer.name in LAYERS
        while session.world.tick < tick:
            started = perf_counter()
            studio.run_until(min(session.world.tick + TICKS_PER_FRAME, tick))
            session.keep_history().note_frame(perf_counter() - started)
        target.drawing = session.clock.paused = True
        for _ in range(1 + LAYOUT_FRAMES):
            inspector.show_race(studio.view.draw)
            inspector.draw(target.size, TICK_S)
        return studio.read_pixels()
    finally:
        inspector.release()
