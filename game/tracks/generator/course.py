"""A road seen from above, as straights that each end in a bend."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from components.track import Floats

# Rounded, because platforms differ in a sine's last bit.
SINES = [round(math.sin(math.radians(degrees)), 6) for degrees in range(360)]
SAMPLE_M = 16.0
NEIGHBOURLY_M = 170.0  # parts of the road that are nearer than this along it are not in each other's way


@dataclass(frozen=True, slots=True)
class Leg:
    phrase: str
    is_first: bool  # of its phrase
    straight_m: float
    turn_deg: int  # right positive
    radius_m: float

    @property
    def tangent_m(self) -> float:
        """From where the bend begins to the corner that it rounds."""
        sine, cosine = way(abs(self.turn_deg))
        return self.radius_m * sine / (1.0 + cosine)

    @property
    def length_m(self) -> float:
        return self.straight_m + self.radius_m * abs(self.turn_deg) * (math.pi / 180)


class Pose(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    heading_deg: int = 0  # right of north
    at_m: float = 0.0

    def on(self, metres: float, right_m: float = 0.0) -> "Pose":
        east, north = way(self.heading_deg)
        x, y = self.x + east * metres + north * right_m, self.y + north * metres - east * right_m
        return Pose(x, y, self.heading_deg, self.at_m + metres)

    def after(self, leg: Leg) -> "Pose":
        corner = self.on(leg.straight_m + leg.tangent_m)
        turned = corner._replace(heading_deg=self.heading_deg + leg.turn_deg).on(leg.tangent_m)
        return turned._replace(at_m=self.at_m + leg.length_m)


def way(heading_deg: int) -> tuple[float, float]:
    """East and north."""
    return SINES[heading_deg % 360], SINES[(heading_deg + 90) % 360]


def poses_along(legs: Sequence[Leg], start: Pose) -> list[Pose]:
    """Where each leg begins, and where the last ends."""
    poses = [start]
    for leg in legs:
        poses.append(poses[-1].after(leg))
    return poses


def samples(legs: Sequence[Leg], start: Pose) -> Floats:
    """Rows of x, y and distance along the road."""
    rows = []
    for leg, pose in zip(legs, poses_along(legs, start), strict=False):
        rows += [pose.on(step * SAMPLE_M) for step in range(int(leg.straight_m / SAMPLE_M) + 1)]
        steps = int((leg.length_m - leg.straight_m) / SAMPLE_M) + 1
        for turn_deg in (leg.turn_deg * step // steps for step in range(steps)):
            rows.append(pose.after(Leg(leg.phrase, False, leg.straight_m, turn_deg, leg.radius_m)))
    return np.array([(row.x, row.y, row.at_m) for row in rows])


def are_apart(some: Floats, others: Floats, clear_m: float, lap_m: float = math.inf) -> bool:
    east, north, along = (some[:, None, axis] - others[None, :, axis] for axis in range(3))
    is_elsewhere = np.minimum(abs(along), lap_m - abs(along)) > NEIGHBOURLY_M
    return not (is_elsewhere & (east * east + north * north < clear_m * clear_m)).any()
