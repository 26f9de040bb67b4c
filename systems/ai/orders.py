"""A rival that a mod's brain is riding does as it is told, and goes back to its own ways when that stops."""

from components.bike import Bike
from components.command import Command
from components.race import Progress
from components.rival import Goal, Intent, Orders, Rival, Temper
from systems.ai.goals import hold_lane
from systems.input.commands import copy_command, quantised
from systems.world import World


def follow_orders(world: World, dt: float) -> None:
    for entity, orders, rival, temper, command in world.query(Orders, Rival, Temper, Command):
        decision = orders.decision
        if world.tick > orders.until_tick or not world.get(entity, Progress).active:
            world.remove(entity, Orders)
            rival.most_mps = None
            command.kick_left = command.kick_right = command.swing = command.rear_brake = False
            command.actions = ()
            continue
        temper.victim, temper.rest_until_tick = None, orders.until_tick  # so it picks no fights of its own
        if isinstance(decision, Command):
            copy_command(quantised(decision), command)
        else:
            _intend(decision, rival, command, world.get(entity, Bike))


def _intend(intent: Intent, rival: Rival, command: Command, bike: Bike) -> None:
    command.kick_left, command.kick_right, command.rear_brake = intent.kick_left, intent.kick_right, False
    command.swing, command.actions = intent.swing, intent.actions
    command.boost = command.boost or intent.boost
    rival.most_mps = intent.speed_mps
    if rival.goal is not Goal.OBEY:
        return
    if intent.lane_m is None:
        rival.goal_mps = None
    else:
        cruising_mps = bike.spec.engine.limiter_mps * rival.straight_pace
        hold_lane(rival, intent.lane_m, bike.spec.boost.limiter_mps if intent.boost else cruising_mps)
