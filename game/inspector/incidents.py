"""Saved incidents: the seconds around a blow, a crash or a lost gate, as plots and a trail in the scene."""

import re
from datetime import datetime
from pathlib import Path

import numpy as np
from pyglm.glm import dvec3, length
from slimgui import imgui, implot

from components.bike import Bike
from components.body import Collider
from components.clock import TICK_HZ
from components.race import Race
from components.track import Track
from components.view import Ink
from game.base.errors import UserError
from game.inspector.gizmos import Gizmos
from game.inspector.incident_file import Moment, SavedIncident, read_incident, reenact
from game.inspector.layers import capsule
from game.inspector.plots import BARE_PLOT, FITTED, cursor, line
from game.inspector.style import SERIES, VIOLET, literal
from game.inspector.workspace import Workspace, rows_in_view, scrolling
from game.saves.incidents import incident_folder
from systems.maths import KMH_PER_MPS
from systems.physics.integrator import FORWARD, UP
from systems.render.overlay.canvas import RED, faded

RELIST_FRAMES, PEEK_BYTES = 60, 1000
PLOT_HEIGHT = 31.0
FIGURES = {
    "km/h": lambda moment: length(dvec3(*moment.velocity)) * KMH_PER_MPS,
    "throttle - brake": lambda moment: moment.command.throttle - moment.command.brake,
    "steer": lambda moment: moment.command.steer,
    "slip m/s": lambda moment: moment.slip_mps,
    "stability": lambda moment: moment.stability,
}


class Incidents:
    def __init__(self, workspace: Workspace) -> None:
        self.incident: SavedIncident | None = None
        self.index = 0
        self._workspace = workspace
        self._files: list[tuple[Path, str]] = []
        self._frames = 0
        self._figures: dict[str, np.ndarray] = {}

    def open(self, path: Path) -> None:
        try:
            self.incident = incident = read_incident(path)
        except UserError as error:
            self._workspace.timeline.trouble = str(error)
            return
        self.index = incident.moment_of_cause
        self._figures = {name: np.array([*map(read, incident.samples)]) for name, read in FIGURES.items()}

    def ride_from(self, moment: Moment) -> None:
        workspace = self._workspace

        def change() -> None:
            race = workspace.world.single(Race)
            race.green_tick = min(race.green_tick, workspace.world.tick - TICK_HZ)  # past the countdown
            reenact(workspace.world, workspace.camera.target, moment)

        workspace.session.clock.paused = True
        workspace.timeline.edit("the bike's place", change)
        workspace.timeline.jumps += 1

    def draw(self) -> None:
        if self.incident is None:
            self._draw_list()
        else:
            with scrolling("incident"):
                self._draw_incident(self.incident)

    def sketch(self, gizmos: Gizmos) -> None:
        if self.incident is not None and self._is_here(self.incident):
            samples, world = self.incident.samples, self._workspace.world
            gizmos.path([dvec3(*each.position) for each in samples[::4]], faded(VIOLET, 0.9), 2.5)
            cause = dvec3(*samples[self.incident.moment_of_cause].position)
            gizmos.dot(cause, RED, 5.0)
            gizmos.label(cause + UP, literal(", ".join(self.incident.causes)), RED)
            moment, shape = samples[self.index], world.get(self._workspace.camera.target, Collider)
            capsule(gizmos, dvec3(*moment.position), moment.turn * FORWARD, moment.turn * UP, shape, VIOLET)

    def _is_here(self, incident: SavedIncident) -> bool:
        return incident.revision == self._workspace.world.single(Track).revision

    def _draw_list(self) -> None:
        if self._frames % RELIST_FRAMES == 0:
            self._files = [
                (path, _title(path)) for path in sorted(incident_folder().glob("*.json"), reverse=True)
            ]
        self._frames += 1
        if not self._files:
            imgui.text_wrapped(
                "None yet. The seconds around each blow, bump, crash, recovery and lost gate are kept here."
            )
        with scrolling("incidents"):
            for row in rows_in_view(len(self._files)):
                path, title = self._files[row]
                if imgui.selectable(f"{title}##{row}")[0]:
                    self.open(path)
                self._workspace.gui.mark(f"incident {title.split(maxsplit=2)[-1]}")

    def _draw_incident(self, incident: SavedIncident) -> None:
        workspace, moment = self._workspace, incident.samples[self.index]
        if workspace.button("Back"):
            self.incident, self._frames = None, 0
        imgui.same_line()
        imgui.begin_disabled(not self._is_here(incident))
        if workspace.button("Look", "Fly the free camera there"):
            free, place = workspace.free_camera, dvec3(*moment.position)
            free.take_off()
            free.follows, free.position = False, place + moment.turn * dvec3(2, 0, 9) + UP * 4
            free.face(place)
        imgui.same_line()
        imgui.begin_disabled(not workspace.world.get(workspace.camera.target, Bike).ridden)
        if workspace.button("Ride from here", "Put the bike there, at that speed"):
            workspace.free_camera.land()
            self.ride_from(moment)
        imgui.end_disabled()
        imgui.end_disabled()
        imgui.text_colored(RED, literal(", ".join(incident.causes)))
        elsewhere = "" if self._is_here(incident) else ", which is not this road"
        imgui.text_wrapped(literal(f"{incident.rider} on {incident.track}{elsewhere}"))
        imgui.set_next_item_width(-1.0)
        label = f"{(moment.tick - incident.tick) / incident.tick_hz:+.2f} s"
        flags = imgui.SliderFlags.NO_INPUT
        _, self.index = imgui.slider_int("##moment", self.index, 0, len(incident.samples) - 1, label, flags)
        workspace.gui.mark("incident time")
        imgui.text_disabled(
            f"{moment.distance_m:.0f} m, {moment.lateral_m:+.1f} m, {literal(moment.footing)}"
        )
        imgui.text_disabled(literal(moment.fighting))
        for (name, values), ink in zip(self._figures.items(), SERIES, strict=False):
            self._draw_figure(name, values, ink)

    def _draw_figure(self, name: str, values: np.ndarray, ink: Ink) -> None:
        imgui.text_colored(ink, f"{values[self.index]:<7.2f}")
        imgui.same_line()
        imgui.text(name)
        if implot.begin_plot(f"##{name}", (-1.0, PLOT_HEIGHT), BARE_PLOT):
            bare = FITTED | implot.AxisFlags.NO_DECORATIONS
            implot.setup_axes(None, None, bare, bare)
            line("##line", np.arange(float(len(values))), values.astype(float), ink)
            cursor(self.index)
            implot.end_plot()


def _title(path: Path) -> str:
    """Its time, and its first cause, which is near the top of the file."""
    try:
        with path.open("rb") as file:
            cause = re.search(rb'"causes": ?\["([^"]+)', file.read(PEEK_BYTES))
        when = datetime.fromtimestamp(path.stat().st_mtime)
    except OSError:
        return literal(path.name)
    return literal(f"{when:%m-%d %H:%M} {cause[1].decode(errors='replace') if cause else path.name}")
