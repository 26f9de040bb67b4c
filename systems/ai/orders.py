"""A rival that a mod's brain is riding does as it is told, and goes back to its own ways when that stops."""

from components.bike import Bike
from components.command import Command
from components.race import Progress
from components.rival import Intent, Orders, Rival, Temper
from systems.input.commands import copy_command
from systems.world import World


def follow_orders(world: World, dt: float) -> None:
    for entity, orders, rival, temper, command in world.query(Orders, Rival, Temper, Command):
        decision = orders.decision
        if world.tick > orders.until_tick or not world.get(entity, Progress).racing:
            world.remove(entity, Orders)
            rival.on_errand, rival.most_mps = rival.pitting, None
            command.kick_left = command.kick_right = command.rear_brake = False
            continue
        temper.victim, temper.rest_until_tick = None, orders.until_tick  # so it picks no fights of its own
        if isinstance(decision, Command):
            copy_command(decision, command)
        else:
            _intend(decision, rival, command, world.get(entity, Bike))


def _intend(intent: Intent, rival: Rival, command: Command, bike: Bike) -> None:
    command.kick_left, command.kick_right, command.rear_brake = intent.kick_left, intent.kick_right, False
    command.boost = command.boost or intent.boost
    rival.most_mps = intent.speed_mps
    if not rival.pitting:
        rival.on_errand = intent.lane_m is not None
        if intent.lane_m is not None:
            rival.in_lane, rival.lane_m, rival.lane_drift_mps = True, intent.lane_m, 0.0
            cruising_mps = bike.spec.engine.limiter_mps * rival.straight_pace
            rival.errand_mps = bike.spec.boost.limiter_mps if intent.boost else cruising_mps
