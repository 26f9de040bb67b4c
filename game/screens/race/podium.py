"""The first three, on their steps."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from components.art import Box
from components.bike import Bike
from components.controls import MenuAction
from components.race import Progress, Rider
from components.sound import Sound
from components.specs import BikeSpec
from components.track import Track
from game.desktop.renderer import Renderer
from game.desktop.stack import ScreenStack
from game.race.results import Placing
from game.screens.menu_screen import MenuScreen
from game.screens.showroom import Showroom
from game.ui.art import METALS, draw_trophy
from game.ui.painter import SLATE, Painter
from game.ui.rows import Button
from systems.render.hud.style import clock, points
from systems.render.overlay.canvas import AMBER, BLACK, CYAN, GREY, RED, WHITE, Align, Canvas

PLACES = 3
PAST_LINE_M = 5.0  # so near the gantry that it passes over the top of the picture
STEPS_M = ((0.0, 0.62), (1.75, 0.4), (-1.75, 0.22))  # to the riders' right, and up
STEP_COLOURS = ((255, 190, 40), (200, 210, 225), (205, 120, 60))
STAND = tuple(
    part
    for (x, height), colour in zip(STEPS_M, STEP_COLOURS, strict=True)
    for part in (
        Box((1.7, height, 2.7), (x, height / 2, 0), colour=(40, 44, 58), gloss=0.4),
        Box((1.72, 0.07, 2.72), (x, height - 0.06, 0), colour=colour, gloss=0.8),
    )
)
CONFETTI, PLAQUE = 70, 270


class Winner(NamedTuple):
    name: str
    livery: int
    bike: BikeSpec
    figure: str  # a time, or points
    is_player: bool


def as_winner(rider: Placing) -> Winner:
    time = clock(rider.time_s, 3) if rider.time_s else "OUT"
    figure = time if rider.score is None else f"SCORE {points(rider.score)}"
    return Winner(rider.name, rider.livery, rider.spec, figure, rider.is_player)


class Podium(MenuScreen):
    owns_scene = True

    def __init__(
        self, stack: ScreenStack, renderer: Renderer, track: Track, title: str, winners: Sequence[Winner]
    ) -> None:
        super().__init__(stack, [Button("CONTINUE", self.back)])
        self._title, self._winners = title, winners
        show = self.view = Showroom(renderer, track, "podium", PAST_LINE_M, STEPS_M, STAND)
        for place, (bike, winner) in enumerate(zip(show.bikes, winners, strict=False), 1):
            show.world.get(bike, Rider).livery, show.world.get(bike, Bike).spec = winner.livery, winner.bike
            progress = show.world.get(bike, Progress)
            progress.place, progress.finish_time_s = place, math.inf  # so the winner cheers
        stack.cue(Sound.FINISH)

    def draw(self, ui: Painter) -> None:
        canvas, first = ui.canvas, self._winners[0]
        _draw_confetti(canvas, ui.age_s)
        ui.heading(victory(ui, first.name, first.is_player), self._title)
        ui.footer([(MenuAction.ACCEPT, "CONTINUE")])
        plaques = zip(self._winners, METALS.values(), (0, -1, 1), strict=False)
        for place, (winner, metal, side) in enumerate(plaques, 1):
            x, y = (canvas.width - PLAQUE) / 2 + side * (PLAQUE + 14), canvas.height - 172 + 12 * place
            canvas.panel(x, y, PLAQUE, 80, SLATE, slant=0.06)
            canvas.panel(x + 2, y, PLAQUE, 5, metal)
            draw_trophy(canvas, x + 40, y + 43, 54, metal)
            canvas.text(str(place), x + 39, y + 31, 22, BLACK, Align.CENTRE)
            ink = AMBER if winner.is_player else WHITE
            canvas.text(winner.name.upper(), x + 80, y + 30, 32, ink, room=PLAQUE - 94)
            canvas.text(winner.figure, x + 78, y + 61, 22, GREY)


def victory(ui: Painter, name: str, is_player: bool) -> str:
    return "YOU WIN" if is_player and ui.devices.player_count == 1 else f"{name.upper()} WINS"


def _draw_confetti(canvas: Canvas, age_s: float) -> None:
    for piece in range(CONFETTI):
        across, pace = piece * 0.618 % 1, 0.1 + piece * 0.377 % 0.12
        x = (across + 0.02 * math.sin(age_s * 2 + piece)) * canvas.width
        y = ((age_s * pace + piece * 0.273) % 1.0) * (canvas.height + 20) - 10
        turn = math.sin(age_s * 7 + piece * 2)
        canvas.panel(x, y, 9, 2 + 7 * abs(turn), (AMBER, RED, WHITE, CYAN)[piece % 4], slant=turn)
