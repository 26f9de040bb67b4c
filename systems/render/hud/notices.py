"""Large and brief: the countdown, warnings, and news."""

import math

from components.clock import TICK_HZ
from components.race import PitStop, Progress, Race
from components.rules import Rules
from components.track import RoadPosition, Track
from components.view import Hud, Ink, Mood
from systems.maths import clamp
from systems.render.overlay.canvas import AMBER, CYAN, GLASS, GREEN, RED, WHITE, Align, Canvas, faded
from systems.rules.pit import in_box
from systems.world import World

BANNER_S, FADE_S, GO_S = 1.8, 0.3, 0.8
SIDE_PANELS = 225  # how far in the standings, the feed and the times reach
CALLOUT_S, CALLOUT_DROP = 1.2, 115
MOODS = {Mood.TRIUMPH: AMBER, Mood.GAIN: GREEN, Mood.ESCAPE: CYAN, Mood.LOSS: RED}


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
        ink = RED if hud.banner == "CRASH" else AMBER
        _banner(canvas, y, hud.banner, hud.banner_note, ink, BANNER_S - age_s)
    elif warned := warning(world.get(bike, Progress)):
        _banner(canvas, y, *warned, RED)
    elif stop.saves_s:
        _pit_call(canvas, world, bike, y - CALLOUT_DROP / 2, stop.saves_s)
    else:
        y -= CALLOUT_DROP  # nothing else is there, so a callout keeps clear of the road
    if hud.callout is not None and (left_s := hud.callout_from_s + CALLOUT_S - world.time) > 0.0:
        _banner(canvas, y + CALLOUT_DROP, hud.callout.word, hud.callout.note, MOODS[hud.callout.mood], left_s)


def _pit_call(canvas: Canvas, world: World, bike: int, y: float, saves_s: float) -> None:
    track, road = world.single(Track), world.get(bike, RoadPosition)
    if (pit := track.pit) is None:
        return
    where = "STOP HERE" if in_box(pit, road) else f"LANE ON THE {'RIGHT' if pit.side > 0 else 'LEFT'}"
    x, note = canvas.width / 2, f"{where}  -  SAVES ABOUT {math.ceil(saves_s)} S"
    canvas.shout("PIT THIS LAP", x, y, 46, CYAN)
    half = 20 + canvas.measure(note, 20) / 2
    canvas.panel(x - half, y + 24, 2 * half, 28, GLASS)
    canvas.text(note, x, y + 38, 20, WHITE, Align.CENTRE)


def _banner(canvas: Canvas, y: float, headline: str, note: str, ink: Ink, left_s: float = FADE_S) -> None:
    opacity = clamp(left_s / FADE_S, 0.0, 1.0)
    x, half = canvas.width / 2, 24 + canvas.measure(note, 24) / 2
    canvas.shout(headline, x, y, 84, faded(ink, opacity), room=canvas.width - 2 * SIDE_PANELS)
    if note:
        canvas.panel(x - half, y + 42, 2 * half, 32, faded(GLASS, opacity))
        canvas.text(note, x, y + 58, 24, faded(WHITE, opacity), Align.CENTRE)
