"""Races that measure the fight. Each is two laps with eight riders, and returns its figures by name."""

from collections import Counter
from dataclasses import replace
from statistics import mean

from pyglm.glm import dvec3

from components.body import Body
from components.clock import LONG_AGO, TICK_S
from components.combat import KICK, Stability, Weapon
from components.events import Crashed, GuardBroken, KickLanded, Parried, Recovered, SwingLanded
from components.fight_rules import FightRules
from components.race import Progress, Rider, Tally
from components.rival import Intent, Orders, Rival
from components.rival_rules import RivalRules
from components.track import Neighbours
from systems.rules.sightings import targets_of, threats_to
from tests.support import roads
from tests.support.newcomer import newcomers_race
from tests.support.ride import Ride

LONGEST_S = 600
COMPANY_M = 25.0  # as far as a slipstream reaches
LOOK_TICKS = 12
COUNTED = (
    "takedowns",
    "kicks_landed",
    "swings_landed",
    "blocks",
    "parries",
    "attacks",
    "overtakes",
    "crashes",
)


def _race(ride, is_over, each_tick=lambda: None):
    ride.schedule.timed = False
    while not is_over() and ride.world.time < LONGEST_S:
        each_tick()
        ride.tick()
    return ride


def rivals_race(track, seed):
    ride = Ride(roads.named(track), bikes=0, rivals=8, countdown=True, seed=seed)
    _race(ride, lambda: ride.race.outcome)
    figures = {name: sum(getattr(ride[Tally, bike], name) for bike in ride.rivals) for name in COUNTED}
    return figures | {f"harm by {move}": harm for move, harm in _harm(ride).items()}


def _harm(ride):
    rules = ride.world.single(FightRules)
    harm = Counter(dict.fromkeys(rules.strikes, 0.0))
    kicks = len(ride.log[KickLanded]) - len(ride.log[GuardBroken]) * (1 - rules.guard.kicked_share)
    harm[KICK] = kicks * rules.strikes[KICK].stability_cost
    harm["parry"] = len(ride.log[Parried]) * rules.parry.stability_cost
    for swing in ride.events(SwingLanded):
        harm[swing.weapon] += rules.strikes[swing.weapon].stability_cost
    return harm


def half_fighting(track, seed, half):
    """Every other rival by name is under a mod's `Intent`, so it starts no fights but defends itself."""
    ride = Ride(roads.named(track), bikes=0, rivals=8, countdown=True, seed=seed)
    by_name = sorted(ride.rivals, key=lambda bike: ride[Rider, bike].name)
    fighters, others = by_name[half::2], by_name[1 - half :: 2]
    for bike in others:
        ride.world.add(bike, Orders(Intent(), -LONG_AGO))
    _race(ride, lambda: ride.race.outcome)

    def lead(figure):
        return mean(map(figure, others)) - mean(map(figure, fighters))

    return {
        "places": lead(lambda bike: ride[Progress, bike].place),
        "seconds": lead(lambda bike: ride[Progress, bike].finish_time_s or LONGEST_S),
        "crashes": lead(lambda bike: ride[Tally, bike].crashes),
    }


def peaceful_expert(track, seed):
    ride = Ride(roads.named(track), rivals=7, countdown=True, autopilot=True, seed=seed)
    expert = ride.world.single(RivalRules).difficulties["expert"]
    ride.world.add(
        ride.bike,
        replace(ride[Rival], difficulty=expert, pace=expert.pace, straight_pace=expert.straight_pace),
    )
    _race(ride, lambda: not all(progress.racing for _, progress in ride.world.query(Progress)))
    return {"won": not ride[Progress].racing, "attacks": ride[Tally].attacks}


def stand_ins_race(track, seed, kind):
    ride = Ride(roads.named(track), rivals=7, countdown=True, keys=True, seed=seed)
    stand_in, engaged, idle = kind(ride), [], [0]

    def act():
        stand_in.act()
        if ride.race.started and ride.world.tick % LOOK_TICKS == 0:
            engaged.append(bool(targets_of(ride.world, ride.bike) or threats_to(ride.world, ride.bike)))
            near = ride[Neighbours].ahead + ride[Neighbours].behind
            has_company = any(abs(stand_in.gap_m(other)) < COMPANY_M for other in near)
            has_choice = has_company or stand_in.is_braking or stand_in.weapon_ahead() is not None
            idle.append(0 if has_choice else idle[-1] + 1)

    _race(ride, lambda: not ride[Progress].racing, act)
    tally, finished = ride[Tally], [each for _, each in ride.world.query(Progress) if not each.racing]
    return {name: getattr(tally, name) for name in COUNTED} | {
        "place": len(finished),
        "seconds": ride.race.clock_s,
        "swings_taken": sum(swing.victim == ride.bike for swing in ride.events(SwingLanded)),
        "engaged_s": sum(engaged) * LOOK_TICKS * TICK_S,
        "idle_s": max(idle) * LOOK_TICKS * TICK_S,
    }


def beginners_race(track, seed):
    ride = newcomers_race(roads.named(track), rivals=7, difficulty="easy", seed=seed)
    falls = [tick for tick, each in ride.log[Crashed] if each.bike == ride.bike and each.takedown_by]
    returns = [tick for tick, each in ride.log[Recovered] if each.bike == ride.bike]
    return {
        "finished": ride[Progress].finish_time_s is not None,
        "place": ride[Progress].place,
        "unseated": len(falls),
        "soon_after": sum(0 < (fall - back) * TICK_S < 5.0 for fall in falls for back in returns),
    }


def harm_per_s(weapon, across_m, seconds=6.0):
    """Swinging as fast as it will go at someone who stays at this distance and does nothing."""
    ride = Ride(roads.straight(), bikes=2).put(100)
    victim = ride.bikes[1]
    ride.put(100, across_m, bike=victim)[Weapon].name = weapon
    for _ in ride.ticks(seconds):
        ride.command(swing=ride.world.tick % 2 == 0)
        ride[Body, victim].velocity, ride[Stability, victim].value = dvec3(), 1.0
    ticks = [tick for tick, _ in ride.log[SwingLanded]]
    cost = ride.world.single(FightRules).strikes[weapon].stability_cost
    return cost * (len(ticks) - 1) / ((ticks[-1] - ticks[0]) * TICK_S) if ticks else 0.0
