"""A track's card: its map over a picture in its theme's colours."""

from functools import partial

import numpy as np

from components.theme import Theme
from components.weather import Conditions, WeatherLooks
from game.base import tuning
from game.tracks.catalogue import Preview
from game.tracks.themes import load_theme
from game.ui.pointer import Box
from systems.arrays import noise
from systems.render.environment.weather import dressed
from systems.render.hud.style import ink_of, long_way
from systems.render.overlay import stencils
from systems.render.overlay.canvas import AMBER, BLACK, GREY, RED, WHITE, Align, Canvas, Fade, faded

CAPTION = 66


def length_in_words(length_m: float, miles: bool) -> str:
    return f"{long_way(length_m, miles):.1f} {'MI' if miles else 'KM'}"


def describe(track: Preview, miles: bool) -> str:
    return f"{length_in_words(track.length_m, miles)} {'CIRCUIT' if track.closed else 'STAGE'}"


def draw_card(
    canvas: Canvas,
    box: Box,
    track: Preview,
    miles: bool,
    remark: str = "",
    conditions: Conditions | None = None,
) -> None:
    picture = box._replace(height=box.height - CAPTION)
    draw_landscape(canvas, picture, track.theme, conditions)
    draw_map(canvas, picture, track)
    draw_credit(canvas, picture, track)
    draw_caption(canvas, box, track.name.upper(), describe(track, miles), remark)


def draw_credit(canvas: Canvas, picture: Box, track: Preview) -> None:
    if track.credit:
        canvas.panel(
            picture.x, picture.y + picture.height - 20, picture.width, 20, faded(BLACK, 0.6), slant=0.0
        )
        canvas.text(
            track.credit, picture.x + 8, picture.y + picture.height - 10, 15, WHITE, room=picture.width - 16
        )


def draw_caption(canvas: Canvas, box: Box, name: str, detail: str, remark: str = "") -> None:
    top = box.y + box.height - CAPTION
    canvas.panel(box.x, top, box.width, CAPTION, BLACK, slant=0.0)
    canvas.text(name, box.x + 14, top + 23, 30, WHITE, room=box.width - 28)
    taken = canvas.text(remark, box.right - 14, top + 50, 19, AMBER, Align.RIGHT, room=box.width / 2 - 14)
    canvas.text(detail, box.x + 13, top + 50, 19, GREY, room=box.width - 36 - taken)


def draw_landscape(canvas: Canvas, box: Box, theme_name: str, conditions: Conditions | None = None) -> None:
    own = load_theme(theme_name)
    theme = dressed(own, conditions, tuning.load("weather", WeatherLooks)) if conditions else own
    canvas.panel(*box, ink_of(theme.sky.haze if theme.light.night else theme.sky.glow), slant=0.0)
    canvas.wash(*box._replace(height=box.height * 0.75), ink_of(theme.sky.zenith), Fade.DOWN)
    canvas.disc(box.x + box.width * 0.8, box.y + box.height * 0.3, box.height * 0.08, faded(WHITE, 0.85))
    middle = theme.land.water if theme.relief.sea_below_m else theme.land.rock[0]
    layers = (theme.horizon.colour, 0.6), (middle, 0.9), (theme.land.ground[1], 1.0)
    for depth, (colour, opacity) in enumerate(layers):
        draw = partial(_draw_ridge, own, depth, (box.width, box.height))
        canvas.stencil((theme_name, depth, box.height), *box[:3], faded(ink_of(colour), opacity), draw)
    canvas.wash(*box, faded(BLACK, 0.3), Fade.UP)


def _draw_ridge(theme: Theme, depth: int, size: tuple[float, float], scale: float) -> np.ndarray:
    """A skyline. The nearest is the land's own, and gentle."""
    across, shape = np.linspace(0.0, 1.0, 240), theme.horizon.shape if depth < 2 else "hills"
    steps = np.floor(across * (22 - 8 * depth)) * 3.7 if shape == "towers" else across * (5 - depth)
    seed = sum(theme.sky.haze) + depth
    height = noise(steps + 0.5, np.full_like(across, 0.5), seed, octaves=2 if shape == "hills" else 4)
    height = (height - height.min()) / np.ptp(height)
    if shape == "mesas":
        height = (height * 5 - 2).clip(0, 1) * 0.7 + height * 0.15
    if depth == 1 and theme.relief.sea_below_m:
        height = np.full_like(across, 0.6)
    elif depth == 2 and any("pine" in each.models for each in theme.scatter):
        height += 1.6 * np.abs(across * 24 % 2 - 1) * (0.4 + np.abs(np.sin(np.floor(across * 12 + 0.5) * 7)))
    top = 0.56 + 0.16 * depth - height * (0.3, 0.22, 0.09)[depth]
    return stencils.fill([np.vstack([np.column_stack([across, top]), [(1, 1), (0, 1)]]) * size], size, scale)


def draw_map(canvas: Canvas, box: Box, track: Preview) -> None:
    low, high = track.outline.min(axis=0), track.outline.max(axis=0)
    size, pen = np.array(box[2:]), box.height / 42
    per_metre = float((size * 0.76 / np.maximum(high - low, 1.0)).min())
    points = (track.outline - (low + high) / 2) * per_metre + size / 2
    for width, ink in (2.3 * pen, faded(BLACK, 0.75)), (pen, WHITE):
        draw = partial(stencils.stroke, points, width, (box.width, box.height))
        canvas.stencil((track.revision, width), *box[:3], ink, draw)
    for radius, ink in (1.8 * pen, BLACK), (1.3 * pen, RED):
        canvas.disc(box.x + float(points[0, 0]), box.y + float(points[0, 1]), radius, ink)
