"""The closing assist: during a wind-up, a touch of the bars and pedals brings a target into reach."""

from components.bike import Assists, Footing, Pedals
from components.combat import Strike
from components.fight_rules import ClosingRules, FightRules, StrikeRule
from systems.maths import clamp
from systems.rules.reach import likeliest_target, out_of_reach_m
from systems.rules.strikes import seconds_to_blow
from systems.world import World

DEPTH_M = 0.3  # it aims this far inside the edges of the reach


def assist_closing(world: World, dt: float) -> None:
    rules = world.single(FightRules)
    for entity, assists, strike, pedals in world.query(Assists, Strike, Pedals):
        if not (assists.closing_assist and strike.is_coming) or strike.landed_on:
            continue
        if world.get(entity, Footing).forward_mps < rules.closing.min_speed_mps:
            continue
        rule = rules.strikes[strike.move]
        if target := likeliest_target(world, rule, entity, seconds_to_blow(world, strike), strike.side):
            close_in(rules.closing, rule, pedals, target[1], target[2])


def close_in(rules: ClosingRules, rule: StrikeRule, pedals: Pedals, across_m: float, along_m: float) -> None:
    """The target will be at this offset when the blow comes."""
    if not out_of_reach_m(rule, across_m, along_m) <= rules.nearly_m:
        return
    wide_m = abs(across_m) - clamp(abs(across_m), rule.across_m[0] + DEPTH_M, rule.across_m[1] - DEPTH_M)
    steer = clamp(
        (wide_m if across_m > 0.0 else -wide_m) * rules.steer_per_m, -rules.most_steer, rules.most_steer
    )
    if steer * pedals.steer >= 0.0 or abs(pedals.steer) <= rules.overridden_above:
        pedals.steer = clamp(pedals.steer + steer, -1.0, 1.0)
    pedal = (along_m - clamp(along_m, DEPTH_M - rule.along_m, rule.along_m - DEPTH_M)) * rules.pedal_per_m
    if pedal > 0.0 and not pedals.brake:
        pedals.throttle = min(pedals.throttle + pedal, 1.0)
    elif pedal < 0.0 and not pedals.boost:
        pedals.brake = max(pedals.brake, clamp(-pedal - pedals.throttle, 0.0, rules.most_brake))
        pedals.throttle = max(pedals.throttle + pedal, 0.0)
