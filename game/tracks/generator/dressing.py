"""A composed road gets its heights, widths, jumps and landmarks."""

from itertools import cycle
from typing import Any

from components.theme import LandmarkKinds, Theme
from game.base import tuning
from game.base.chance import Chance
from game.tracks.generator.composing import GRID_M, all_samples
from game.tracks.generator.course import Leg, Pose, poses_along
from game.tracks.generator.rules import Country, GeneratorRules

Row = dict[str, Any]  # of one of a track file's lists

CARRIED_FROM_M = 70.0  # along a straight, which leaves the rest of it for landing and braking
CREST = ((0.0, 0.0), (50.0, 2.6), (95.0, -0.6))  # along, and up
PINCH_M, FUNNEL_M, DIRT_M = 80.0, 45.0, 220.0
GAP_SHARE, RAMP_M, GAP_M = 0.4, (0.7, 1.1), (8, 11)
SHORTEST_SITE_M = 90.0  # of a straight with a landmark by it
VERGE_M = 24.0  # the most from the middle of the road to its edge, with run-off
SLIM_M, FLARE_M = 2.0, 160.0  # a landmark slimmer than SLIM_M stays FLARE_M from bends and their run-off
BANKED_RADIUS_M = 60.0


class Dressing:
    def __init__(
        self, rules: GeneratorRules, theme: str, chance: Chance, legs: list[Leg], closed: bool
    ) -> None:
        self.points: list[Row] = []
        self.features: list[Row] = []
        self.landmarks: list[Row] = []
        self._rules, self._chance, self._country = rules, chance, rules.themes[theme]
        self.width_m = chance.whole(*self._country.width_m)
        self._zero_m = GRID_M * closed  # where the first point is
        self._kinds, self._road = tuning.load("landmarks", LandmarkKinds), all_samples(legs, closed)
        self._models = cycle(chance.shuffled(tuning.load(f"themes/{theme}", Theme).works.landmarks))
        self._heading_deg = chance.whole(0, 359)

        poses, heights = poses_along(legs, Pose()), _heights(self._country, chance, legs, closed)
        self._point(Pose().on(self._zero_m), 0.0, self.width_m + 2)
        self._landmark(self._kinds.at_start, Pose().on(self._zero_m + 20.0), -1, room_m=0.0)
        for leg, pose, from_m, to_m in zip(legs, poses, heights, heights[1:], strict=False):
            self._leg(leg, pose, from_m, to_m)

    def _leg(self, leg: Leg, pose: Pose, from_m: float, to_m: float) -> None:
        phrase, first = self._rules.phrases.get(leg.phrase), len(self.points)
        if phrase and phrase.carries and leg.is_first:
            self._carry(phrase.carries, pose.on(CARRIED_FROM_M), (from_m + to_m) / 2 - (to_m - from_m) * 0.2)
        elif leg.straight_m > SHORTEST_SITE_M:
            self._decorate(leg, pose)
        width_m = self.width_m + (phrase.widens_m if phrase else 2)
        self._point(pose.on(leg.straight_m + leg.tangent_m), to_m, width_m)
        if leg.turn_deg:
            bank_deg = self._chance.between(0.3, 1.0) * self._rules.most_bank_deg * self._country.roll / 0.05
            bank_deg *= min(leg.radius_m / BANKED_RADIUS_M, 1.0) * (1 if leg.turn_deg > 0 else -1)
            self.points[-1] |= {"radius": round(leg.radius_m, 1), "bank": round(bank_deg)}
        if leg.is_first:
            self.points[first]["phrase"] = leg.phrase

    def _carry(self, what: str, pose: Pose, height_m: float) -> None:
        chance, at_m = self._chance, round(pose.at_m - self._zero_m)
        if what == "crest":
            for along_m, up_m in CREST:
                self._point(pose.on(along_m), height_m + up_m, self.width_m)
        elif what == "dirt":
            self.features.append({"kind": "dirt", "at": at_m, "length": round(DIRT_M)})
        elif what == "jump" and chance.share() < GAP_SHARE:
            self.features.append(
                {"kind": "gap", "at": at_m + 30, "length": chance.whole(*GAP_M), "height": 1.1}
            )
        elif what == "jump":
            self.features.append(
                {"kind": "ramp", "at": at_m + 20, "height": round(chance.between(*RAMP_M), 1)}
            )
        else:
            narrow_m, model = self._rules.pinch_width_m, chance.pick(self._country.pinches)
            self._point(pose, None, self.width_m)
            self._point(pose.on(FUNNEL_M), None, narrow_m)
            if model == "bridge" or not self._landmark(model, pose.on(FUNNEL_M), 1, PINCH_M):
                self.points[-1]["bridge"] = True
            self._point(pose.on(FUNNEL_M + PINCH_M), None, narrow_m)
            self._point(pose.on(2 * FUNNEL_M + PINCH_M), None, self.width_m)

    def _decorate(self, leg: Leg, pose: Pose) -> None:
        """Along a straight, and on the outside of the bend that ends it if there is room."""
        every_m, outside = self._rules.landmark_every_m, -1 if leg.turn_deg > 0 else 1
        for along_m in range(40, int(leg.straight_m - 40), int(every_m)):
            site = pose.on(along_m)
            last_m = self.landmarks[-1]["at"] + self._zero_m if self.landmarks else 0.0
            if site.at_m > max(last_m + 0.6 * every_m, self._zero_m + 200.0):
                model, room_m = next(self._models), leg.straight_m - along_m - 30.0
                if self._kinds.kinds[model].depth_m < SLIM_M and min(along_m, room_m) < FLARE_M:
                    model = next(self._models)
                if not self._landmark(model, site, outside, room_m):
                    self._landmark(model, site, -outside, room_m)

    def _landmark(self, model: str, pose: Pose, side: int, room_m: float) -> bool:
        """Add one, unless it is too short or too near another part of the road. Returns whether it did."""
        kind = self._kinds.kinds[model]
        length_m = min(kind.length_m, room_m) if kind.is_stretch else 0.0
        out_m, clear_m = VERGE_M + kind.gap_m + kind.depth_m / 2, VERGE_M + kind.depth_m / 2
        others = self._road[abs(self._road[:, 2] - pose.at_m - length_m / 2) > length_m / 2 + 60.0]
        for along_m in 0.0, length_m / 2, length_m:
            for each in (side, -side) if kind.layout == "both" else (side,):
                spot = pose.on(along_m, each * out_m)
                east, north = others[:, 0] - spot.x, others[:, 1] - spot.y
                if (east * east + north * north).min() < clear_m * clear_m:
                    return False
        if length_m < min(kind.length_m, 40.0):
            return False
        row = {"model": model, "at": round(pose.at_m - self._zero_m), "side": "right" if side > 0 else "left"}
        self.landmarks.append(row | ({"length": round(length_m)} if length_m >= 40.0 else {}))
        return True

    def _point(self, pose: Pose, height_m: float | None, width_m: float) -> None:
        turned = Pose(heading_deg=self._heading_deg).on(pose.y, pose.x)  # so that not every road starts north
        row: Row = {"x": round(turned.x, 2) + 0.0, "y": round(turned.y, 2) + 0.0}
        row |= {} if height_m is None else {"height": round(height_m, 1) + 0.0}
        self.points.append(row | ({} if width_m == self.width_m else {"width": round(width_m)}))


def _heights(country: Country, chance: Chance, legs: list[Leg], closed: bool) -> list[float]:
    """At the start, and at each corner. A circuit's first and last corners are level with its grid."""
    climb = 0.0 if closed else chance.between(*country.climb)
    heights, along = [0.0, 0.0], [0.0, 0.0]
    for leg in legs[1:]:
        roll = country.roll * chance.between(-1.0, 1.0) * (0.4 if leg.phrase in ("crest", "jump") else 1.0)
        heights.append(heights[-1] + (climb + roll) * leg.length_m)
        along.append(along[-1] + leg.length_m)
    return [
        height - closed * heights[-1] * at_m / along[-1] for height, at_m in zip(heights, along, strict=True)
    ]
