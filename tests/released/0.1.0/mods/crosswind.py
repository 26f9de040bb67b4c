"""A crosswind that comes and goes."""

import math
from dataclasses import dataclass

from game.api import App, Bike, Body, Panel, Pen, Phase, Race, Vec, World, cross, dot

TOWARDS = Vec(1, 0, 0)  # east
GAUGE_WIDTH = 70
GREY, CYAN = (184, 191, 204), (64, 209, 255)


@dataclass(slots=True)
class Wind:
    peak_newtons: float = 900.0
    period_s: float = 12.5
    newtons: float = 0.0


def blow(world: World, dt: float) -> None:
    wind = world.single(Wind)
    wind.newtons = wind.peak_newtons * math.sin(math.tau * world.single(Race).clock_s / wind.period_s)
    for _, body, _ in world.query(Body, Bike):
        body.force += TOWARDS * wind.newtons


def draw_gauge(world: World, pen: Pen) -> None:
    """How hard it is pushing this rider to the left or right."""
    wind, body = world.single(Wind), world.get(pen.bike, Body)
    share = dot(TOWARDS, cross(body.forward, body.up)) * wind.newtons / (wind.peak_newtons or 1.0)
    middle = pen.width / 2
    pen.box(middle - GAUGE_WIDTH - 18, 24, 2 * GAUGE_WIDTH + 36, 46)
    pen.text("WIND", middle + 2, 39, 18, GREY, "centre")
    pen.bar(middle - GAUGE_WIDTH, 53, 2 * GAUGE_WIDTH, 8, 0.0)
    pen.box(middle + min(share, 0.0) * GAUGE_WIDTH, 53, abs(share) * GAUGE_WIDTH, 8, CYAN)
    pen.box(middle - 1, 50, 2, 14, GREY)


def fill_panel(world: World, panel: Panel) -> None:
    wind = world.single(Wind)
    panel.text(f"Now {wind.newtons:+.0f} N, eastward")
    wind.peak_newtons = panel.slider("peak, N", wind.peak_newtons, 0.0, 5000.0)
    wind.period_s = panel.slider("period, s", wind.period_s, 1.0, 60.0)


def register(app: App) -> None:
    app.on_race_start(lambda world: world.spawn(Wind()))
    app.add_system(blow, phase=Phase.DRIVE)
    app.on_draw(draw_gauge)
    app.add_panel("Crosswind", fill_panel)
