"""The bar along the bottom: pause, step, slow motion, and the timeline."""

import math

from slimgui import imgui

from components.clock import TICK_HZ
from components.race import Race
from game.inspector.event_log import NOTABLE
from game.inspector.style import DIM, HOVER, VIOLET, WELL, literal, packed
from game.inspector.workspace import Workspace
from game.session.keyframes import KEPT_TICKS
from systems.render.overlay.canvas import AMBER, GREEN, RED, WHITE, faded

SPEEDS = (0.05, 0.25, 0.5, 1.0)
STRIP_HEIGHT = 32.0
FLYING_HINT = """F4. Hold the right button to look, and to fly with W A S D Q E.
The middle button orbits, and the wheel moves in and out."""


class Transport:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def draw(self) -> None:
        self._draw_buttons()
        self._draw_status()
        self._draw_timeline()

    def _draw_buttons(self) -> None:
        workspace, timeline = self._workspace, self._workspace.timeline
        session, clock = workspace.session, workspace.session.clock
        imgui.push_item_flag(imgui.ItemFlags.BUTTON_REPEAT, True)
        if workspace.button("<", "One tick back (F6; with Shift, a second)", width=26):
            session.seek(session.world.tick - 1)
        imgui.same_line()
        if workspace.button(">", "One tick on (F7; with Shift, a second)", width=26):
            session.seek(session.world.tick + 1)
        imgui.pop_item_flag()
        imgui.same_line()
        if workspace.button("Resume##run" if clock.paused else "Pause##run", "F5", clock.paused, width=64):
            clock.paused = not clock.paused
        for number, speed in enumerate(SPEEDS):
            imgui.same_line(spacing=2.0 if number else 16.0)
            if workspace.button(f"{speed:g}x", lit=clock.speed == speed):
                clock.speed = speed
        imgui.same_line(spacing=16.0)
        free = workspace.free_camera
        if workspace.button("Free camera", FLYING_HINT, free.is_on):
            free.toggle()
        imgui.same_line()
        hint = "After a rewind, ride the players' bikes as they were ridden before"
        if workspace.button("Repeat input", hint, timeline.repeats_input):
            timeline.repeats_input = not timeline.repeats_input
        imgui.same_line()
        imgui.begin_disabled(not timeline.edits)
        if workspace.button(
            "Undo",
            literal(f"Go back to before the change to {timeline.edits[-1].what}") if timeline.edits else "",
        ):
            timeline.undo()
        imgui.end_disabled()

    def _draw_status(self) -> None:
        world, timeline = self._workspace.world, self._workspace.timeline
        behind_s = (timeline.newest_tick - world.tick) / TICK_HZ
        notes = [
            ("repeating input", VIOLET, timeline.is_repeating),
            ("sets no record", AMBER, not world.single(Race).sets_records),
            (f"{behind_s:.2f} s back", AMBER, behind_s > 0),
            ("live", GREEN, not behind_s and not self._workspace.session.clock.paused),
            (f"tick {world.tick}", DIM, True),
            (f"{world.time:.2f} s", WHITE, True),
        ]
        shown = [(text, ink) for text, ink, applies in notes if applies]
        left = imgui.get_item_rect_max()[0] - imgui.get_window_pos()[0]
        x = imgui.get_window_width() + 6
        for text, ink in reversed(shown):
            x -= imgui.calc_text_size(text)[0] + 16
            if x > left:
                imgui.same_line(x)
                imgui.text_colored(ink, text)

    def _draw_timeline(self) -> None:
        timeline, pen = self._workspace.timeline, imgui.get_window_draw_list()
        imgui.invisible_button("timeline", (imgui.get_content_region_avail()[0], STRIP_HEIGHT))
        self._workspace.gui.mark("timeline")
        (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        last = max(timeline.newest_tick, timeline.oldest_tick + KEPT_TICKS)
        per_tick = (right - left) / KEPT_TICKS

        def x_of(tick: float) -> float:
            return max(right - (last - tick) * per_tick, left)

        pointed = round(last - (right - imgui.get_mouse_pos()[0]) / per_tick)
        if imgui.is_item_active():
            self._workspace.session.seek(min(pointed, timeline.newest_tick))
        elif imgui.is_item_hovered() and pointed <= timeline.newest_tick:
            pen.add_line((x_of(pointed), top), (x_of(pointed), bottom), packed(faded(WHITE, 0.5)))
            imgui.set_tooltip(f"{pointed / TICK_HZ:.2f} s")
        now = x_of(timeline.world.tick)
        pen.add_rect_filled((left, top), (right, bottom), packed(WELL), 3.0)
        pen.add_rect_filled((left, top), (now, bottom), packed(faded(AMBER, 0.14)), 3.0)
        pen.add_rect_filled((now, top), (x_of(timeline.newest_tick), bottom), packed(HOVER))
        for second in range(math.ceil((last - KEPT_TICKS) / TICK_HZ), last // TICK_HZ + 1):
            x = x_of(second * TICK_HZ)
            pen.add_line((x, bottom - (4 if second % 5 else 12)), (x, bottom), packed(faded(DIM, 0.7)))
            if second % 5 == 0 and x < right - 30:
                pen.add_text((x + 3, bottom - 16), packed(DIM), str(second))
        for tick, event in timeline.events:
            if type(event) in NOTABLE and tick > last - KEPT_TICKS:
                pen.add_circle_filled((x_of(tick), top + 8), 3.5, packed(NOTABLE[type(event)]))
        for edit in timeline.edits:
            if edit.before is not None and edit.before.tick > last - KEPT_TICKS:
                pen.add_ngon_filled((x_of(edit.before.tick), top + 8), 5.0, packed(VIOLET), 4)
        pen.add_line((now, top), (now, bottom), packed(AMBER), 2.0)
        pen.add_triangle_filled((now - 5, top - 2), (now + 6, top - 2), (now + 0.5, top + 5), packed(AMBER))

    def draw_trouble(self, middle: float, bottom: float, width: float) -> None:
        timeline = self._workspace.timeline
        if timeline.trouble:
            imgui.set_next_window_pos((middle, bottom), pivot=(0.5, 1.0))
            imgui.set_next_window_size((width, 0.0))
            imgui.begin("trouble", flags=imgui.WindowFlags.NO_DECORATION | imgui.WindowFlags.NO_MOVE)
            imgui.push_style_color(imgui.Col.TEXT, RED)
            imgui.text_wrapped(literal(timeline.trouble))
            imgui.pop_style_color()
            if self._workspace.button("OK"):
                timeline.trouble = ""
            imgui.end()
