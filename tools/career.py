"""A whole career by a rider of normal skill, who enters each event once: `make career`.

With --times, the medal times for the career's trials instead.
"""

import argparse
from dataclasses import replace
from functools import cache

from components.controls import Player
from components.race import Race
from components.rival import Rival
from components.rival_rules import RivalRules
from game.base import tuning
from game.career import ledger
from game.career.racing import Scorer, career_race, result_of
from game.career.rules import career_rules
from game.modes.cup_table import finishing_order, player_key, standings
from game.modes.rules import ModeRules
from game.race.bikes import Upgrades, upgraded
from game.race.setup import RaceSetup
from game.saves.profile import Profile
from game.session.headless.medals import medal_times
from game.tracks.catalogue import load_track

built = cache(lambda name, reverse: load_track(name, reverse=reverse))


def ride(profile, tier, event, track, seed):
    """Returns the payout, and the finishing order."""
    setup = RaceSetup(built(track, event.reverse), players=1, autopilot=True, seed=seed)
    app, world = start_race(career_race(setup, tier, event, profile.career, traffic=True))
    rival, normal = world.query(Rival, Player)[0][1], tuning.load("rivals", RivalRules).difficulties["normal"]
    rival.difficulty, rival.pace, rival.straight_pace = normal, normal.pace, normal.straight_pace
    rival.personality = replace(rival.personality, aggression=1.0)
    payouts = []
    Scorer(app, world, event, payouts.append)
    while world.single(Race).outcome is None and not (payouts and event.kind != "cup"):
        app.tick(world)
    return payouts[0], finishing_order(world)


def shop(profile, tier):
    """The cheapest upgrades first, as far as the class allows."""
    for level in range(1, tier.most_upgrades + 1):
        for kind in "grip", "engine", "brakes":
            profile = ledger.with_upgrade(profile.career.bike, kind, level)(profile)
    return profile


def play(seed):
    """Returns whether the rider got through."""
    profile, tiers = Profile(), career_rules().tiers
    for number, tier in enumerate(tiers):
        for event in tier.events:
            rounds = []
            for track in event.tracks:
                profile, seed = shop(profile, tier), seed + 1000
                payout, order = ride(profile, tier, event, track, seed)
                profile, rounds = ledger.with_finish(payout.finish)(profile), [*rounds, order]
            result = payout.result
            if event.kind == "cup":
                order = tuple(
                    each.key for each in standings(rounds, tuning.load("modes", ModeRules).cup.points)
                )
                result = result_of(event, order.index(player_key(0)) + 1, order)
            profile = ledger.with_result(event.id, result)(profile)
            career = profile.career
            print(
                f"{tier.name:<9}{event.name:<17}{event.kind:<12}{result.place} {result.medal:<7}"
                f"{career.credits:>6} credits  upgrades {career.bikes[career.bike]}",
                flush=True,
            )
        needed = tiers[min(number + 1, len(tiers) - 1)].medals_to_open  # the last tier is held to its own
        if (medals := ledger.medals_in(profile.career, number)) < needed:
            print(f"stopped in {tier.name}, with {medals} medals")
            return False
    return True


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
    options = parser.parse_args()
    if options.times:
        return print_times()
    return int(not all([play(seed) for seed in options.seeds]))  # noqa: C419


if __name__ == "__main__":
    raise SystemExit(main())
