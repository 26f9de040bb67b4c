"""Small purpose-built tracks, made by the production builder."""

import math
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from game.base import tuning
from game.tracks.build import build_along, build_track
from game.tracks.catalogue import load_track
from game.tracks.layout.centreline import trace
from game.tracks.plan import Building, ControlPoint, Plan
from systems.road.solids import index_solids

SHARED = Path(__file__).resolve().parents[3] / "shared"
REAL = Path(os.environ.get("RAMPAGE_ROADS") or SHARED / "roads")  # see docs/architecture.md
REAL_CIRCUITS = sorted((REAL / "circuits").glob("*.csv"))
BUNDLED = tuning.names("tracks")
needs_real_roads = pytest.mark.skipif(not REAL_CIRCUITS, reason="RAMPAGE_ROADS names no folder of real roads")

named = cache(load_track)


def plan_of(spots, closed, width=14.0, run_off_m=13.0, **point):
    points = tuple(ControlPoint(x, y, (width / 2, width / 2), **point) for x, y in spots)
    return Plan("Test", closed, "forest", 1, points, 1.5, run_off_m, sites=())


@cache
def straight(width=14.0, fenced=True):
    """2.5 km due north from the origin, so distance is -Z and lateral is X."""
    return build_track("straight", plan_of([(0, 0), (0, 2500)], False, width, barriers=(fenced, fenced)))


@cache
def shaped(height_at):
    """A straight whose height is any function of distance, with no easing."""
    plan = plan_of([(0, 0), (0, 900)], closed=False)
    line = trace(plan, tuning.load("building", Building))
    heights = [height_at(line.start_m + row * line.step_m) for row in range(len(line.height))]
    return build_along("shaped", plan, replace(line, height=np.array(heights, dtype=float)))


@cache
def ring(radius_m, width=14.0, **options):
    """A clockwise circle."""
    turns = [math.tau * step / 48 for step in range(48)]
    spots = [(radius_m * (1 - math.cos(turn)), radius_m * math.sin(turn)) for turn in turns]
    return build_track("ring", plan_of(spots, True, width, **options))


@cache
def oval(fenced=True, run_off_m=13.0):
    """About 800 m, clockwise, starting north: two straights and four corners of 30 m radius."""
    spots = [(0, 0), (0, 240), (120, 240), (120, -60), (0, -60)]
    plan = plan_of(spots, True, run_off_m=run_off_m, radius=30.0, barriers=(fenced, fenced))
    return build_track("oval", plan)


@cache
def figure_of_eight():
    turns = [math.tau * step / 80 + 0.6 for step in range(80)]
    return build_track("eight", plan_of([(300 * math.sin(t), 130 * math.sin(2 * t)) for t in turns], True))


def with_obstacle(solid):
    solids = (*straight().solids, solid)
    return replace(straight(), solids=solids, solid_index=index_solids(solids), has_obstacles=True)


OVAL_TOML = """format = 1
name = "Oval"
points = [
  { x = 0, y = 0 },
  { x = 0, y = 200, radius = 35, height = 3 },
  { x = 100, y = 200, radius = 35, bank = 4 },
  { x = 100, y = -60, radius = 35, width = 16 },
  { x = 0, y = -60, radius = 35, height = 0 },
]
"""
