"""Bottom left: the track from above, north up, with every rider on it."""

from functools import partial

import numpy as np

from components.body import Body
from components.race import Progress, Standings
from components.track import Track
from systems.render.hud.style import MARGIN, livery_inks
from systems.render.overlay.canvas import AMBER, BLACK, RED, WHITE, Canvas, faded
from systems.render.overlay.stencils import stroke
from systems.world import World

SIZE, BORDER = 190, 10


class Minimap:
    def __init__(self, track: Track) -> None:
        self._track, self._plan = track, track.ribbon.centre[:, ::2]
        (west, north), (east, south) = self._plan.min(axis=0).tolist(), self._plan.max(axis=0).tolist()
        self._per_metre = (SIZE - 2 * BORDER) / max(east - west, south - north)
        # Pushed into the corner, whatever the track's shape.
        self._shift = BORDER - west * self._per_metre, SIZE - BORDER - south * self._per_metre

    def draw(self, canvas: Canvas, world: World, bike: int) -> None:
        track, per_metre = self._track, self._per_metre
        left, top = MARGIN - BORDER, canvas.height - MARGIN - SIZE + BORDER
        x, y = left + self._shift[0], top + self._shift[1]
        for width, ink in (9.0, faded(BLACK, 0.7)), (3.6, WHITE):
            canvas.stencil((track.revision, width), left, top, SIZE, ink, partial(self._outline, width))
        finish = track.gates[0 if track.ribbon.closed else -1].centre
        canvas.panel(x + finish.x * per_metre - 2, y + finish.z * per_metre - 7, 4, 14, RED)
        outsiders = [entity for entity, progress in world.query(Progress) if not progress.entered]
        for entity in [*outsiders, *reversed(world.single(Standings).order), bike]:
            position = world.get(entity, Body).position
            spot = x + position.x * per_metre, y + position.z * per_metre
            radius, ink = (6.0, AMBER) if entity == bike else (3.8, livery_inks(world, entity)[0])
            canvas.disc(*spot, radius + 1.5, BLACK)
            canvas.disc(*spot, radius, ink)

    def _outline(self, width: float, scale: float) -> np.ndarray:
        return stroke(self._plan * self._per_metre + self._shift, width, (SIZE, SIZE), scale)
