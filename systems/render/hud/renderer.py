"""Each camera's HUD."""

from functools import partial

from components.race import Race
from components.track import Track
from components.view import Camera, Hud
from systems.render.hud import dials, feed, loadout, markers, notices, timing
from systems.render.hud.minimap import Minimap
from systems.render.overlay.canvas import Canvas
from systems.render.pipeline.lens import Lens
from systems.render.pipeline.target import Target
from systems.world import World

SHARED_ZOOM = 1.2
SLOW_PARTS_S = 0.07  # in which a rider moves less than a pixel on the map


def zoom_of(hud: Hud) -> float:
    return min(hud.scale, 1.05) * SHARED_ZOOM if hud.shared else hud.scale


class HudRenderer:
    def __init__(self, canvas: Canvas, target: Target, track: Track) -> None:
        self._canvas, self._target, self._minimap = canvas, target, Minimap(track)
        self._edition, self._fresh_for_s = object(), 0.0

    def draw(self, world: World, dt: float) -> None:
        canvas = self._canvas
        if not 0.0 < dt <= self._fresh_for_s:  # while time stands still, the inspector may change anything
            self._edition, self._fresh_for_s = object(), SLOW_PARTS_S
        self._fresh_for_s -= dt
        for entity, camera, hud in world.query(Camera, Hud):
            if not (hud.visible and self._target.drawing):
                continue
            lens, bike = Lens(camera, self._target.size), camera.target
            canvas.begin(lens.viewport, zoom_of(hud))
            canvas.keep(entity, (self._edition, bike), partial(self._draw_slow_parts, world, bike, hud))
            if hud.races:
                timing.draw_times(canvas, world, bike, hud)
            dials.draw_dial(canvas, world, bike, hud.miles)
            if world.single(Race).combat:
                loadout.draw_loadout(canvas, world, bike)
                markers.draw_markers(canvas, world, bike, lens)
            notices.draw_notices(canvas, world, bike, hud)
            canvas.end()

    def _draw_slow_parts(self, world: World, bike: int, hud: Hud) -> None:
        canvas = self._canvas
        if hud.races:
            bottom = timing.draw_standings(canvas, world, bike, only_own=hud.shared)
            feed.draw_feed(canvas, world, bike, hud, bottom + 14)
        self._minimap.draw(canvas, world, bike)
        dials.draw_condition(canvas, world, bike)
