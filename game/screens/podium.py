"""The first three, side by side on the line."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from components.body import Body
from components.clock import TICK_HZ
from components.controls import MenuAction, Player
from components.race import Progress, Rider, Standings
from components.sound import Sound
from components.track import Track
from game.live import Live
from game.race import RaceSetup
from game.screens.screen import MenuScreen
from game.ui.art import METALS, draw_trophy
from game.ui.menu import Menu
from game.ui.painter import SLATE, Painter
from game.ui.rows import Button
from systems.render.canvas import AMBER, BLACK, CYAN, GREY, RED, WHITE, Align, Canvas
from systems.render.hud.style import clock, ordinal
from systems.render.lens import Lens
from systems.road.ribbon import road_position
from systems.rules.spots import put_on_road
from systems.world import World

if TYPE_CHECKING:
    from game.shell import Shell

PLACES = 3
SPOTS_M = ((-7.0, 0.0), (-7.9, 1.9), (-7.9, -1.9))  # from the start line, and to the right
CONFETTI, PLAQUE = 70, 236


class Winner(NamedTuple):
    name: str
    livery: int
    figure: str  # a time, or points
    is_player: bool


def race_winners(world: World) -> list[Winner]:
    def winner(bike: int) -> Winner:
        rider, time_s = world.get(bike, Rider), world.get(bike, Progress).finish_time_s
        return Winner(
            rider.name, rider.livery, clock(time_s, 3) if time_s else "", world.find(bike, Player) is not None
        )

    return [winner(bike) for bike in world.single(Standings).order[:PLACES]]


class Podium(MenuScreen):
    owns_scene = True
    live: Live

    def __init__(self, shell: "Shell", setup: RaceSetup, title: str, winners: Sequence[Winner]) -> None:
        super().__init__(shell)
        self._title, self._winners = title, winners
        self.live = Live(shell.view, replace(setup, riders=PLACES, players=1, mods=()))
        world, track = self.live.world, self.live.world.single(Track)
        self._bikes = [bike for bike, _ in world.query(Rider)]
        for place, (bike, winner, (along_m, across_m)) in enumerate(
            zip(self._bikes, winners, SPOTS_M, strict=False), 1
        ):
            put_on_road(
                world, bike, road_position(track.ribbon, track.gates[0].distance_m + 16 + along_m, across_m)
            )
            world.get(bike, Rider).livery, progress = winner.livery, world.get(bike, Progress)
            progress.place, progress.finish_time_s = place, math.inf
        self.live.camera.target, self.live.camera.mount, self.live.hud.visible = (
            self._bikes[0],
            "podium",
            False,
        )
        self.menu = Menu([Button("CONTINUE", self.back)])
        shell.cue(Sound.FINISH)

    def advance(self, frame_s: float) -> None:
        """Only the riders move."""
        self.live.passed_s += frame_s
        self.live.world.tick += round(frame_s * TICK_HZ)

    def draw(self, ui: Painter) -> None:
        canvas, world = ui.canvas, self.live.world
        _draw_confetti(canvas, ui.age_s)
        first = self._winners[0]
        ui.heading("YOU WIN" if first.is_player else f"{first.name.upper()} WINS", self._title)
        lens = Lens(self.live.camera, self.shell.view.target.size)
        for place, (bike, winner, metal) in enumerate(
            zip(self._bikes, self._winners, METALS, strict=False), 1
        ):
            at = lens.on_screen(world.get(bike, Body).position) or (0.5, 0.5)
            spread = math.copysign(max(abs(at[0] - 0.5) * canvas.width, PLAQUE + 12), at[0] - 0.5) * (
                place > 1
            )
            x, y = canvas.width / 2 + spread - PLAQUE / 2, canvas.height - (196 if place == 1 else 176)
            canvas.panel(x, y, PLAQUE, 84, SLATE, slant=0.06)
            canvas.panel(x + 2, y, PLAQUE, 5, METALS[metal])
            draw_trophy(canvas, x + 40, y + 45, 54, METALS[metal])
            canvas.text(str(place), x + 39, y + 33, 22, BLACK, Align.CENTRE)
            canvas.text(
                winner.name.upper(),
                x + 80,
                y + 32,
                32,
                AMBER if winner.is_player else WHITE,
                room=PLAQUE - 94,
            )
            canvas.text(f"{ordinal(place)}  {winner.figure}", x + 78, y + 63, 22, GREY, room=PLAQUE - 94)
        ui.footer([(MenuAction.ACCEPT, "CONTINUE")])


def _draw_confetti(canvas: Canvas, age_s: float) -> None:
    for piece in range(CONFETTI):
        across, pace = piece * 0.618 % 1, 0.1 + piece * 0.377 % 0.12
        x = (across + 0.02 * math.sin(age_s * 2 + piece)) * canvas.width
        y = ((age_s * pace + piece * 0.273) % 1.0) * (canvas.height + 20) - 10
        turn = math.sin(age_s * 7 + piece * 2)
        canvas.panel(x, y, 9, 2 + 7 * abs(turn), (AMBER, RED, WHITE, CYAN)[piece % 4], slant=turn)
