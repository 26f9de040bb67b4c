"""The kick: wind up, strike, recover."""

from pyglm.glm import cross, dot

from components.bike import Bike, Footing
from components.body import Body, Collider
from components.clock import TICK_S
from components.combat import Kick, KickPhase, Side, Stability
from components.command import Command
from components.events import KickAnnounced, KickLanded
from components.race import Race
from components.rules import KickRules, Rules
from components.track import Neighbours, Track
from systems.road.solids import first_blocked
from systems.rules.harm import blame, unsettle
from systems.world import World

_READY = KickPhase.READY


def kick(world: World, dt: float) -> None:
    race, rules = world.single(Race), world.single(Rules).kick
    for entity, state, command, collider in world.query(Kick, Command, Collider):
        pressed = None
        if command.kick_left and not state.left_held:
            pressed = Side.LEFT
        elif command.kick_right and not state.right_held:
            pressed = Side.RIGHT
        state.left_held, state.right_held = command.kick_left, command.kick_right
        if state.phase is _READY and pressed is None and state.queued is None:
            continue
        if collider.ghost or not (race.combat and race.started):
            state.phase, state.queued = _READY, None
            continue
        if pressed is not None:
            _queue(state, pressed, rules)
        _advance(world, entity, state, rules)
        if state.phase is KickPhase.ACTIVE:
            _strike(world, entity, state, rules)


def _queue(state: Kick, side: Side, rules: KickRules) -> None:
    if state.phase is KickPhase.RECOVERY:
        # The follow-up's window opens just as the last victim's grace ends.
        state.queued, state.wait_until_tick = side, state.landed_tick + rules.grace_ticks - rules.windup_ticks
    elif state.phase is _READY:
        state.queued = side


def _advance(world: World, entity: int, state: Kick, rules: KickRules) -> None:
    elapsed = world.tick - state.phase_tick
    if state.phase is KickPhase.WINDUP and elapsed >= rules.windup_ticks:
        state.phase, state.phase_tick = KickPhase.ACTIVE, world.tick
    elif state.phase is KickPhase.ACTIVE and elapsed >= rules.active_ticks:
        state.phase, state.phase_tick = KickPhase.RECOVERY, world.tick
    elif state.phase is KickPhase.RECOVERY and elapsed >= rules.recovery_ticks:
        state.phase = _READY
    if state.phase is _READY and state.queued is not None and world.tick >= state.wait_until_tick:
        state.phase, state.phase_tick = KickPhase.WINDUP, world.tick
        state.side, state.queued = state.queued, None
        state.landed_on.clear()
        world.send(KickAnnounced(entity, state.side))


def _strike(world: World, entity: int, state: Kick, rules: KickRules) -> None:
    for victim in targets(world, entity, state.side):
        stability = world.get(victim, Stability)
        if victim in state.landed_on or world.tick < stability.grace_until_tick:
            continue
        state.landed_on.append(victim)
        state.landed_tick = world.tick
        body, felt = world.get(victim, Body), world.get(victim, Bike).spec.kick_felt
        push_mps = rules.push_mps * felt * state.side
        body.velocity = body.velocity + world.get(entity, Footing).across * push_mps
        stability.grace_until_tick = world.tick + rules.grace_ticks
        stability.kicked_from = Side(-state.side)
        unsettle(stability, rules.stability_cost * felt, world.tick)
        blame(stability, entity, world.tick)
        world.send(KickLanded(entity, victim, state.side))


def targets(world: World, entity: int, side: Side) -> list[int]:
    """The bikes that a kick to this side would reach now."""
    track, rules = world.single(Track), world.single(Rules).kick
    kicker, near = world.get(entity, Body), world.get(entity, Neighbours)
    return [
        other
        for other in near.ahead + near.behind
        if side_in_reach(rules, kicker, body := world.get(other, Body)) is side
        and not world.get(other, Collider).ghost
        and first_blocked(track, kicker.position, body.position) is None
    ]


def predicted_side(world: World, rules: KickRules, entity: int, other: int, margin_m: float) -> Side | None:
    """The side on which the other bike will be in reach, with this much to spare, after a wind-up."""
    seconds = (rules.windup_ticks + rules.active_ticks / 4) * TICK_S
    return side_in_reach(rules, world.get(entity, Body), world.get(other, Body), seconds, margin_m)


def side_in_reach(
    rules: KickRules, kicker: Body, target: Body, after_s: float = 0.0, margin_m: float = 0.0
) -> Side | None:
    offset = target.position - kicker.position + (target.velocity - kicker.velocity) * after_s
    if not abs(dot(offset, kicker.forward)) <= rules.along_m - margin_m:
        return None
    across_m = dot(offset, cross(kicker.forward, kicker.up))
    if (
        rules.across_m[0] + margin_m <= abs(across_m) <= rules.across_m[1] - margin_m
        and abs(dot(offset, kicker.up)) <= rules.vertical_m
        and dot(kicker.forward, target.forward) >= rules.min_alignment
    ):
        return Side.RIGHT if across_m > 0.0 else Side.LEFT
    return None
