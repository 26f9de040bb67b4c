"""`rampage track list`."""

from argparse import Namespace

from game import tuning
from game.tracks.catalogue import find_track, with_plan
from game.tracks.centreline import trace
from game.tracks.plan import Building, Plan


def run(options: Namespace) -> int:
    for name in tuning.names("tracks"):
        print(f"{name:<12}{with_plan(find_track(name), _summary)}")
    return 0


def _summary(plan: Plan) -> str:
    line = trace(plan, tuning.load("building", Building))
    climb_m = line.height.max() - line.height.min()
    kind = "circuit" if plan.closed else "stage"
    return f"{kind:<9}{line.length_m:>6,.0f} m long{climb_m:>6.0f} m high   {plan.name}"
