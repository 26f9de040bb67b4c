"""The lines between the players' views and, for three, the standings in the spare corner."""

from components.controls import Player
from components.race import Rider, Standings
from game.desktop.race_view import RaceView
from game.ui.painter import Painter
from game.ui.table import ROW_HEIGHT, TableRow, draw_table
from systems.render.hud.style import around
from systems.render.overlay.canvas import BLACK
from systems.world import World

LINE, ROWS, ZOOM = 4, 8, 0.85


def draw_dividers(ui: Painter, view: RaceView) -> None:
    with ui.layer(ZOOM) as canvas:
        x, y = canvas.width / 2, canvas.height / 2
        canvas.panel(x - LINE / 2, 0, LINE, canvas.height, BLACK, slant=0.0)
        if len(view.views) > 2:
            canvas.panel(0, y - LINE / 2, canvas.width, LINE, BLACK, slant=0.0)
        if len(view.views) == 3:
            canvas.panel(x, y, x, y, BLACK, slant=0.0)
            if view.hud.visible:
                bikes = [camera.target for camera, _ in view.views]
                shown = around(view.world.single(Standings).order, bikes, ROWS)
                lines = [_line(view.world, bike) for bike in shown]
                top = 1.5 * y - (len(lines) * ROW_HEIGHT + 30) / 2
                draw_table(canvas, x + 40, top, x - 80, [("GAP", 90.0)], lines)


def _line(world: World, bike: int) -> TableRow:
    standings, is_player = world.single(Standings), world.find(bike, Player) is not None
    gap = f"+{gap_s:.1f}" if (gap_s := standings.gaps_s.get(bike)) else ""
    place, rider = standings.order.index(bike) + 1, world.get(bike, Rider)
    return TableRow(place, rider.name, rider.livery, [gap], is_player)
