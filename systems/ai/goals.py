"""A rival has one goal at a time. Other systems say what they want, and steer only while theirs is it."""

from components.race import Progress
from components.rival import Defence, Goal, Orders, Rival, Temper
from systems.world import World

RACING = (Goal.RACE, Goal.PASS)  # from which a rival is free to take up something else


def choose_goals(world: World, dt: float) -> None:
    ordered = [entity for entity, _ in world.query(Orders)]
    fighting = [entity for entity, temper in world.query(Temper) if temper.victim is not None]
    fleeing = [
        entity
        for entity, defence in world.query(Defence)
        if defence.running_to is not None and defence.from_tick <= world.tick < defence.until_tick
    ]
    for entity, rival, progress in world.query(Rival, Progress):
        if progress.eliminated_s is not None:
            goal = Goal.PULL_OVER
        elif rival.pit_bay is not None:
            goal = Goal.PIT
        elif entity in ordered:
            goal = Goal.OBEY
        elif entity in fleeing:
            goal = Goal.FLEE
        elif entity in fighting:
            goal = Goal.FIGHT
        else:
            goal = Goal.PASS if rival.in_lane else Goal.RACE
        if goal is not rival.goal:
            rival.goal, rival.goal_mps, rival.lane_drift_mps, rival.lane_is_blocked = goal, None, 0.0, False


def hold_lane(rival: Rival, lane_m: float, speed_mps: float, drift_mps: float = 0.0) -> None:
    """For the system whose goal it is. The rival still slows for bends and traffic."""
    rival.in_lane, rival.lane_m, rival.goal_mps, rival.lane_drift_mps = True, lane_m, speed_mps, drift_mps
