"""Why a rival rides and fights as it does, in words."""

from components.clock import TICK_HZ
from components.rival import Defence, Goal, Rival, Temper
from components.view import Ink
from game.inspector.style import VIOLET, literal
from game.inspector.workspace import name_of
from systems.ai.goals import RACING
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, RED, WHITE
from systems.world import World

GOALS = {
    Goal.FIGHT: ("attacking", RED),
    Goal.FLEE: ("fleeing", GREEN),
    Goal.PIT: ("heading for the pit", CYAN),
    Goal.OBEY: ("under orders", VIOLET),
    Goal.PULL_OVER: ("pulling over", WHITE),
}


def reason(world: World, entity: int, rival: Rival) -> tuple[str, float, Ink]:
    """Why a rival rides as it does, and the speed that it wants."""
    temper, wanted_mps = world.find(entity, Temper) or Temper(), rival.target_mps
    if rival.goal not in RACING:
        words, ink = GOALS[rival.goal]
        victim = "" if temper.victim is None else f" {name_of(world, temper.victim)}"
        limits_mps = (each for each in (wanted_mps, rival.goal_mps, rival.most_mps) if each is not None)
        return words + victim, min(limits_mps), ink
    if rival.follow_mps is not None and rival.follow_mps < wanted_mps:
        return "held up", rival.follow_mps, AMBER
    if world.tick < rival.overcook_until_tick:
        return "overcooking the bend", wanted_mps, AMBER
    if world.tick < rival.governor_until_tick:
        return "catching a slide", wanted_mps, AMBER
    if temper.mark is not None:
        return f"stalking {name_of(world, temper.mark)}", wanted_mps, VIOLET
    return "holding a lane" if rival.in_lane else "on the line", wanted_mps, WHITE


def intentions(world: World, entity: int) -> list[str]:
    """A line for each strike, grudge or defence that a rival has in mind."""
    temper, defence, lines = world.find(entity, Temper) or Temper(), world.find(entity, Defence), []
    if temper.striking_at is not None:
        lines.append(f"striking at {name_of(world, temper.striking_at)}")
    elif temper.victim is not None:
        lines.append(
            literal(f"{temper.move} to the {temper.kick_side.name.lower()}, {temper.strikes_left} to go")
        )
    if temper.grudge is not None:
        lines.append(f"grudge: {name_of(world, temper.grudge)}")
    if defence is not None and world.tick < defence.until_tick:
        answer = "guard" if defence.running_to is None else f"run {defence.running_to.name.lower()}"
        when, tick = (
            ("in", defence.from_tick) if world.tick < defence.from_tick else ("for", defence.until_tick)
        )
        lines.append(f"{answer} {when} {(tick - world.tick) / TICK_HZ:.2f} s")
    return lines
