"""The systems in their order, each with its time and a switch, under a graph of frame times."""

from collections import defaultdict, deque
from functools import partial
from itertools import groupby
from statistics import median_low

import numpy as np
from slimgui import imgui, implot

from components.clock import TICK_HZ
from components.view import Ink
from game.inspector.plots import BARE_PLOT, line
from game.inspector.style import DIM, VIOLET, literal, packed
from game.inspector.workspace import Workspace, scrolling
from game.session.timeline import KEPT_FRAMES
from systems.render.overlay.canvas import AMBER, GREEN, faded
from systems.schedule import Entry, Phase

SAMPLES = 21  # each time shown is the median of this many, so that it can be read
GRAPH_HEIGHT = 52.0


class SchedulePanel:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._samples: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=SAMPLES))
        self._seconds: dict[str, float] = {}

    def draw(self) -> None:
        schedule = self._workspace.timeline.schedule
        for name, seconds in self._workspace.world.system_seconds.items():
            self._samples[name].append(seconds)
            self._seconds[name] = median_low(self._samples[name])
        self._draw_frame_times()
        with scrolling("systems"):
            for entries in schedule.tick_systems, schedule.frame_systems:
                shown = [each for each in entries if not each.hidden]
                longest_s = max(map(self._cost_s, shown), default=0.0) or 1.0
                for phase, members in groupby(shown, lambda each: each.phase):
                    self._draw_phase(phase, list(members), longest_s)

    def _cost_s(self, entry: Entry) -> float:
        """In seconds for each tick or frame, whether or not it runs in every one."""
        return self._seconds.get(entry.name, 0.0) / entry.every * entry.enabled

    def _draw_frame_times(self) -> None:
        times_ms = np.array(self._workspace.timeline.frame_seconds or [0.0]) * 1000
        tick_ms = sum(map(self._cost_s, self._workspace.timeline.schedule.tick_systems)) * 1000
        imgui.text_colored(GREEN, f"{times_ms[-30:].mean():.1f} ms")
        imgui.same_line()
        imgui.text_disabled(f"worst {times_ms.max():.0f}, a tick {tick_ms:.2f}")
        if implot.begin_plot("##frames", (-1.0, GRAPH_HEIGHT), BARE_PLOT):
            implot.setup_axes(None, None, implot.AxisFlags.NO_DECORATIONS, implot.AxisFlags.NO_TICK_MARKS)
            implot.setup_axes_limits(-KEPT_FRAMES, 0, 0, max(20.0, 1.15 * times_ms.max()), implot.Cond.ALWAYS)
            frames = np.arange(1.0 - len(times_ms), 1.0)
            implot.plot_shaded(
                "##fill", frames, times_ms, 0.0, implot.PlotSpec(fill_color=GREEN, fill_alpha=0.2)
            )
            line("##line", frames, times_ms, GREEN)
            implot.end_plot()

    def _draw_phase(self, phase: Phase, entries: list[Entry], longest_s: float) -> None:
        has_mods = any(each.owner for each in entries)
        is_open = imgui.tree_node(phase.name, imgui.TreeNodeFlags.SPAN_AVAIL_WIDTH)
        self._workspace.gui.mark(phase.name)
        switched_off = sum(not each.enabled for each in entries)
        note = f"{switched_off} off  " if switched_off else "mod  " * has_mods
        _draw_time(
            note, sum(map(self._cost_s, entries)), 0.0, AMBER if switched_off else VIOLET if has_mods else DIM
        )
        if is_open:
            for number, entry in enumerate(entries):
                imgui.push_id(number)
                self._draw_system(entry, longest_s)
                imgui.pop_id()
            imgui.tree_pop()

    def _draw_system(self, entry: Entry, longest_s: float) -> None:
        timeline, name = self._workspace.timeline, entry.short_name
        # Without the scene's own drawing there would be nowhere to switch it back on.
        imgui.begin_disabled(entry.displaced or name == "draw_scene")
        changed, enabled = imgui.checkbox(literal(name), entry.enabled)
        imgui.end_disabled()
        self._workspace.gui.mark(f"system {name}")
        rate = f"{TICK_HZ / entry.every:g} times a second" if entry.phase < Phase.CAMERA else "every frame"
        imgui.set_item_tooltip(
            literal(f"{entry.name}\n{rate}" + (f"\nfrom the mod {entry.owner}" if entry.owner else ""))
        )
        _draw_time("", self._cost_s(entry), self._cost_s(entry) / longest_s, VIOLET if entry.owner else DIM)
        if changed:
            edit = timeline.edit if entry.phase < Phase.CAMERA else timeline.edit_view
            switch = partial(setattr, entry, "enabled")
            edit(f"the switch of {name}", partial(switch, enabled), partial(switch, not enabled))


def _draw_time(note: str, seconds: float, share: float, ink: Ink) -> None:
    """At the right-hand end of the last row, over a bar."""
    (_, top), (_, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    right = imgui.get_cursor_screen_pos()[0] + imgui.get_content_region_avail()[0]
    pen = imgui.get_window_draw_list()
    text = note + (f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} us")
    if share:
        pen.add_rect_filled(
            (right - 60 * share, top + 1), (right, bottom - 1), packed(faded(AMBER, 0.25)), 2.0
        )
    width, height = imgui.calc_text_size(text)
    pen.add_text((right - width - 2, (top + bottom - height) / 2), packed(ink), text)
