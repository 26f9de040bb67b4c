"""A rival's pedals: route and bend speed, then the grip governor, then traffic and its brake hold."""

import math

from components.bike import Bike, Boost, Brakes, Footing, Grip, Slipstream, Steering, Tyres
from components.clock import LONG_AGO
from components.command import PEDAL_STEPS, Command
from components.events import Finished, Recovered
from components.race import Progress, Race
from components.rival import Goal, Rival, Temper
from components.rival_rules import RidingRules, RivalRules
from systems.ai.governor import Feeling, ease_in_spin, govern, hold_brake
from systems.input.commands import to_step
from systems.maths import clamp
from systems.physics.engine import limiter, road_load
from systems.world import World

STOP_BELOW_MPS = 0.5
CREEPING_MPS = 1.0  # slower than this, a fresh press of the brake could select reverse
LEAST_DRIVE_MPS2 = 0.5
ROLL_OFF_SHARE = 1 / 16  # of its excess over cruising speed, which it aims to lose
NOTICED_SLIP_RATIO = 0.01
BOOST_THROTTLE = 0.9  # with less than this, boost would be wasted


def work_pedals(world: World, dt: float) -> None:
    race, rules, tick = world.single(Race), world.single(RivalRules), world.tick
    riding, tow = rules.riding, rules.riding.tow_pace if race.combat else 0.0
    tired_grip = 1.0 - rules.governor.min_grip_lost
    for entity, rival, command, bike, footing, grip, boost, slipstream in world.query(
        Rival, Command, Bike, Footing, Grip, Boost, Slipstream
    ):
        speed, steer, allowed = footing.forward_mps, command.steer, rival.target_mps
        boosting = race.boost and boost_pays(riding, rival, boost, speed, steer)
        limiter_mps = limiter(bike.spec, boosting, slipstream.strength)
        if rival.goal_mps is not None:
            allowed = min(allowed, rival.goal_mps)
        if (
            cruising := cruising_speed(rival, boost, boosting, limiter_mps, tow * slipstream.strength)
        ) < allowed:
            # Above its cruising speed a rival rolls off; it brakes only for a reason.
            allowed = cruising if cruising > speed else speed - (speed - cruising) * ROLL_OFF_SHARE
        tyres = world.get(entity, Tyres)
        bite = bike.spec.grip_upgrade * tyres.grip * world.get(entity, Brakes).power
        throttle, brake = pedals_for(riding, bike, grip, bite, speed, steer, allowed, limiter_mps)

        is_troubled = tyres.grip <= tired_grip or abs(footing.slip_ratio) > NOTICED_SLIP_RATIO
        if is_troubled or tick < rival.governor_until_tick:
            felt = Feeling(speed, steer, footing.slip_ratio, tyres.grip, rival.target_mps)
            throttle, brake, rival.governor_until_tick = govern(
                rules.governor, felt, throttle, brake, rival.governor_until_tick, tick
            )
            throttle = ease_in_spin(rules.governor, throttle, footing.slip_ratio)

        if grip.lost and world.get(entity, Steering).wheelspin > rules.governor.noticed_wheelspin:
            throttle = min(throttle, rules.governor.wheelspin_throttle)

        wanted = 0.0
        if rival.follow_mps is not None and rival.follow_mps < allowed:
            following, wanted = pedals_for(
                riding, bike, grip, bite, speed, steer, rival.follow_mps, limiter_mps
            )
            throttle = following if following < throttle else throttle
        if wanted or rival.traffic_brake:
            rival.traffic_brake, rival.traffic_until_tick = hold_brake(
                wanted, rival.traffic_brake, rival.traffic_until_tick, tick, rules.traffic.brake_hold_ticks
            )
            brake = max(brake, rival.traffic_brake)

        if speed < CREEPING_MPS:
            brake = float(allowed < STOP_BELOW_MPS and command.brake > 0.0)
        command.throttle, command.brake = to_step(throttle, PEDAL_STEPS), to_step(brake, PEDAL_STEPS)
        command.boost = boosting and throttle > BOOST_THROTTLE


def cruising_speed(rival: Rival, boost: Boost, boosting: bool, limiter_mps: float, towed: float) -> float:
    """Its pace on a straight, whoever it is after. Boost that it has won in a fight, it spends flat out."""
    is_told = rival.goal is Goal.OBEY and rival.goal_mps is not None
    is_spending = boosting and boost.free_s > 0.0 and not rival.easing
    return math.inf if is_told or is_spending else limiter_mps * (rival.straight_pace + towed - rival.easing)


def boost_pays(rules: RidingRules, rival: Rival, boost: Boost, speed_mps: float, steer: float) -> bool:
    """With a clear road, room to gain speed before the next bend, and grip to spare."""
    headroom_mps = speed_mps + (rules.won_boost_headroom_mps if boost.free_s else rules.boost_headroom_mps)
    return (
        (boost.firing or boost.free_s > 0.0 or boost.charge > rules.boost_above)
        and (rival.goal_mps is None or rival.goal in (Goal.FIGHT, Goal.FLEE))
        and rival.target_mps > headroom_mps
        and (rival.follow_mps is None or rival.follow_mps > headroom_mps)
        and abs(steer) < rules.boost_max_turn
    )


def pedals_for(
    rules: RidingRules,
    bike: Bike,
    grip: Grip,
    bite: float,
    speed_mps: float,
    steer: float,
    wanted_mps: float,
    limiter_mps: float,
) -> tuple[float, float]:
    """The throttle and brake that reach a speed, while leaving the turn its share of the friction circle.

    `bite` is the share of new brakes on new tyres that the brake now gives.
    """
    if wanted_mps < STOP_BELOW_MPS:
        return 0.0, 1.0
    load = road_load(bike.spec.engine, speed_mps)
    needed = (wanted_mps - speed_mps) / rules.speed_response_s + load
    spare = math.sqrt(1.0 - steer * steer)
    if needed < 0.0:
        most = grip.available_mps2 * (spare if spare > rules.least_braking else rules.least_braking)
        most *= bike.spec.brake_upgrade
        return 0.0, clamp(clamp(-needed, 0.0, most) / (bike.handling.brake_mps2 * bite), 0.0, 1.0)
    share = speed_mps / limiter_mps
    full = bike.handling.engine_mps2 * (1.0 - share * share) + load
    drive = clamp(needed, 0.0, grip.available_mps2 * spare + load)
    return clamp(drive / (full if full > LEAST_DRIVE_MPS2 else LEAST_DRIVE_MPS2), 0.0, 1.0), 0.0


def reset_when_lost(world: World, dt: float) -> None:
    """A rival that has missed a gate presses reset, as a player would."""
    for _, command, progress, _ in world.query(Command, Progress, Rival):
        command.reset = progress.missed_gate and not command.reset


def start_afresh(world: World, dt: float) -> None:
    """A recovery or the finish clears a rival's holds and plans."""
    events: list[Recovered | Finished] = [*world.events(Recovered), *world.events(Finished)]
    for event in events:
        if rival := world.find(event.bike, Rival):
            rival.governor_until_tick = rival.traffic_until_tick = rival.overcook_until_tick = LONG_AGO
            rival.traffic_brake, rival.follow_mps = 0.0, None
            rival.in_lane, rival.pit_bay = False, None
        if temper := world.find(event.bike, Temper):
            temper.victim = None
