"""Large and brief: the countdown, warnings, and news."""

import math

from components.clock import TICK_HZ
from components.race import PitStop, Progress, Race
from components.rules import Rules
from components.view import Hud
from systems.maths import clamp
from systems.render.overlay.canvas import AMBER, GLASS, GREEN, RED, WHITE, Align, Canvas, faded
from systems.world import World

BANNER_S, FADE_S, GO_S = 1.8, 0.3, 0.8


def warning(progress: Progress) -> tuple[str, str] | None:
    if progress.missed_gate:
        return "MISSED GATE", "GO BACK, OR RESET"
    if progress.wrong_way:
        return "WRONG WAY", "TURN ROUND, OR RESET"
    return ("OFF COURSE", "REJOIN THE ROAD") if progress.off_course else None


def draw_notices(canvas: Canvas, world: World, bike: int, hud: Hud) -> None:
    x, y = canvas.width / 2, 150
    to_green_s, age_s = (world.single(Race).green_tick - world.tick) / TICK_HZ, world.time - hud.banner_from_s
    stop = world.get(bike, PitStop)
    if to_green_s > 0.0:
        opacity = clamp(4 * (to_green_s % 1 or 1), 0.0, 1.0)
        canvas.shout(str(math.ceil(to_green_s)), x, y + 90, 160, faded(WHITE, opacity))
    elif to_green_s > -GO_S:
        canvas.shout("GO!", x, y + 90, 160, faded(GREEN, clamp((GO_S + to_green_s) / FADE_S, 0.0, 1.0)))
    elif stop.since_tick is not None and not stop.done:
        canvas.shout("PIT STOP", x, y, 64, AMBER)
        share = (world.tick - stop.since_tick) / world.single(Rules).race.pit_ticks
        canvas.bar(x - 110, y + 40, 220, 12, share, AMBER)
    elif age_s < BANNER_S:
        _banner(canvas, y, hud.banner, hud.banner_note, False, clamp((BANNER_S - age_s) / FADE_S, 0.0, 1.0))
    elif warned := warning(world.get(bike, Progress)):
        _banner(canvas, y, *warned, True, 1.0)


def _banner(canvas: Canvas, y: float, headline: str, note: str, is_warning: bool, opacity: float) -> None:
    x, half = canvas.width / 2, 24 + canvas.measure(note, 24) / 2
    canvas.shout(headline, x, y, 84, faded(RED if is_warning or headline == "CRASH" else AMBER, opacity))
    if note:
        canvas.panel(x - half, y + 42, 2 * half, 32, faded(GLASS, opacity))
        canvas.text(note, x, y + 58, 24, faded(WHITE, opacity), Align.CENTRE)
