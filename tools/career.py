"""A whole career by a rider of normal skill, who enters each event once: `make career`.

With --times, the medal times for the career's trials instead.
With --opening, its first event, for two stand-ins.
"""

import argparse
from dataclasses import replace
from functools import cache
from itertools import count, product
from statistics import mean

from pyglm.glm import distance

from components.body import Body
from components.race import Progress
from components.rival import Rival
from components.rival_rules import RivalRules
from game.base import tuning
from game.base.paths import scratch_user_folder
from game.career import ledger
from game.career.racing import payout_for
from game.career.rules import career_rules
from game.modes.career import CareerRace, career_cup
from game.modes.cup import close_cup, new_run
from game.modes.players import usual_setup
from game.race.bikes import Upgrades, upgraded
from game.saves.store import Store
from game.saves.writer import Writer
from game.session.headless.medals import medal_times
from game.session.session import Session
from game.tracks.catalogue import load_track
from tests.support.ride import ride_of
from tests.support.stand_in import FlatOut, Middling

built = cache(lambda name, reverse: load_track(name, reverse=reverse))


def ride(store, mode, seed):
    """Until the player is paid, or in a cup until the whole field is in."""
    setup = mode.set_up(usual_setup(built(*mode.track), store), store)
    session = Session(replace(setup, autopilot=True, seed=seed), mode, store)
    rival = session.world.get(session.bikes[0], Rival)
    normal = tuning.load("rivals", RivalRules).difficulties["normal"]
    rival.difficulty, rival.pace, rival.straight_pace = normal, normal.pace, normal.straight_pace
    rival.personality = replace(rival.personality, aggression=1.0)
    for _ in session.ticks_to_outcome():
        if mode.run is None and session.awards.credits is not None:
            break
    if mode.run is not None:
        mode.base.save(store, session.world)


def shop(store, tier):
    """The cheapest upgrades first, as far as the class allows."""
    for level in range(1, tier.most_upgrades + 1):
        for kind in "grip", "engine", "brakes":
            store.change(ledger.with_upgrade(store.profile.career.bike, kind, level))


def enter(store, tier, event, seeds):
    run = new_run(store) if event.kind == "cup" else None
    for _ in event.tracks:
        shop(store, tier)
        ride(store, CareerRace(event.id, run), next(seeds))
        run = store.profile.cup_runs.get(event.id)
    if run is not None:
        close_cup(store, career_cup(event), run)


def play(seed):
    """Returns whether the rider got through."""
    tiers, seeds = career_rules().tiers, count(seed + 1000, 1000)
    with scratch_user_folder(), Writer() as writer:
        store = Store(writer, print)
        for number, tier in enumerate(tiers):
            for event in tier.events:
                enter(store, tier, event, seeds)
                career = store.profile.career
                result = career.results[event.id]
                print(
                    f"{tier.name:<9}{event.name:<17}{event.kind:<12}{result.place} {result.medal:<7}"
                    f"{career.credits:>6} credits  upgrades {career.bikes[career.bike]}",
                    flush=True,
                )
            needed = tiers[min(number + 1, len(tiers) - 1)].medals_to_open  # the last tier is held to its own
            if (medals := ledger.medals_in(store.profile.career, number)) <= needed:
                print(f"no medal to spare in {tier.name}: it has {medals}")
                return False
    return True


def open_with_a_brawl(seeds):
    """The first event, for the middling stand-in, and for one who never brakes, boosts or fights."""
    mode, in_company, golds = CareerRace(career_rules().tiers[0].events[0].id), [], 0
    with scratch_user_folder(), Writer() as writer:
        store = Store(writer, print)
        setup = mode.set_up(usual_setup(built(*mode.track), store), store)
    for seed, kind in product(seeds, (Middling, FlatOut)):
        ride = ride_of(replace(setup, seed=seed), mode, keys=True, brake_assist=True, countdown=True)
        rider, near = kind(ride), []
        while ride[Progress].racing and ride.race.clock_s < 300:
            rider.act()
            ride.tick()
            if ride.race.started and ride.world.tick % 12 == 0:
                near.append(
                    min(distance(ride[Body].position, ride[Body, each].position) for each in ride.rivals) < 10
                )
        result = payout_for(ride.world, mode.event).result
        print(
            f"{kind.__name__:<9} seed {seed}: place {result.place} {result.medal:<7} near {mean(near):.0%}",
            flush=True,
        )
        in_company += [mean(near)] * (kind is Middling)
        golds += kind is FlatOut and result.medal == "gold"
    print(
        f"within 10 m of a rival: {mean(in_company):.0%} (at least half). Golds for riding flat out: {golds}"
    )
    return int(mean(in_company) < 0.5 or golds > 0)


def print_times():
    for tier in career_rules().tiers:
        for event in (each for each in tier.events if each.kind == "trial"):
            bike = upgraded("stock", Upgrades(*[tier.most_upgrades - 1] * 3))
            times = medal_times(built(event.tracks[0], event.reverse), bike, "arcade")
            print(f"{event.id}: medal_times_s = {list(times.values())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[0])
    parser.add_argument("--times", action="store_true")
    parser.add_argument("--opening", action="store_true")
    options = parser.parse_args()
    if options.opening:
        return open_with_a_brawl(options.seeds)
    if options.times:
        return print_times()
    return int(not all([play(seed) for seed in options.seeds]))  # noqa: C419


if __name__ == "__main__":
    raise SystemExit(main())
