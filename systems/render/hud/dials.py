"""Bottom right: speed, gear, boost and stability, and the bike's condition when it matters."""

import math
from collections.abc import Iterator

from pyglm.glm import length

from components.bike import Assists, Bike, Boost, Brakes, Footing, Gearbox, Slipstream, Steering, Tyres
from components.body import Body
from components.combat import Stability, Stagger
from components.fight_rules import FightRules
from components.race import Race
from components.rules import Rules
from components.view import Ink
from systems.maths import clamp, ramp
from systems.render.hud.style import MARGIN, long_way
from systems.render.overlay.canvas import (
    AMBER,
    BLACK,
    CYAN,
    GLASS,
    GREEN,
    GREY,
    RED,
    WHITE,
    Align,
    Canvas,
    faded,
)
from systems.world import World

RADIUS, BAR_WIDTH = 88, 87
WORTH_SHOWING = 0.05
BRUISE: Ink = (0.5, 0.16, 0.68, 1.0)


def draw_stability(canvas: Canvas, x: float, y: float, width: float, height: float, state: Stability) -> None:
    """The part that a bruise keeps from refilling is marked at the bar's end."""
    ink = GREEN if state.value > 0.72 else AMBER if state.value > 0.36 else RED
    canvas.bar(x, y, width, height, state.value, ink)
    if (bruised := width * min(state.bruise, 1.0 - state.value)) >= 1.0:
        canvas.panel(x + width - bruised, y, bruised, height, BRUISE)


def draw_dial(canvas: Canvas, world: World, bike: int, miles: bool) -> None:
    x, y = canvas.width - MARGIN - RADIUS, canvas.height - MARGIN - RADIUS - 50
    boost, gear = world.get(bike, Boost), world.get(bike, Gearbox).gear
    speed_mps = length(world.get(bike, Body).velocity)
    canvas.disc(x, y, RADIUS, GLASS)
    of_limit = clamp(speed_mps / world.get(bike, Bike).spec.boost.limiter_mps, 0.0, 1.0)
    canvas.round_bar(x, y, RADIUS - 7, 10, of_limit, CYAN if boost.firing else AMBER)
    canvas.text(f"{long_way(speed_mps * 3600, miles):.0f}", x - 2, y - 8, 68, WHITE, Align.CENTRE)
    canvas.text("MPH" if miles else "KM/H", x - 2, y + 30, 17, GREY, Align.CENTRE)
    canvas.panel(x - 18, y + 46, 32, 30, WHITE)
    canvas.text("R" if gear < 0 else str(gear), x - 3, y + 61, 28, BLACK, Align.CENTRE)

    top = y + RADIUS + 5
    if has_boost := world.single(Race).boost:
        _boost_gauge(canvas, world, top, boost)
    top += 25 * has_boost
    _gauge(canvas, top, "STABILITY", None, WHITE)
    left = canvas.width - MARGIN - BAR_WIDTH - 9
    draw_stability(canvas, left, top + 6, BAR_WIDTH, 10, world.get(bike, Stability))


def _boost_gauge(canvas: Canvas, world: World, y: float, boost: Boost) -> None:
    """Boost that was won in a fight is burnt first, so it lies over the tank's."""
    is_free = boost.free_s > 0.0
    label = f"FREE {math.ceil(boost.free_s)} S" if is_free else "BOOST"
    _gauge(canvas, y, "", boost.charge, WHITE if boost.firing else GREY if boost.spent else CYAN)
    canvas.text(label, canvas.width - MARGIN - 2 * RADIUS + 1, y + 11, 16, GREEN if is_free else WHITE)
    if is_free:
        share = boost.free_s / max(world.single(FightRules).rewards.takedown_s, boost.free_s)
        canvas.panel(canvas.width - MARGIN - BAR_WIDTH - 9, y + 2, BAR_WIDTH * share, 18, GREEN)


def _gauge(canvas: Canvas, y: float, label: str, share: float | None, ink: Ink) -> None:
    left = canvas.width - MARGIN - 2 * RADIUS - 8
    canvas.panel(left, y, 2 * RADIUS + 8, 22, GLASS)
    canvas.text(label, left + 9, y + 11, 16, WHITE if share is not None else ink)
    if share is not None:
        canvas.bar(left + 88, y + 6, BAR_WIDTH, 10, share, ink)


def draw_condition(canvas: Canvas, world: World, bike: int) -> None:
    bottom = canvas.height - MARGIN - 2 * RADIUS - 80
    for row, (label, share, ink) in enumerate(condition(world, bike)):
        _gauge(canvas, bottom - row * 25, label, share, ink)


def condition(world: World, bike: int) -> Iterator[tuple[str, float | None, Ink]]:
    """What is helping or hurting the bike now: a label, a level if it has one, and a colour."""
    state, tyres, brakes = world.get(bike, Bike), world.get(bike, Tyres), world.get(bike, Brakes)
    if (winded_ticks := world.get(bike, Stagger).winded_until_tick - world.tick) > 0:
        yield "WINDED", winded_ticks / max(world.single(FightRules).winded_ticks, winded_ticks), RED
    if state.damage > WORTH_SHOWING:
        yield "DAMAGE", state.damage, RED
    if tyres.wear > state.spec.tyres.worn[0] + WORTH_SHOWING:
        yield "TYRE WEAR", tyres.wear, RED if tyres.wear > 0.5 else AMBER
    if tyres.heat > 0.8 * state.spec.tyres.overheat[0]:
        yield "TYRE HEAT", tyres.heat, RED if tyres.heat > state.spec.tyres.overheat[0] else AMBER
    if brakes.heat > 0.8 * state.spec.brakes.fade_above:
        yield ("BRAKE FADE", brakes.heat, RED) if brakes.power < 1.0 else ("BRAKE HEAT", brakes.heat, AMBER)
    if (strength := world.get(bike, Slipstream).strength) > WORTH_SHOWING:
        yield "SLIPSTREAM", strength, CYAN
    since_pass_ticks = world.tick - world.get(bike, Boost).close_pass_tick
    if since_pass_ticks < world.single(Rules).draft.pass_cooldown_ticks / 2:
        yield "CLOSE PASS  +BOOST", None, CYAN
    steering = world.get(bike, Steering)
    if steering.wheelspin > 4 * WORTH_SHOWING:
        yield "WHEELSPIN", steering.wheelspin, RED
    if steering.looseness > 0.5:
        yield "REAR-BRAKE SLIDE", None, AMBER
    yield from _assists(world, bike)


def _assists(world: World, bike: int) -> Iterator[tuple[str, None, Ink]]:
    assists = world.find(bike, Assists)
    sliding = ramp(abs(world.get(bike, Footing).slip_ratio), world.single(Rules).assists.corner_slip_ratio)
    if assists is not None and assists.lifting:
        yield "BRAKE ASSIST", None, AMBER
    if assists is not None and assists.traction < 1.0:
        yield "TRACTION CONTROL", None, AMBER
    elif sliding > 4 * WORTH_SHOWING:
        yield "CORNER ASSIST", None, faded(AMBER, 0.8)
