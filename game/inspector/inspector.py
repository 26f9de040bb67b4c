"""The inspector. A screen gives it events with `takes`, and calls `draw` after the race's frame."""

from collections.abc import Callable
from pathlib import Path

import pygame
from slimgui import imgui

from components.clock import TICK_HZ
from components.view import Camera, Hud
from game.inspector import fight_windows
from game.inspector.entities import EntityList, pick, place_of
from game.inspector.event_log import EventLog
from game.inspector.fields import Fields
from game.inspector.fight_windows import FightWindows
from game.inspector.flying import Flying
from game.inspector.gizmos import Gizmos
from game.inspector.gui import Gui
from game.inspector.incidents import Incidents
from game.inspector.layers import Layers
from game.inspector.plots import Plots
from game.inspector.schedule import SchedulePanel
from game.inspector.style import literal
from game.inspector.transport import Transport
from game.inspector.workspace import Workspace
from game.session.session import Session
from systems.camera.free import FreeCamera
from systems.render.cut import cut_view
from systems.render.overlay.canvas import AMBER
from systems.render.pipeline.gl import Gpu
from systems.schedule import Phase, Schedule
from systems.snapshot import compare
from systems.world import World

GAP, LEFT_WIDTH, RIGHT_WIDTH, BAR_HEIGHT = 6.0, 262.0, 348.0, 68.0
LEAST_SCENE_WIDTH = 320.0  # between the panels, for the fight's timeline to be shown there


