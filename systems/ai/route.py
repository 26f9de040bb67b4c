"""How fast a bike can take a line, worked out from the road's geometry and the bike's own figures."""

import math

import numpy as np

from components.rival import Route
from components.rival_rules import LineRules
from components.specs import BikeSpec, Handling
from components.track import Flags, Floats, Ribbon
from systems.ai.line import racing_line
from systems.arrays import blur, cross, curvature, limit_slope, slope, unit
from systems.road.ribbon import points_across

UNLIMITED_MPS = 110.0  # far above the limiter, so that a share of it is still flat out
FAR_M = 1e6
LANE_EASING_M = 5.0
SLOWEST_JUMP_MPS = 10.0
STOP_SHORT_M = 20.0  # of the wall at the end of a stage


def plan_route(
    ribbon: Ribbon,
    spec: BikeSpec,
    handling: Handling,
    rules: LineRules,
    gravity: float,
    surface_grip: Floats,
    clear_m: Floats,
) -> Route:
    room = np.minimum(ribbon.road - rules.edge_margin_m, ribbon.verge - rules.barrier_margin_m).clip(min=0.0)
    left, right = np.sort(clear_m.T.clip(-room[:, 0], room[:, 1]), axis=0)
    offsets = racing_line(ribbon, left, right, rules.spacing_m)
    grip, brake = handling.grip_mps2 * spec.grip_upgrade, handling.brake_mps2 * spec.grip_upgrade

    jumps = -slope(ribbon.grade, ribbon.step_m, ribbon.closed) * spec.boost.limiter_mps**2 > gravity

    def follow(lateral: Floats, easing_m: float) -> tuple[Floats, Floats, list[float]]:
        points = points_across(ribbon, lateral)
        bends = blur(curvature(points[:, ::2], ribbon.closed), easing_m / ribbon.step_m, ribbon.closed)
        profile = _Profile(
            ribbon, points, bends, grip * surface_grip, brake * surface_grip, spec.brake_upgrade, gravity
        )
        profile.brake_for_bends()
        if profile.slow_for_jumps(jumps, spec, rules.max_flight_drift_m):
            profile.brake_for_bends()
        return points, bends, profile.speeds

    points, bends, line_mps = follow(offsets, ribbon.step_m / 2)
    heading = unit(slope(points[:, ::2], 1.0, ribbon.closed))
    lanes = [follow(lateral, LANE_EASING_M)[2] for lateral in (left, 0 * left, right)]
    return Route(
        offset_m=offsets.tolist(),
        angle_rad=np.arctan2(cross(ribbon.ahead, heading), (ribbon.ahead * heading).sum(axis=1)).tolist(),
        curvature=bends.tolist(),
        limits_m=list(zip(left.tolist(), right.tolist(), strict=True)),
        line_mps=line_mps,
        lane_mps=list(zip(*lanes, strict=True)),
        to_jump_m=limit_slope(np.where(jumps, 0.0, FAR_M), ribbon.step_m, ribbon.closed).tolist(),
        grip_mps2=grip,
        bend_share=_bend_share(np.array(line_mps) * rules.usual_pace, spec, handling, ribbon.step_m),
        surface_grip=surface_grip.tolist(),
    )


def _bend_share(bends_mps: Floats, spec: BikeSpec, handling: Handling, step_m: float) -> float:
    """The time spent braking, turning, and getting back up to speed, all of which a slower bend drags out."""
    top_mps = spec.engine.limiter_mps
    # Under power v² grows by 2·a·d, taking a as half of the pull from rest.
    gains = np.arange(len(bends_mps)) * handling.engine_mps2 * step_m
    speeds = np.sqrt(np.minimum.accumulate(bends_mps.clip(SLOWEST_JUMP_MPS, top_mps) ** 2 - gains) + gains)
    seconds = step_m / speeds
    return float(seconds[bends_mps < top_mps].sum() / seconds.sum())


class _Profile:
    """The greatest speed at each station from which everything further on can still be made."""

    def __init__(
        self,
        ribbon: Ribbon,
        points: Floats,
        bends: Floats,
        grip: Floats,
        brake: Floats,
        bite: float,
        gravity: float,
    ) -> None:
        self.ribbon, self.gravity = ribbon, gravity
        self.grip: list[float] = grip.tolist()
        self.brake: list[float] = brake.tolist()
        self.bite = bite  # how far upgraded brakes stretch the friction circle
        self.cells = len(points) - 1
        self.heights: list[float] = points[:, 1].tolist()
        self.bends: list[float] = np.abs(bends).tolist()
        self.steps: list[float] = np.linalg.norm(np.diff(points[:, ::2], axis=0), axis=1).tolist()
        # A bank that falls towards the inside lends some of gravity to the turn.
        lent = -gravity * ribbon.bank * np.sign(bends)
        self.lent: list[float] = lent.tolist()
        cornering = np.sqrt((grip + lent) / np.maximum(np.abs(bends), 1e-6))
        self.speeds: list[float] = np.minimum(cornering, UNLIMITED_MPS).tolist()
        if not ribbon.closed:
            stop = round(STOP_SHORT_M / ribbon.step_m)
            self.speeds[-stop:] = [0.0] * stop

    def brake_for_bends(self) -> None:
        """Work backward: v₀² = v₁² + 2·a·d, where braking has only the grip that the turn leaves."""
        speeds, cells = self.speeds, self.cells
        start = speeds.index(min(speeds)) if self.ribbon.closed else cells
        for back in range(1, cells + 1):
            here = (start - back) % cells
            onward = here + 1
            if self.ribbon.closed:
                speeds[cells] = speeds[0]
            turning = speeds[onward] ** 2 * self.bends[onward] - self.lent[onward]
            braking = min(
                self.brake[here], self.bite * math.sqrt(max(self.grip[here] ** 2 - turning**2, 0.0))
            )
            climb_m = self.heights[onward] - self.heights[here]
            squared = speeds[onward] ** 2 + 2 * max(braking * self.steps[here] + self.gravity * climb_m, 0.0)
            speeds[here] = min(speeds[here], math.sqrt(squared))
        if self.ribbon.closed:
            speeds[cells] = speeds[0]

    def slow_for_jumps(self, jumps: Flags, spec: BikeSpec, max_drift_m: float) -> bool:
        """Nobody steers or brakes in the air, so a crest is taken no faster than its landing allows."""
        top_mps, travel_m = spec.boost.limiter_mps, spec.suspension.travel_m
        slowed = False
        for crest in np.flatnonzero(jumps[:-1]).tolist():
            speed = allowed = min(self.speeds[crest], top_mps)
            while speed > SLOWEST_JUMP_MPS and not self._lands_well(crest, speed, travel_m, max_drift_m):
                speed -= 1.0
            if speed < allowed:
                self.speeds[crest], slowed = speed, True
        return slowed

    def _lands_well(self, station: int, speed: float, travel_m: float, max_drift_m: float) -> bool:
        height, grade = self.heights[station], self.ribbon.stations[station].grade
        angle = drift_m = 0.0
        while self.ribbon.closed or station < self.cells - 1:
            step = self.steps[station]
            station = (station + 1) % self.cells
            drop = self.gravity * step / speed**2
            height, grade = height + (grade - drop / 2) * step, grade - drop
            if height <= self.heights[station]:
                return True
            if height > self.heights[station] + travel_m:
                angle += self.bends[station] * step
                drift_m += angle * step
                if drift_m > max_drift_m or speed > self.speeds[station] + 1.0:
                    return False
        return False
