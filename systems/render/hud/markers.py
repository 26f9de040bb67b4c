"""Markers for a fight: who is in kicking range, and who is about to kick."""

from pyglm.glm import dvec3

from components.body import Body, Collider
from components.combat import Side, Stability
from components.race import Race, Rider
from components.view import Ink
from systems.camera.follow import drawn_pose
from systems.render.overlay.canvas import AMBER, BLACK, GLASS, GREEN, RED, WHITE, Align, Canvas, faded
from systems.render.pipeline.lens import Lens
from systems.rules.sightings import targets_of, threats_to
from systems.world import World

OVERHEAD = dvec3(0, 1.15, 0)


def stability_ink(value: float) -> Ink:
    return GREEN if value > 0.72 else AMBER if value > 0.36 else RED


def draw_markers(canvas: Canvas, world: World, bike: int, lens: Lens) -> None:
    if not world.single(Race).combat or world.get(bike, Collider).ghost:
        return
    for target in targets_of(world, bike):
        _mark_target(canvas, world, target.rider, lens)
    for side, striking in {
        each.side: each.move is not None for each in threats_to(world, bike)[::-1]
    }.items():
        x, y = canvas.width / 2 + side * 250, canvas.height * 0.68
        pulse = 1.0 if striking or int(world.time * 6) % 2 else 0.7
        canvas.panel(x - 34, y - 28, 68, 56, faded(RED, pulse) if striking else faded(BLACK, 0.75 * pulse))
        canvas.text(
            "!»" if side is Side.LEFT else "«!", x - 2, y, 54, WHITE if striking else RED, Align.CENTRE
        )


def _mark_target(canvas: Canvas, world: World, target: int, lens: Lens) -> None:
    at = lens.on_screen(drawn_pose(world, world.get(target, Body))[0] + OVERHEAD)
    if at is not None:
        x, y, stability = at[0] * canvas.width, at[1] * canvas.height, world.get(target, Stability).value
        canvas.panel(x - 44, y - 32, 88, 36, GLASS)
        canvas.text(world.get(target, Rider).name.upper(), x, y - 20, 18, WHITE, Align.CENTRE, room=78)
        canvas.bar(x - 38, y - 8, 74, 7, stability, stability_ink(stability))
