"""How rivals fare in traffic, and what it costs: `python -m tools.traffic [SEEDS]`.

It exits with 1 unless, on every road, everyone finishes with under one crash each on average.
"""

import sys
from collections import Counter
from time import process_time

from components.events import Crashed, Recovered, Touched
from components.props import Prop
from components.race import Progress, Race, Rider
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.catalogue import load_track

MIXED_BIKES = ("stock", "bison", "marlin", "wasp")
COSTED_TICKS, BATCH_TICKS = 7200, 120


def race(setup):
    session = Session(setup)
    world, count = session.world, Counter(races=1, riders=setup.riders)
    while world.single(Race).outcome is None:
        session.tick()
        events = world.swap_events({})
        touching = {touch.bike for touch in events.get(Touched, ())}
        count["crashes"] += len(events.get(Crashed, ()))
        count["into vehicles"] += sum(crash.bike in touching for crash in events.get(Crashed, ()))
        count["other recoveries"] += sum(each.reason != "crash" for each in events.get(Recovered, ()))
        count["vehicle ticks"] += len(world.query(Prop))
    assert not session.mods.failures, session.mods.failures
    times_s = [each.finish_time_s for _, each in world.query(Progress) if each.finish_time_s is not None]
    parts = [part for bike, _ in world.query(Rider) for part in world.components(bike)]
    count["near misses"] = sum(getattr(part, "near_misses", 0) for part in parts)
    count.update({"finished": len(times_s), "time s": sum(times_s), "ticks": world.tick})
    return count


def cost(track):
    """The two races take turns, so that a busy computer slows both alike."""
    sessions = [Session(RaceSetup(track, mods=mods)) for mods in ((), ("traffic",))]
    spent_s = [0.0, 0.0]
    for _ in range(COSTED_TICKS // BATCH_TICKS):
        for index, session in enumerate(sessions):
            started = process_time()
            for _ in range(BATCH_TICKS):
                session.tick()
                session.world.swap_events({})
            spent_s[index] += process_time() - started
    without_us, with_us = (each / COSTED_TICKS * 1e6 for each in spent_s)
    print(f"A tick on {track.id}, in CPU time: {without_us:.0f} us, and {with_us:.0f} us with traffic")


def main(seeds):
    columns, is_met = ("crashes", "into vehicles", "other recoveries", "near misses", "time s"), True
    print(f"{'Means for a rider':<28}seeds  finished  {'  '.join(columns)}  vehicles")
    for label, track, count, bikes in (
        ("coast", load_track("coast"), seeds, ()),
        ("summit", load_track("summit"), max(seeds // 5, 1), ()),
        ("coast reversed, mixed bikes", load_track("coast", reverse=True), max(seeds // 5, 1), MIXED_BIKES),
    ):
        setups = (RaceSetup(track, seed=seed, mods=("traffic",), rival_bikes=bikes) for seed in range(count))
        total = sum(map(race, setups), Counter())
        means = "  ".join(f"{total[name] / total['riders']:>{len(name)}.2f}" for name in columns)
        finished, vehicles = f"{total['finished']}/{total['riders']}", total["vehicle ticks"] / total["ticks"]
        print(f"{label:<28}{count:>5}{finished:>10}  {means}{vehicles:>10.1f}", flush=True)
        is_met &= total["finished"] == total["riders"] > total["crashes"]
    cost(load_track("coast"))
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 20))
