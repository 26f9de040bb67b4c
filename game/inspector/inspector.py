"""The inspector, whole. A screen gives it events with `takes`, and calls `draw` after the race's frame."""

from collections.abc import Callable
from pathlib import Path

import pygame
from slimgui import imgui

from components.clock import TICK_HZ
from components.view import Camera, Hud
from game.inspector.desk import Desk
from game.inspector.entities import EntityList, pick, place_of
from game.inspector.event_log import EventLog
from game.inspector.fields import Fields
from game.inspector.flying import Flying
from game.inspector.gui import Gui
from game.inspector.incidents import Incidents
from game.inspector.layers import Layers
from game.inspector.plots import Plots
from game.inspector.schedule import Schedule
from game.inspector.sketch import Sketch
from game.inspector.style import literal
from game.inspector.time_machine import TimeMachine
from game.inspector.transport import Transport
from game.replay.cutting import cut_view
from game.replay.free_camera import FreeCamera
from systems.render.flat.canvas import AMBER
from systems.render.pipeline.gl import Gpu
from systems.schedule import Phase
from systems.snapshot import compare
from systems.world import World

GAP, LEFT_WIDTH, RIGHT_WIDTH, BAR_HEIGHT = 6.0, 262.0, 348.0, 68.0


class Inspector:
    """For one race. It starts closed, and `release` frees it."""

    def __init__(self, gpu: Gpu, machine: TimeMachine, camera: Camera) -> None:
        world, app = machine.world, machine.app
        self.is_open = False
        self.gui = Gui(gpu)
        self.desk = desk = Desk(self.gui, machine, world, camera, FreeCamera(world, camera), camera.target)
        self.plots, self.layers, self.incidents = Plots(desk), Layers(desk), Incidents(desk)
        self._fields, self._transport, self._flying = Fields(desk, self.plots), Transport(desk), Flying(desk)
        self._upper = {
            "Entities": EntityList(desk).draw,
            "Layers": self.layers.draw,
            "Incidents": self.incidents.draw,
        }
        self._lower = {"Schedule": Schedule(desk).draw, "Events": EventLog(desk).draw}
        self._wanted_tab = self._upper_tab = ""
        self._rider, self._jumps = camera.target, machine.jumps
        app.add_system(self._note_forces, Phase.GRIP)
        app.add_system(desk.free_camera.hold, Phase.CAMERA)
        machine.after_tick.append(self._note_plots)
        machine.on_branch.append(self.plots.branch)

    def open(self) -> None:
        self.is_open, self._rider = True, self.desk.camera.target
        self.plots.catch_up()

    def close(self) -> None:
        """The race goes on from wherever the timeline stands, as the player had it."""
        desk = self.desk
        self.is_open, desk.machine.paused, desk.machine.speed = False, False, 1.0
        desk.machine.repeats_input = False
        desk.free_camera.land()
        if desk.camera.target != self._rider:
            desk.camera.target, desk.camera.settled = self._rider, False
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
        machine = self.desk.machine
        hidden = [
            hud
            for _, hud in machine.world.query(Hud)
            if hud.visible and self.is_open and not self.layers.shows_hud
        ]
        for hud in hidden:
            hud.visible = False
        with machine.guarding():
            if machine.jumps != self._jumps:
                self._jumps = machine.jumps
                cut_view(machine.world)
            draw()
        for hud in hidden:
            hud.visible = True

    def draw(self, size: tuple[int, int], frame_s: float) -> None:
        """Over whatever is in the framebuffer, which is `size` pixels."""
        if not self.is_open:
            return
        with self.gui.frame(size, frame_s):
            self._flying.fly(frame_s)
            with self.desk.machine.guarding():
                self._draw_in_scene(Sketch(self.desk.camera, size, self.gui.scale))
                self._draw_panels(*self.gui.io.display_size)

    def _draw_in_scene(self, sketch: Sketch) -> None:
        desk = self.desk
        if imgui.is_mouse_clicked(imgui.MouseButton.LEFT) and not self.gui.io.want_capture_mouse:
            desk.selected = pick(desk.world, sketch, imgui.get_mouse_pos()) or desk.selected
        self.layers.sketch(sketch)
        self.incidents.sketch(sketch)
        if (place := place_of(desk.world, desk.selected)) is not None:
            sketch.brackets(place, 1.0, AMBER)
        sketch.finish()

    def _draw_panels(self, width: float, height: float) -> None:
        desk, floor = self.desk, height - BAR_HEIGHT - 2 * GAP
        left, right = GAP + LEFT_WIDTH, width - GAP - RIGHT_WIDTH
        is_reading = self._upper_tab == "Incidents" and self.incidents.incident is not None
        split = floor * (0.66 if is_reading else 0.42)
        with desk.panel("browser", (GAP, GAP, left, split)):
            desk.heading("Inspector")
            imgui.same_line(LEFT_WIDTH - 35)
            if desk.button("F3", "Close"):
                self.close()
            self._upper_tab = self._draw_tabs(self._upper)
        with desk.panel("activity", (GAP, split + GAP, left, floor)):
            self._draw_tabs(self._lower)
        split = floor - min(max(30.0 + 92.0 * len(self.plots.traces), 60.0), floor * 0.45)
        with desk.panel("components", (right, GAP, width - GAP, split - GAP)):
            self._fields.draw()
        with desk.panel("plots", (right, split, width - GAP, floor)):
            self.plots.draw()
        with desk.panel("time", (GAP, floor + GAP, width - GAP, height - GAP)):
            self._transport.draw()
        self._transport.draw_trouble((left + right) / 2, floor, min(right - left - 2 * GAP, 560.0))
        self._draw_mods_panels(right - GAP)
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

    def _draw_mods_panels(self, right: float) -> None:
        for number, (title, draw) in enumerate(self.desk.machine.app.panels):
            imgui.set_next_window_pos((right, GAP + 130.0 * number), imgui.Cond.FIRST_USE_EVER, (1.0, 0.0))
            imgui.set_next_window_size((260.0, 0.0), imgui.Cond.FIRST_USE_EVER)
            if imgui.begin(f"{literal(title)}##mod {number}")[0]:
                self._fill_mods_panel(title, draw)
            imgui.end()

    def _fill_mods_panel(self, title: str, fill: Callable[[World], None]) -> None:
        """A panel writes to components itself, so the only way to know of an edit is to compare."""
        machine, is_clicking = self.desk.machine, imgui.is_mouse_clicked(imgui.MouseButton.LEFT)
        is_in_use = imgui.is_window_focused() and imgui.is_any_item_active()
        before = machine.snapshot() if is_in_use or is_clicking else None
        imgui.push_item_width(imgui.get_content_region_avail()[0] * 0.58)
        imgui.begin_group()
        fill(machine.world)
        imgui.end_group()
        imgui.pop_item_width()
        self.gui.mark(f"panel {title}")
        if before is not None and (after := machine.snapshot()) is not None and compare(before, after):
            machine.edit(f"the panel {title}", lambda: None, before=before)

    def _shortcut(self, event: pygame.event.Event) -> bool:
        machine, free = self.desk.machine, self.desk.free_camera
        match event.scancode:
            case pygame.KSCAN_F4:
                free.toggle()
            case pygame.KSCAN_F5:
                machine.paused = not machine.paused
            case pygame.KSCAN_F6 | pygame.KSCAN_F7:
                ticks = TICK_HZ if event.mod & pygame.KMOD_SHIFT else 1
                machine.step(ticks if event.scancode == pygame.KSCAN_F7 else -ticks)
            case _:
                return False
        return True

    def _note_forces(self, world: World, dt: float) -> None:
        if self.is_open:
            self.layers.forces.note(world, dt)

    def _note_plots(self) -> None:
        if self.is_open:
            self.plots.note()
