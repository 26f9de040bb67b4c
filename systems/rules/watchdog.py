"""Notices rivals that are getting nowhere, however busy they look."""

import math

from pyglm.glm import distance, length

from components.bike import Bike
from components.body import Body
from components.race import Progress, Race
from components.recovery import Recovery, RecoveryReason, StallLedger, StallWindow, Watchdog
from components.rules import Rules, WatchdogRules
from components.track import Track
from systems.world import World


def watch_for_stalls(world: World, dt: float) -> None:
    gates, rules = world.single(Track).gates, world.single(Rules).watchdog
    started, ledger = world.single(Race).started, world.single(StallLedger)
    for _, watchdog, recovery, progress, bike, body in world.query(Watchdog, Recovery, Progress, Bike, Body):
        just_placed = watchdog.protected_until_tick != recovery.protected_until_tick
        watchdog.protected_until_tick = recovery.protected_until_tick
        if not (started and bike.ridden) or not progress.active or recovery.pending is not None:
            watchdog.window = None
            continue
        to_gate_m = distance(body.position, gates[progress.next_gate].centre)
        window = None if just_placed else watchdog.window
        watchdog.window = observe(
            rules, window, world.tick, progress.gates_earned, to_gate_m, length(body.velocity)
        )
        if ledger.budget and watchdog.window is not None and is_stalled(rules, watchdog.window, world.tick):
            ledger.budget -= 1
            recovery.pending = RecoveryReason.STALLED
            watchdog.window = None  # so a refusal is followed by a whole new window


def observe(
    rules: WatchdogRules, window: StallWindow | None, tick: int, gate: int, to_gate_m: float, speed_mps: float
) -> StallWindow | None:
    """The window after one more reading. An invalid reading discards it."""
    if not (0.0 <= to_gate_m <= rules.max_distance_m and 0.0 <= speed_mps < math.inf):
        return None
    if window is None or window.gate != gate:
        return StallWindow(gate, to_gate_m, tick, tick, tick)
    gained = window.nearest_m - to_gate_m >= rules.gain_m
    busy = rules.busy_mps[0] <= speed_mps <= rules.busy_mps[1]
    return StallWindow(
        gate,
        nearest_m=to_gate_m if gained else window.nearest_m,
        gained_tick=tick if gained else window.gained_tick,
        moved_tick=tick if speed_mps >= rules.still_mps else window.moved_tick,
        idle_tick=tick if gained or not busy else window.idle_tick,
    )


def is_stalled(rules: WatchdogRules, window: StallWindow, tick: int) -> bool:
    return (
        tick - window.moved_tick >= rules.still_ticks
        or tick - window.idle_tick >= rules.busy_ticks
        or tick - window.gained_tick >= rules.crawl_ticks
    )
