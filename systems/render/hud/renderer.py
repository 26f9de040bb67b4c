"""Each camera's HUD."""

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


def zoom_of(hud: Hud) -> float:
    return min(hud.scale, 1.05) * SHARED_ZOOM if hud.shared else hud.scale


class HudRenderer:
    def __init__(self, canvas: Canvas, target: Target, track: Track) -> None:
        self._canvas, self._target, self._minimap = canvas, target, Minimap(track)

    def draw(self, world: World, dt: float) -> None:
        canvas = self._canvas
        for _, camera, hud in world.query(Camera, Hud):
            if not (hud.visible and self._target.drawing):
                continue
            lens, bike = Lens(camera, self._target.size), camera.target
            canvas.begin(lens.viewport, zoom_of(hud))
            if hud.races:
                bottom = timing.draw_standings(canvas, world, bike, only_own=hud.shared)
                feed.draw_feed(canvas, world, bike, hud, bottom + 14)
                timing.draw_times(canvas, world, bike, hud)
            self._minimap.draw(canvas, world, bike)
            dials.draw_dial(canvas, world, bike, hud.miles)
            dials.draw_condition(canvas, world, bike)
            if world.single(Race).combat:
                loadout.draw_loadout(canvas, world, bike)
                markers.draw_markers(canvas, world, bike, lens)
            notices.draw_notices(canvas, world, bike, hud)
            canvas.end()