class Inspector:
    """For one race. It starts closed, and `release` frees it."""

    def __init__(self, gpu: Gpu, session: Session, camera: Camera) -> None:
        world, timeline = session.world, session.keep_history()
        self.is_open = False
        self.gui = Gui(gpu)
        self.workspace = workspace = Workspace(
            self.gui, session, timeline, world, camera, FreeCamera(world, camera), camera.target
        )
        self.plots, self.layers, self.incidents = Plots(workspace), Layers(workspace), Incidents(workspace)
        self._fields = Fields(workspace, self.plots)
        self._transport = Transport(workspace)
        self._fight_windows = FightWindows(workspace)
        self._flying = Flying(workspace)
        self._upper = {
            "Entities": EntityList(workspace).draw,
            "Layers": self.layers.draw,
            "Incidents": self.incidents.draw,
        }
        self._lower = {"Schedule": SchedulePanel(workspace).draw, "Events": EventLog(workspace).draw}
        self._wanted_tab = self._upper_tab = ""
        self._rider, self._jumps = camera.target, timeline.jumps
        self.register(session.schedule)
        timeline.on_tick.append(self._note_plots)
        timeline.on_branch.append(self.plots.branch)

    def register(self, schedule: Schedule) -> None:
        schedule.add_system(self._note_forces, Phase.GRIP, hidden=True)  # MOTION clears them
        self.workspace.free_camera.register(schedule)

    def open(self) -> None:
        self.is_open, self._rider = True, self.workspace.camera.target
        self.plots.catch_up()

    def close(self) -> None:
        """The race goes on from wherever the timeline stands, as the player had it."""
        workspace = self.workspace
        self.is_open, workspace.session.clock.paused, workspace.session.clock.speed = False, False, 1.0
        workspace.timeline.repeats_input = False
        workspace.free_camera.land()
        if workspace.camera.target != self._rider:
            workspace.camera.target, workspace.camera.settled = self._rider, False
        self._flying.stop()
        self.gui.forget_input()

    def release(self) -> None:
        self.gui.close()

    def open_incident(self, path: Path) -> None:
        self.incidents.open(path)
        self._wanted_tab = "Incidents"

    def takes(self, event: pygame.event.Event, pixels_per_point: float = 1.0) -> bool:
        """Whether the event was the inspector's alone. The riding keys still ride."""
        if not self.is_open:
            return False
        if event.type == pygame.KEYDOWN and self._shortcut(event):
            return True
        return self._flying.takes(event) | self.gui.takes(event, pixels_per_point)

    def show_race(self, draw: Callable[[], object]) -> None:
        """Run the race's own frame, without the HUD unless it is wanted, and safe from bad edits."""
        timeline = self.workspace.timeline
        hidden = [
            hud
            for _, hud in timeline.world.query(Hud)
            if hud.visible and self.is_open and not self.layers.shows_hud
        ]
        for hud in hidden:
            hud.visible = False
        with timeline.guarding():
            if timeline.jumps != self._jumps:
                self._jumps = timeline.jumps
                cut_view(timeline.world)
            draw()
        for hud in hidden:
            hud.visible = True

    def draw(self, size: tuple[int, int], frame_s: float) -> None:
        """Over whatever is in the framebuffer, which is `size` pixels."""
        if not self.is_open:
            return
        with self.gui.frame(size, frame_s):
            self._flying.fly(frame_s)
            with self.workspace.timeline.guarding():
                self._draw_in_scene(Gizmos(self.workspace.camera, size, self.gui.scale))
                self._draw_panels(*self.gui.io.display_size)

    def _draw_in_scene(self, gizmos: Gizmos) -> None:
        workspace = self.workspace
        if imgui.is_mouse_clicked(imgui.MouseButton.LEFT) and not self.gui.io.want_capture_mouse:
            workspace.selected = pick(workspace.world, gizmos, imgui.get_mouse_pos()) or workspace.selected
        self.layers.sketch(gizmos)
        self.incidents.sketch(gizmos)
        if (place := place_of(workspace.world, workspace.selected)) is not None:
            gizmos.brackets(place, 1.0, AMBER)
        gizmos.finish()

    def _draw_panels(self, width: float, height: float) -> None:
        workspace, floor = self.workspace, height - BAR_HEIGHT - 2 * GAP
        left, right = GAP + LEFT_WIDTH, width - GAP - RIGHT_WIDTH
        is_reading = self._upper_tab == "Incidents" and self.incidents.incident is not None
        split = floor * (0.66 if is_reading else 0.42)
        with workspace.panel("browser", (GAP, GAP, left, split)):
            workspace.heading("Inspector")
            imgui.same_line(LEFT_WIDTH - 29)
            if workspace.button("x", "Close"):
                self.close()
            self._upper_tab = self._draw_tabs(self._upper)
        with workspace.panel("activity", (GAP, split + GAP, left, floor)):
            self._draw_tabs(self._lower)
        split = floor - min(max(30.0 + 92.0 * len(self.plots.traces), 60.0), floor * 0.45)
        with workspace.panel("components", (right, GAP, width - GAP, split - GAP)):
            self._fields.draw()
        with workspace.panel("plots", (right, split, width - GAP, floor)):
            self.plots.draw()
        with workspace.panel("time", (GAP, floor + GAP, width - GAP, height - GAP)):
            self._transport.draw()
        top = GAP
        if self.layers.shows_windows and self._fight_windows.has_rider and right - left >= LEAST_SCENE_WIDTH:
            with workspace.panel("fight", (left + GAP, top, right - GAP, top + fight_windows.HEIGHT)):
                self._fight_windows.draw()
            top += fight_windows.HEIGHT + GAP
        self._transport.draw_trouble((left + right) / 2, floor, min(right - left - 2 * GAP, 560.0))
        self._draw_mods_panels(right - GAP, top)
        self._wanted_tab = ""

    def _draw_tabs(self, tabs: dict[str, Callable[[], None]]) -> str:
        shown = ""
        if imgui.begin_tab_bar("tabs", imgui.TabBarFlags.DRAW_SELECTED_OVERLINE):
            for name, draw in tabs.items():
                flags = (
                    imgui.TabItemFlags.SET_SELECTED if name == self._wanted_tab else imgui.TabItemFlags.NONE
                )
                is_selected, _ = imgui.begin_tab_item(name, flags=flags)
                self.gui.mark(name)
                if is_selected:
                    shown = name
                    draw()
                    imgui.end_tab_item()
            imgui.end_tab_bar()
        return shown

    def _draw_mods_panels(self, right: float, top: float) -> None:
        for number, (title, draw) in enumerate(self.workspace.timeline.schedule.panels):
            imgui.set_next_window_pos((right, top + 130.0 * number), imgui.Cond.FIRST_USE_EVER, (1.0, 0.0))
            imgui.set_next_window_size((260.0, 0.0), imgui.Cond.FIRST_USE_EVER)
            if imgui.begin(f"{literal(title)}##mod {number}")[0]:
                self._fill_mods_panel(title, draw)
            imgui.end()

    def _fill_mods_panel(self, title: str, fill: Callable[[World], None]) -> None:
        """A panel writes to components itself, so the only way to know of an edit is to compare."""
        timeline, is_clicking = self.workspace.timeline, imgui.is_mouse_clicked(imgui.MouseButton.LEFT)
        is_in_use = imgui.is_window_focused() and imgui.is_any_item_active()
        before = timeline.snapshot() if is_in_use or is_clicking else None
        imgui.push_item_width(imgui.get_content_region_avail()[0] * 0.58)
        imgui.begin_group()
        fill(timeline.world)
        imgui.end_group()
        imgui.pop_item_width()
        self.gui.mark(f"panel {title}")
        if before is not None and (after := timeline.snapshot()) is not None and compare(before, after):
            timeline.edit(f"the panel {title}", lambda: None, before=before)

    def _shortcut(self, event: pygame.event.Event) -> bool:
        session, free = self.workspace.session, self.workspace.free_camera
        match event.scancode:
            case pygame.KSCAN_F4:
                free.toggle()
            case pygame.KSCAN_F5:
                session.clock.paused = not session.clock.paused
            case pygame.KSCAN_F6 | pygame.KSCAN_F7:
                ticks = TICK_HZ if event.mod & pygame.KMOD_SHIFT else 1
                session.seek(session.world.tick + (ticks if event.scancode == pygame.KSCAN_F7 else -ticks))
            case _:
                return False
        return True

    def _note_forces(self, world: World, dt: float) -> None:
        if self.is_open:
            self.layers.forces.note(world, dt)

    def _note_plots(self) -> None:
        if self.is_open:
            self.plots.note()
