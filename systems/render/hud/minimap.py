"""Bottom left: the track from above, north up, with every rider on it."""

from functools import partial

import numpy as np

from components.body import Body
from components.race import Standings
from components.track import Track
from systems.render.flat.canvas import AMBER, BLACK, RED, WHITE, Canvas, faded
from systems.render.flat.stencils import stroke
from systems.render.hud.style import MARGIN, livery_inks
from systems.world import World

SIZE, BORDER = 190, 10


def draw_minimap(canvas: Canvas, world: World, bike: int) -> None:
    track = world.single(Track)
    plan = track.ribbon.centre[:: max(len(track.ribbon.centre) // 200, 1), ::2]
    low, high = plan.min(axis=0), plan.max(axis=0)
    per_metre = (SIZE - 2 * BORDER) / float((high - low).max())
    # Pushed into the corner, whatever the track's shape.
    shift_x, shift_y = BORDER - float(low[0]) * per_metre, SIZE - BORDER - float(high[1]) * per_metre
    left, top = MARGIN - BORDER, canvas.height - MARGIN - SIZE + BORDER

    def outline(width: float, scale: float) -> np.ndarray:
        return stroke(
            track.ribbon.centre[:, ::2] * per_metre + (shift_x, shift_y), width, (SIZE, SIZE), scale
        )

    for width, ink in (9.0, faded(BLACK, 0.7)), (3.6, WHITE):
        canvas.stencil((track.revision, width), left, top, SIZE, ink, partial(outline, width))

    def spot(x: float, z: float) -> tuple[float, float]:
        return left + shift_x + x * per_metre, top + shift_y + z * per_metre

    finish = track.gates[0 if track.ribbon.closed else -1].centre
    x, y = spot(finish.x, finish.z)
    canvas.panel(x - 2, y - 7, 4, 14, RED)
    for entity in [*reversed(world.single(Standings).order), bike]:
        position = world.get(entity, Body).position
        x, y = spot(position.x, position.z)
        radius, ink = (6.0, AMBER) if entity == bike else (3.8, livery_inks(world, entity)[0])
        canvas.disc(x, y, radius + 1.5, BLACK)
        canvas.disc(x, y, radius, ink)
