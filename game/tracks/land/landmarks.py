"""Landmarks: where each one stands, and what of it is solid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise

import numpy as np
from pyglm import glm
from pyglm.glm import dvec2, dvec3

from components.theme import LandmarkKind, LandmarkKinds
from components.track import Floats, Landmark, PitBox, Ribbon, Solid
from game.tracks.layout.barriers import wall
from game.tracks.plan import LayoutError, Site
from systems.road.margins import gaps_to_road, middle_line, wall_line
from systems.road.ribbon import road_position

AT_START_M = 20.0
TRIES_M = (0.0, 60.0, 120.0)  # further along, if a spot is taken
FOOTING_M = 3.0
ROOMY = 0.7  # the share of its depth that a stretch must keep from other road


def place_landmarks(ribbon: Ribbon, sites: Sequence[Site], kinds: LandmarkKinds) -> tuple[Landmark, ...]:
    """Those that a track file lists."""
    landmarks = []
    for number, site in enumerate(sites):
        end_m = site.at_m + (site.length_m or kinds.kinds[site.model].length_m)
        if not 0.0 <= site.at_m <= end_m <= ribbon.length_m:
            cause = f"the {site.model} reaches {end_m:,.0f} m, but the road ends at {ribbon.length_m:,.0f} m"
            raise LayoutError(cause, entry=f"landmarks[{number}]")
        landmarks.append(_landmark(ribbon, site, kinds.kinds[site.model]))
        if not _is_clear_of_road(ribbon, landmarks[-1]):
            cause = f"the {site.model} would stand on another part of the road. Move it, or change its side"
            raise LayoutError(cause, entry=f"landmarks[{number}]")
    return tuple(landmarks)


def fit_landmarks(ribbon: Ribbon, sites: Iterable[Site], kinds: LandmarkKinds) -> tuple[Landmark, ...]:
    """Those that have room. In reverse a track's verges differ a little, so some may no longer fit."""
    landmarks = (_landmark(ribbon, site, kinds.kinds[site.model]) for site in sites)
    return tuple(landmark for landmark in landmarks if _is_clear_of_road(ribbon, landmark))


def choose_landmarks(ribbon: Ribbon, models: Sequence[str], kinds: LandmarkKinds) -> tuple[Landmark, ...]:
    """For a track that lists none: the theme's in turn, on the outside of bends, wherever they fit."""
    chosen: list[Landmark] = []
    spots_m = np.arange(AT_START_M, ribbon.length_m - kinds.every_m, kinds.every_m).tolist()
    for number, (spot_m, model) in enumerate(zip(spots_m, cycle(models), strict=False)):
        model = model if number else kinds.at_start
        outside = -1 if ribbon.curvature[road_position(ribbon, spot_m + 60.0).station] >= 0.0 else 1
        sites = (Site(model, spot_m + on_m, side) for on_m in TRIES_M for side in (outside, -outside))
        for landmark in (_landmark(ribbon, site, kinds.kinds[model]) for site in sites):
            is_alone = all(_are_apart(landmark, other) for other in chosen[-12:])
            if is_alone and not ribbon.bridge[landmark.rows].any() and _is_clear_of_road(ribbon, landmark):
                chosen.append(landmark)
                break
    return tuple(chosen)


def beside_pit(
    ribbon: Ribbon, pit: PitBox | None, others: Sequence[Landmark], kinds: LandmarkKinds
) -> tuple[Landmark, ...]:
    """The garages, along as many of the last bays as there is room for."""
    if pit is None:
        return ()
    for bay in range(pit.bays - 1):
        first_m = pit.along_m[0] + bay * pit.bay_length_m
        site = Site(kinds.by_pit, first_m, pit.side, pit.along_m[1] - first_m)
        garages = _landmark(ribbon, site, kinds.kinds[site.model])
        is_alone = not any(_overlap(ribbon, garages, other) for other in others)
        if is_alone and not ribbon.bridge[garages.rows].any() and _is_clear_of_road(ribbon, garages):
            return (garages,)
    return ()


def _overlap(ribbon: Ribbon, a: Landmark, b: Landmark) -> bool:
    apart_m = np.linalg.norm(footprint(ribbon, a)[:, None, ::2] - footprint(ribbon, b)[None, :, ::2], axis=2)
    return bool(apart_m.min() < (a.kind.depth_m + b.kind.depth_m) / 2)


def _landmark(ribbon: Ribbon, site: Site, kind: LandmarkKind) -> Landmark:
    first = road_position(ribbon, site.at_m).station
    length_m = (site.length_m or kind.length_m) if kind.is_stretch else 0.0
    rows = slice(first, min(first + max(round(length_m / ribbon.step_m), 1) + 1, len(ribbon.centre)))
    place = middle_line(ribbon, kind, rows, site.side)[0]
    return Landmark(site.model, kind, site.side, rows, dvec3(*place), site.text or kind.text)


def footprint(ribbon: Ribbon, landmark: Landmark) -> Floats:
    """Points along a landmark's middle. It covers everything within half its depth of them."""
    kind = landmark.kind
    if kind.layout in ("plot", "lake"):
        return np.array([landmark.place])
    return np.concatenate([middle_line(ribbon, kind, landmark.rows, side) for side in landmark.sides])


def _is_clear_of_road(ribbon: Ribbon, landmark: Landmark) -> bool:
    kind = landmark.kind
    if kind.layout == "plot":
        corners = [corner for box in _boxes(ribbon, landmark) for corner in box[0]] or [landmark.place.xz]
        return bool(gaps_to_road(ribbon, np.array([*corners, landmark.place.xz]), 2.0).min() >= 1.0)
    if kind.makes_way:
        return True
    needed_m = ROOMY * (kind.gap_m + kind.depth_m / 2)
    return bool(gaps_to_road(ribbon, footprint(ribbon, landmark)[:, ::2], needed_m).min() >= needed_m)


def _are_apart(a: Landmark, b: Landmark) -> bool:
    room_m = sum(each.kind.depth_m / 2 + each.kind.length_m / 2 for each in (a, b))
    return glm.distance(a.place.xz, b.place.xz) > room_m


def _boxes(ribbon: Ribbon, landmark: Landmark) -> Iterator[tuple[list[dvec2], float]]:
    """The corners and the height of each of a plot's solid parts."""
    ahead = dvec2(*ribbon.ahead[landmark.rows.start])
    outward = dvec2(-ahead.y, ahead.x) * landmark.side
    for x, z, width, length, height in landmark.kind.boxes:
        centre = landmark.place.xz + outward * x - ahead * z
        yield rectangle(centre, outward * (width / 2), ahead * (length / 2)), height


def rectangle(centre: dvec2, across: dvec2, along: dvec2) -> list[dvec2]:
    return [centre + across * x + along * y for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def walls_round(corners: list[dvec2], ground_m: float, height_m: float) -> list[Solid]:
    sides = pairwise([*corners, corners[0]])
    return [Solid(a, b, 0.1, ground_m - FOOTING_M, ground_m + height_m, is_barrier=True) for a, b in sides]


def landmark_solids(ribbon: Ribbon, landmark: Landmark) -> Iterator[Solid]:
    kind = landmark.kind
    for corners, height_m in _boxes(ribbon, landmark):
        yield from walls_round(corners, landmark.place.y, height_m)
    for side in landmark.sides if kind.wall_m else ():
        middle, radii = wall_line(ribbon, landmark, side)
        for (a, b), pair in zip(pairwise(middle.tolist()), pairwise(radii.tolist()), strict=True):
            if min(pair) > 0.0:
                yield wall(a, b, min(pair), FOOTING_M, kind.wall_m)
