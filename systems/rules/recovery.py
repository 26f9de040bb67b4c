"""Bikes that are lost, wrecked or asking for it go back to their respawn point."""

from components.bike import Bike, Footing
from components.body import Body, Collider, Tumble
from components.combat import Crash, Stability, Stagger, Strike, ThrownRider
from components.command import Command
from components.events import Recovered
from components.race import Progress, Race
from components.recovery import Recovery, RecoveryReason, StallLedger
from components.rules import RecoveryRules, Rules
from components.track import RoadPosition, Station, Track
from systems.rules.spots import put_on_road, respawn_spot
from systems.world import World


def notice_lost(world: World, dt: float) -> None:
    stations, rules = world.single(Track).ribbon.stations, world.single(Rules).recovery
    for _, recovery, bike, body, footing, road in world.query(Recovery, Bike, Body, Footing, RoadPosition):
        if bike.ridden and recovery.pending is None:
            here = stations[road.station]
            recovery.pending = why_lost(rules, here, road.lateral_m, body.position.y, footing.airborne_ticks)


def why_lost(
    rules: RecoveryRules, here: Station, lateral_m: float, height_m: float, airborne_ticks: int
) -> RecoveryReason | None:
    if not abs(lateral_m) <= here.verge[lateral_m > 0.0] + rules.far_m:
        return RecoveryReason.FAR_FROM_ROAD
    if not height_m >= here.y - rules.below_m:
        return RecoveryReason.BELOW_ROAD
    return RecoveryReason.AIRBORNE if airborne_ticks > rules.airborne_ticks else None


def recover(world: World, dt: float) -> None:
    started, tumble_ticks = world.single(Race).started, world.single(Rules).harm.tumble_ticks
    for entity, crash in world.query(Crash):
        if world.tick - crash.tick >= tumble_ticks:
            world.get(entity, Recovery).pending = RecoveryReason.CRASH
    for entity, recovery, command, bike, collider, progress in world.query(
        Recovery, Command, Bike, Collider, Progress
    ):
        if command.reset and not recovery.reset_held and started and bike.ridden:
            recovery.pending = recovery.pending or RecoveryReason.REQUESTED
        recovery.reset_held = command.reset
        if recovery.pending is not None:
            reason, recovery.pending = recovery.pending, None
            _respawn(world, entity, reason)
        # Finishers and the eliminated are out of the race, so they cannot decide it for others.
        collider.ghost = (
            not bike.ridden
            or world.tick < recovery.protected_until_tick
            or progress.finish_time_s is not None
            or progress.eliminated_s is not None
        )


def _respawn(world: World, entity: int, reason: RecoveryReason) -> None:
    has_stalled, rules = reason is RecoveryReason.STALLED, world.single(Rules).recovery
    spot = respawn_spot(world, entity, rules.clear_run_m * has_stalled)  # or it may stall there again
    if has_stalled:
        ledger = world.single(StallLedger)
        ledger.placed += spot is not None
        ledger.refused += spot is None
    if spot is None:
        return
    for rider, thrown in world.query(ThrownRider):
        if thrown.bike == entity:
            world.despawn(rider)
    world.remove(entity, Crash, Tumble)
    put_on_road(world, entity, spot)
    was = world.get(entity, Strike)
    strike = Strike(left_held=was.left_held, right_held=was.right_held, swing_held=was.swing_held)
    world.add(entity, Stability(), Stagger(), strike)
    world.get(entity, Bike).ridden = True
    world.get(entity, Recovery).protected_until_tick = world.tick + rules.protection_ticks
    world.send(Recovered(entity, reason))
