"""Whom a strike can reach, now or when its wind-up is over."""

from pyglm.glm import cross, dot, length2

from components.body import Body, Collider
from components.clock import TICK_S
from components.combat import Side
from components.fight_rules import FightRules, StrikeRule
from components.track import Neighbours, Track
from systems.road.solids import first_blocked
from systems.world import World

NEAR_M = 9.0  # nobody further off can come within reach during a wind-up


def riders_near(world: World, entity: int) -> list[int]:
    """Those who can be fought: close by, going the same way, and not protected."""
    rules, own, near = world.single(FightRules), world.get(entity, Body), world.get(entity, Neighbours)
    found = []
    for other in near.ahead + near.behind:
        body = world.get(other, Body)
        offset = body.position - own.position
        if (
            length2(offset) < NEAR_M * NEAR_M
            and abs(dot(offset, own.up)) <= rules.vertical_m
            and dot(own.forward, body.forward) >= rules.min_alignment
            and not world.get(other, Collider).ghost
        ):
            found.append(other)
    return found


def offset_of(world: World, entity: int, other: int, after_s: float = 0.0) -> tuple[float, float]:
    """How far right and how far ahead the other bike is, or will be if both keep their velocities."""
    own, body = world.get(entity, Body), world.get(other, Body)
    offset = body.position - own.position + (body.velocity - own.velocity) * after_s
    return dot(offset, cross(own.forward, own.up)), dot(offset, own.forward)


def side_of(across_m: float) -> Side:
    return Side.RIGHT if across_m > 0.0 else Side.LEFT


def out_of_reach_m(rule: StrikeRule, across_m: float, along_m: float) -> float:
    """How far outside the reach on its side a spot is. Inside, it is negative."""
    return max(
        rule.across_m[0] - abs(across_m), abs(across_m) - rule.across_m[1], abs(along_m) - rule.along_m
    )


def lead_s(rule: StrikeRule) -> float:
    """From the press to the moment that a strike is aimed at."""
    return (rule.windup_ticks + rule.active_ticks / 4) * TICK_S


def side_in_reach(
    world: World, rule: StrikeRule, entity: int, other: int, after_s: float = 0.0, margin_m: float = 0.0
) -> Side | None:
    """With at least `margin_m` to spare."""
    across_m, along_m = offset_of(world, entity, other, after_s)
    return side_of(across_m) if out_of_reach_m(rule, across_m, along_m) <= -margin_m else None


def targets(world: World, rule: StrikeRule, entity: int, side: Side, margin_m: float = 0.0) -> list[int]:
    """The bikes that a blow to this side would hit now."""
    track, position = world.single(Track), world.get(entity, Body).position
    return [
        other
        for other in riders_near(world, entity)
        if side_in_reach(world, rule, entity, other, 0.0, margin_m) is side
        and first_blocked(track, position, world.get(other, Body).position) is None
    ]


def likeliest_target(
    world: World, rule: StrikeRule, entity: int, after_s: float, side: Side | None = None
) -> tuple[int, float, float] | None:
    """Whoever will be deepest in reach or least out of it, with their offset then."""
    spots = [(other, *offset_of(world, entity, other, after_s)) for other in riders_near(world, entity)]
    spots = [spot for spot in spots if side in (None, side_of(spot[1]))]
    return min(spots, key=lambda spot: out_of_reach_m(rule, spot[1], spot[2]), default=None)
