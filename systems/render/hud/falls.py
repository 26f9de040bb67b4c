"""Why a rider fell, in words."""

from components.combat import BUMP, CrashReason, Fall
from components.race import Rider
from systems.render.hud.style import spoken
from systems.world import World

ALONE = {
    CrashReason.UNSEATED: "Lost balance",
    CrashReason.OBSTACLE: "Hit an obstacle",
    CrashReason.LANDING: "Landed hard",
}


def fall_in_words(world: World, fall: Fall) -> str:
    if fall.by is None:
        return ALONE[fall.reason]
    name = world.get(fall.by, Rider).name
    if fall.blow is None:
        cause = name
    elif fall.blow == BUMP:
        cause = f"a bump from {name}"
    else:
        cause = f"{name}'s {spoken(fall.blow)}"
    if fall.reason is CrashReason.UNSEATED:
        return f"Unseated by {cause}"
    return f"{ALONE[fall.reason]} after {cause}"
