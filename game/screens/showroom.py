"""Bikes standing still on the start straight, on something built for the occasion."""

import math
from collections.abc import Sequence
from dataclasses import replace

from components.art import Art, Part
from components.body import Body
from components.clock import TICK_HZ
from components.combat import FIST, Weapon
from components.props import Look, Origin, Prop
from components.race import Rider
from components.track import Track
from components.view import ViewRules
from game.desktop.race_view import RaceView
from game.desktop.renderer import Renderer
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.maths import clamp
from systems.render.overlay.canvas import UNITS_HIGH
from systems.road.ribbon import road_position
from systems.rules.spots import put_on_road


class Showroom(RaceView):
    def __init__(
        self,
        renderer: Renderer,
        track: Track,
        mount: str,
        past_line_m: float,
        spots_m: Sequence[tuple[float, float]],
        stand: tuple[Part, ...],
    ) -> None:
        """A bike stands at each of `spots_m`, which are offsets to the right and up."""
        weather, time = renderer.conditions.weather, renderer.conditions.time  # so that the scene is kept
        session = Session(RaceSetup(track, riders=len(spots_m), players=1, weather=weather, time=time))
        super().__init__(renderer, session.schedule, world := session.world, self._pass_time, session.bikes)
        along_m = track.gates[0].distance_m + past_line_m
        self.bikes = [bike for bike, _ in world.query(Rider)]
        for bike, (across_m, height_m) in zip(self.bikes, spots_m, strict=True):
            put_on_road(world, bike, road_position(track.ribbon, along_m, across_m))
            world.get(bike, Weapon).name = FIST  # or a winner might hold what another rider came with
            body = world.get(bike, Body)
            body.position = body.previous_position = body.position + body.up * height_m
        world.spawn(Art({"stand": stand}), Prop(along_m), Look("stand"), Origin("showroom"))
        self.camera.target, self.camera.mount, self.hud.visible = self.bikes[0], mount, False
        self._shown_s = 0.0
        [(self._rules_entity, self._rules)] = world.query(ViewRules)

    def keep_between(self, left: float, right: float, width_m: float) -> None:
        """Zoom out and turn just enough to fit `width_m` between two offsets from the canvas's middle."""
        rules, name = self._rules, self.camera.mount
        mount, half_fov_rad = rules.cameras[name], math.radians(rules.fov_deg[0] / 2)
        usual_focus = UNITS_HIGH / 2 / math.tan(half_fov_rad / mount.zoom)  # in canvas units
        focus = min(usual_focus, (right - left) * mount.behind_m / width_m)
        half_width = focus * width_m / 2 / mount.behind_m
        middle = clamp(focus * math.tan(math.radians(mount.aside_deg)), left + half_width, right - half_width)
        zoom, aside_rad = half_fov_rad / math.atan(UNITS_HIGH / 2 / focus), math.atan(middle / focus)
        fitted = replace(mount, zoom=zoom, aside_deg=math.degrees(aside_rad))
        if fitted != self.world.single(ViewRules).cameras[name]:
            self.world.add(self._rules_entity, replace(rules, cameras=rules.cameras | {name: fitted}))

    def _pass_time(self, frame_s: float) -> float:
        """For the eye only: no tick is run."""
        self._shown_s += frame_s
        self.world.tick = round(self._shown_s * TICK_HZ)
        return frame_s
