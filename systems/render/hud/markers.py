"""Markers for a fight: who is about to strike, from which side and how soon; and who is in reach."""

from pyglm.glm import cross, dot, dvec3

from components.body import Body
from components.clock import TICK_S
from components.combat import KICK, Guard, Side, Stability, Weapon
from components.fight_rules import FightRules
from components.race import Rider
from systems.camera.follow import drawn_pose
from systems.maths import clamp
from systems.render.hud.dials import draw_stability
from systems.render.hud.icons import CHEVRONS, SHIELD, draw_icon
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
from systems.render.pipeline.lens import Lens
from systems.rules.sightings import Target, Threat, targets_of, threats_to
from systems.world import World

OVERHEAD = dvec3(0, 1.05, 0)
ASIDE, DOWN = 0.2, 0.74  # where a threat shows: shares of the view's width from its middle, and of its height
RADIUS = 38
RING_PER_S = 110  # the same for every weapon, so that the timing can be learnt
PLATE_WIDTH = 136
# Shares of the view that keep a target's plate off the standings and the threats.
IN_VIEW, HIGHEST_PLATE, LOWEST_PLATE = 0.34, 0.3, 0.56


def draw_markers(canvas: Canvas, world: World, bike: int, lens: Lens) -> None:
    body = world.get(bike, Body)
    mirror = 1 if dot(lens.right, cross(body.forward, body.up)) >= 0.0 else -1  # as when looking back
    for target in targets_of(world, bike):
        _mark_target(canvas, world, target, *_over(canvas, world, target.rider, target.side * mirror, lens))
    threats = threats_to(world, bike)
    for side in Side:
        if threat := next((each for each in threats if each.side == side * mirror), None):
            x, y = canvas.width * (0.5 + side * ASIDE), canvas.height * DOWN
            if threat.move is None:
                _mark_closing(canvas, world, x, y, -side)
            elif threat.move == KICK:
                _mark_kick(canvas, world, threat, x, y, -side)
            else:
                _mark_swing(canvas, world, threat, x, y, -side)


def _mark_closing(canvas: Canvas, world: World, x: float, y: float, facing: int) -> None:
    ink, behind = (BLACK, WHITE) if int(world.time * 5) % 2 else (WHITE, BLACK)
    canvas.panel(x - 38, y - 26, 76, 52, behind)
    canvas.text("!", x - facing * 20 - 1, y, 48, ink, Align.CENTRE)
    draw_icon(canvas, CHEVRONS, x + facing * 11, y, 36, ink, facing)


def _mark_kick(canvas: Canvas, world: World, threat: Threat, x: float, y: float, facing: int) -> None:
    """A red square, over a bar that runs out as the boot arrives."""
    windup_s = max(world.single(FightRules).strikes[KICK].windup_ticks, 1) * TICK_S
    canvas.panel(x - RADIUS - 3, y - RADIUS - 3, 2 * RADIUS + 6, 2 * RADIUS + 6, BLACK)
    canvas.panel(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS, RED)
    draw_icon(canvas, KICK, x, y - 6, 52, WHITE, facing)
    canvas.bar(x - 33, y + 25, 59, 7, threat.blow_in_s / windup_s, WHITE)


def _mark_swing(canvas: Canvas, world: World, threat: Threat, x: float, y: float, facing: int) -> None:
    """A disc, on which a ring closes as the blow arrives. Once the ring is in its halo, a guard parries."""
    parry_s = world.single(FightRules).guard.parry_ticks * TICK_S
    ink, word = (CYAN, "PARRY") if threat.blow_in_s <= parry_s else (AMBER, "GUARD")
    ring = RADIUS + 5 + RING_PER_S * threat.blow_in_s
    canvas.disc(x, y, RADIUS + 5 + RING_PER_S * parry_s, GLASS)
    canvas.ring(x, y, ring + 2, 9, faded(BLACK, 0.6))
    canvas.ring(x, y, ring, 5, ink)
    canvas.disc(x, y, RADIUS, ink)
    draw_icon(canvas, threat.move or "", x, y, 52, BLACK, facing)
    canvas.panel(x - 40, y + RADIUS + 27, 80, 26, BLACK)
    canvas.text(word, x, y + RADIUS + 40, 24, ink, Align.CENTRE)


def _over(canvas: Canvas, world: World, rider: int, side: int, lens: Lens) -> tuple[float, float]:
    """Above their head; or at their side of the view if they are out of it, as they are from the helmet."""
    at = lens.on_screen(drawn_pose(world, world.get(rider, Body))[0] + OVERHEAD)
    if at is None or abs(at[0] - 0.5) > IN_VIEW:
        at = 0.5 + side * ASIDE, LOWEST_PLATE
    return at[0] * canvas.width, clamp(at[1], HIGHEST_PLATE, LOWEST_PLATE) * canvas.height


def _mark_target(canvas: Canvas, world: World, target: Target, x: float, y: float) -> None:
    rider, left = target.rider, x - PLATE_WIDTH / 2
    canvas.panel(left, y - 36, PLATE_WIDTH, 38, GLASS)
    draw_icon(canvas, world.get(rider, Weapon).name, left + 22, y - 17, 28, WHITE)
    canvas.text(world.get(rider, Rider).name.upper(), left + 44, y - 23, 19, room=PLATE_WIDTH - 52)
    draw_stability(canvas, left + 42, y - 11, PLATE_WIDTH - 52, 8, world.get(rider, Stability))
    if world.get(rider, Guard).up:
        canvas.panel(left + PLATE_WIDTH + 2, y - 36, 38, 38, CYAN)
        draw_icon(canvas, SHIELD, left + PLATE_WIDTH + 21, y - 17, 28, BLACK)
    for column, (move, reaches) in enumerate((("KICK", target.can_kick), ("SWING", target.can_swing))):
        middle = left + 4 + (column + 0.5) * PLATE_WIDTH / 2
        canvas.panel(
            middle - PLATE_WIDTH / 4 + 1, y - 60, PLATE_WIDTH / 2 - 2, 22, GREEN if reaches else GLASS
        )
        canvas.text(move, middle, y - 49, 19, BLACK if reaches else faded(GREY, 0.5), Align.CENTRE)
