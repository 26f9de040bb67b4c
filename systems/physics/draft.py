"""What riding close to others gives: a slipstream behind them, and boost for a clean pass."""

from pyglm.glm import dot

from components.bike import Boost, Footing, Slipstream
from components.body import Body, Collider
from components.combat import Stability, Stagger
from components.events import ClosePass
from components.rules import DraftRules, Rules
from components.track import Neighbours
from systems.maths import move_towards
from systems.world import World

SAME_LEVEL_M = 2.0


def draft(world: World, dt: float) -> None:
    rules = world.single(Rules).draft
    for _, slipstream, body, footing, near, stagger in world.query(
        Slipstream, Body, Footing, Neighbours, Stagger
    ):
        is_tucked = footing.forward_mps > rules.min_speed_mps and world.tick >= stagger.winded_until_tick
        towed = is_tucked and any(_in_wake(world, rules, body, footing, leader) for leader in near.ahead)
        slipstream.strength = move_towards(slipstream.strength, float(towed), dt / rules.build_s)


def _in_wake(world: World, rules: DraftRules, body: Body, footing: Footing, leader: int) -> bool:
    other = world.get(leader, Body)
    offset = other.position - body.position
    return (
        abs(dot(offset, footing.across)) < rules.half_width_m
        and rules.behind_m[0] <= dot(offset, footing.ahead) <= rules.behind_m[1]
        and abs(dot(offset, footing.normal)) < SAME_LEVEL_M
        and dot(other.velocity, footing.ahead) > rules.min_speed_mps
        and not world.get(leader, Collider).ghost
    )


def reward_close_passes(world: World, dt: float) -> None:
    rules = world.single(Rules).draft
    for entity, boost, near in world.query(Boost, Neighbours):
        was_ahead, boost.closing_on = boost.closing_on, near.ahead[0] if near.ahead else None
        if was_ahead in near.behind and _passed_cleanly(world, rules, entity, was_ahead):
            boost.charge = min(1.0, boost.charge + rules.pass_refill)
            boost.close_pass_tick = world.tick
            world.send(ClosePass(entity))


def _passed_cleanly(world: World, rules: DraftRules, entity: int, passed: int) -> bool:
    body, other = world.get(entity, Body), world.get(passed, Body)
    footing, stability = world.get(entity, Footing), world.get(entity, Stability)
    last_tick = max(world.get(entity, Boost).close_pass_tick, stability.bump_tick, stability.hurt_tick)
    return (
        world.tick - last_tick >= rules.pass_cooldown_ticks
        and abs(dot(other.position - body.position, footing.across)) <= rules.pass_within_m
        and dot(body.velocity - other.velocity, footing.ahead) >= rules.pass_speed_mps
        and not (world.get(entity, Collider).ghost or world.get(passed, Collider).ghost)
    )
