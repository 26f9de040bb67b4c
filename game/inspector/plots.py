"""Any number, against time. After a rewind, what happened the last time stays as a faint line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np
from pyglm import glm
from slimgui import imgui, implot

from components.clock import TICK_HZ
from components.track import Floats
from components.view import Ink
from game.inspector.paths import FieldPath
from game.inspector.style import DIM, SERIES, literal, packed
from game.inspector.workspace import Workspace, name_of, scrolling
from game.session.keyframes import KEPT_TICKS
from systems.render.overlay.canvas import WHITE, faded

SLOTS = KEPT_TICKS + 2 * TICK_HZ
WINDOW_S = 12.0
LOWEST_PLOT = 58.0
BARE_PLOT = implot.PlotFlags.CANVAS_ONLY | implot.PlotFlags.NO_INPUTS
FITTED = implot.AxisFlags.AUTO_FIT | implot.AxisFlags.NO_TICK_MARKS


def as_number(value: Any) -> float | None:
    """A vector is plotted by its length, and an enum by its place in the list."""
    if isinstance(value, Enum):
        return float(list(type(value)).index(value)) if value in list(type(value)) else None
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, int | float):
        return float(value) if abs(value) < 1e300 else math.nan
    return glm.length(value) if isinstance(value, glm.dvec2 | glm.dvec3 | glm.vec2 | glm.vec3) else None


@dataclass(slots=True)
class Trace:
    path: FieldPath
    ink: Ink
    ring: Floats = field(default_factory=lambda: np.full((SLOTS, 2), -1.0))  # tick and value, by tick
    before: Floats = field(default_factory=lambda: np.empty((0, 2)))

    def note(self, tick: int, parts: Sequence[object]) -> None:
        try:
            number = as_number(self.path.read(parts))
        except LookupError:
            number = None
        self.ring[tick % SLOTS] = tick, math.nan if number is None else number


def _between(rows: Floats, first_tick: int, last_tick: int) -> Floats:
    rows = rows[(rows[:, 0] >= first_tick) & (rows[:, 0] <= last_tick)]
    return rows[rows[:, 0].argsort()]


class Plots:
    def __init__(self, workspace: Workspace) -> None:
        self.traces: dict[FieldPath, Trace] = {}
        self._workspace = workspace

    def add(self, path: FieldPath) -> None:
        used = [trace.ink for trace in self.traces.values()]
        self.traces[path] = Trace(path, min(SERIES, key=used.count))
        self.catch_up()

    def catch_up(self) -> None:
        """Fill in roughly, from the keyframes, the time before a plot was added or shown."""
        for trace in self.traces.values():
            for keyframe in self._workspace.timeline.keyframes:
                trace.note(keyframe.tick, keyframe.snapshot.components(trace.path.entity))
        self.note()

    def note(self) -> None:
        world = self._workspace.world
        for trace in self.traces.values():
            trace.note(world.tick, world.components(trace.path.entity))

    def branch(self) -> None:
        tick = self._workspace.world.tick
        for trace in self.traces.values():
            trace.before = _between(trace.ring, tick, self._workspace.timeline.newest_tick)
            trace.ring[trace.ring[:, 0] > tick] = -1.0

    def draw_switch(self, path: FieldPath, value: Any) -> None:
        """A small button beside a field."""
        if as_number(value) is None:
            return
        clicked = imgui.invisible_button("plot", (17.0, imgui.get_frame_height()))
        if clicked and self.traces.pop(path, None) is None:
            self.add(path)
        self._workspace.gui.mark(f"plot {path}")
        imgui.set_item_tooltip("Plot its length" if isinstance(value, glm.dvec3) else "Plot")
        idle_ink = WHITE if imgui.is_item_hovered() else faded(DIM, 0.5)
        ink = self.traces[path].ink if path in self.traces else idle_ink
        x, y = imgui.get_item_rect_min()
        zigzag = [(x + 2, y + 12), (x + 6, y + 6), (x + 10, y + 11), (x + 15, y + 4)]
        imgui.get_window_draw_list().add_polyline(zigzag, packed(ink), imgui.DrawFlags.NONE, 1.5)

    def draw(self) -> None:
        self._workspace.heading("Plots")
        if not self.traces:
            imgui.text_disabled("Click the zigzag beside any number.")
        self.note()
        with scrolling("plots"):
            share = imgui.get_content_region_avail()[1] / max(len(self.traces), 1)
            for trace in list(self.traces.values()):
                imgui.push_id(f"{trace.path.entity} {trace.path}")
                self._draw_trace(trace, max(share - 2 * imgui.get_style().item_spacing[1] - 14, LOWEST_PLOT))
                imgui.pop_id()

    def _draw_trace(self, trace: Trace, height: float) -> None:
        world, timeline = self._workspace.world, self._workspace.timeline
        imgui.text_colored(trace.ink, f"{trace.ring[world.tick % SLOTS, 1]:<8.5g}")
        imgui.same_line()
        imgui.text(literal(str(trace.path)))
        imgui.same_line()
        imgui.text_disabled(name_of(world, trace.path.entity))
        imgui.same_line(imgui.get_content_region_avail()[0] - 18)
        if imgui.small_button("x"):
            del self.traces[trace.path]
        future_tick = max([timeline.newest_tick, *trace.before[-1:, 0]])
        last_s = max(min(future_tick / TICK_HZ, world.time + WINDOW_S / 2), WINDOW_S)
        first_tick, last_tick = round((last_s - WINDOW_S - 0.5) * TICK_HZ), round(last_s * TICK_HZ)
        if implot.begin_plot("##trace", (-1.0, height), BARE_PLOT):
            implot.setup_axes(
                None, None, implot.AxisFlags.NO_TICK_LABELS | implot.AxisFlags.NO_TICK_MARKS, FITTED
            )
            implot.setup_axis_limits(implot.Axis.X1, last_s - WINDOW_S, last_s, implot.Cond.ALWAYS)
            before = _between(trace.before, first_tick, last_tick)
            latest = _between(trace.ring, max(first_tick, 0), last_tick)
            for rows, ink in (before, faded(WHITE, 0.4)), (latest, trace.ink):
                line(f"##{ink}", rows[:, 0] / TICK_HZ, rows[:, 1], ink)
            cursor(world.time)
            implot.end_plot()


def line(name: str, xs: Floats, ys: Floats, ink: Ink) -> None:
    if len(xs):
        implot.plot_line(name, np.ascontiguousarray(xs), np.ascontiguousarray(ys), implot.PlotSpec(ink, 1.5))


def cursor(x: float) -> None:
    implot.plot_inf_lines("##now", np.array([x]), implot.PlotSpec(faded(WHITE, 0.7)))
