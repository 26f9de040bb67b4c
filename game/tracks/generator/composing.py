"""Phrases are laid end to end, each turning the way that keeps the road to its general direction."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.base.chance import Chance
from game.tracks.generator.course import Leg, Pose, are_apart, poses_along, samples, way
from game.tracks.generator.rules import Country, GeneratorRules

OPENING, FINISH = "opening", "finish"
RUN_UP_M, FINISH_M, RUN_OUT_M = 230.0, 260.0, 260.0  # a stage's ends, which need room as well
GRID_M = 200.0  # of a circuit's first straight, behind its first point
TRIES, BACK_UP = 8, 3  # tries at each phrase; and how many phrases are undone if they all fail
LAST_BEND_DEG, LAST_BEND_M = (20, 110), (150.0, 60.0)  # a circuit's; its straight and its radius
MOST_SHRINKING, MOST_SCALING = 0.3, 0.12
SWING_EVERY_M = 700.0
RELENTING_DEG = 0.05  # each failed try asks this much less turning back of a circuit


def compose(
    rules: GeneratorRules, country: Country, chance: Chance, length_m: float, closed: bool
) -> list[Leg]:
    favourites = chance.shuffled(country.phrases)[:2]
    weights = {
        name: each * (rules.favoured if name in favourites else 1) for name, each in country.phrases.items()
    }
    length_km = min(length_m / 1000, rules.usual_km["circuit"][0])
    back_deg = rules.turning_back_deg_per_km * (length_km - rules.limits_km["circuit"][0])
    while True:
        legs, back_deg = _lay(rules, weights, chance, length_m, closed), back_deg - RELENTING_DEG
        if legs and closed and _turning_back_deg(legs) < back_deg:
            continue
        legs = legs and (_closed(rules, legs) if closed else [*legs, Leg(FINISH, True, FINISH_M, 0, 0.0)])
        scale = length_m / math.fsum(leg.length_m for leg in legs) if legs else 0.0
        if legs and abs(scale - 1.0) < MOST_SCALING:
            legs = [
                replace(leg, straight_m=leg.straight_m * scale, radius_m=leg.radius_m * scale) for leg in legs
            ]
            if _has_room(rules, legs, length_m if closed else math.inf):
                return legs


def _lay(
    rules: GeneratorRules, weights: dict[str, float], chance: Chance, length_m: float, closed: bool
) -> list[Leg] | None:
    wanted_deg = _general_direction(rules, chance, length_m, closed)
    spans = max(round(length_m / rules.musts_every_m), 1)
    needed = rules.musts[length_m < rules.short_m :]
    musts = [chance.pick(kinds) for _ in range(spans) for kinds in chance.shuffled(needed)]
    legs: list[Leg] = []
    pose, laid, end_m = Pose(), np.zeros((0, 3)), length_m - FINISH_M - 200.0
    history, dead_ends = [], 0
    while musts or pose.at_m < end_m:
        spare_m = end_m - pose.at_m - math.fsum(rules.phrases[name].lead_m[1] + 100.0 for name in musts)
        is_due = bool(musts and legs) and (spare_m < 300.0 or chance.share() < 0.35)
        for attempt in range(TRIES):
            name = musts[0] if is_due else chance.weighted(weights) if legs else OPENING
            more = _phrase(rules, name, chance)
            turn_deg = sum(leg.turn_deg for leg in more)
            is_astray = turn_deg * (wanted_deg(pose.at_m + 500.0) - pose.heading_deg) < 0
            if is_astray != (attempt >= TRIES // 2):
                more = [replace(leg, turn_deg=-leg.turn_deg) for leg in more]
            # Most circuits fail to close, so a circuit's clearance is checked only once it has.
            rows = laid[:0] if closed else samples(more, pose)
            if closed or are_apart(rows, laid, rules.clearance_m):
                history.append((legs, pose, laid, musts))
                legs, pose, laid = legs + more, poses_along(more, pose)[-1], np.vstack([laid, rows])
                musts = musts[is_due:]
                break
        else:  # a dead end
            if len(history) <= BACK_UP or (dead_ends := dead_ends + 1) > length_m / 1000:
                return None
            (legs, pose, laid, musts), history = history[-BACK_UP], history[:-BACK_UP]
    return legs


def _general_direction(
    rules: GeneratorRules, chance: Chance, length_m: float, closed: bool
) -> Callable[[float], float]:
    most_deg = chance.between(0.3, 1.0) * rules.wander_deg * (0.8 if closed else 1.0)
    swings = [chance.between(-most_deg, most_deg) for _ in range(int(2 * length_m / SWING_EVERY_M) + 9)]
    round_deg = 360 * chance.pick((-1, 1)) * closed
    return lambda at_m: swings[int(at_m / SWING_EVERY_M) % len(swings)] + round_deg * at_m / length_m


def _phrase(rules: GeneratorRules, name: str, chance: Chance) -> list[Leg]:
    phrase = rules.phrases[name]
    return [
        Leg(
            name,
            number == 0,
            chance.between(*(phrase.between_m if number else phrase.lead_m)),
            chance.whole(*phrase.turn_deg) * (-1 if phrase.alternates and number % 2 else 1),
            chance.between(*phrase.radius_m),
        )
        for number in range(chance.whole(*phrase.bends))
    ]


def _closed(rules: GeneratorRules, legs: list[Leg]) -> list[Leg] | None:
    """Close a circuit: a last bend completes the turn, and the straights stretch to make the ends meet.

    The stretches are the least-squares solution, weighted by each straight's length.
    """
    turned_deg = sum(leg.turn_deg for leg in legs)
    last_deg = (360 if turned_deg > 0 else -360) - turned_deg
    if not LAST_BEND_DEG[0] <= abs(last_deg) <= LAST_BEND_DEG[1]:
        return None
    legs = [*legs, Leg(FINISH, True, LAST_BEND_M[0], last_deg, LAST_BEND_M[1])]
    *starts, end = poses_along(legs, Pose())
    fixed = {name for name, phrase in rules.phrases.items() if phrase.carries}
    ways = [
        (0.0, 0.0, 0.0) if leg.phrase in fixed else (*way(pose.heading_deg), leg.straight_m)
        for leg, pose in zip(legs, starts, strict=True)
    ]
    xx, xy, yy = (
        math.fsum(each[a] * each[b] * each[2] for each in ways) for a, b in ((0, 0), (0, 1), (1, 1))
    )
    determinant = max(xx * yy - xy * xy, 1e-9)
    pull_x, pull_y = (xy * end.y - yy * end.x) / determinant, (xy * end.x - xx * end.y) / determinant
    stretches = [1.0 + east * pull_x + north * pull_y for east, north, _ in ways]
    if determinant < 1.0 or min(stretches) < 1.0 - MOST_SHRINKING:
        return None
    return [replace(leg, straight_m=leg.straight_m * each) for leg, each in zip(legs, stretches, strict=True)]


def _turning_back_deg(legs: list[Leg]) -> int:
    """The most that any stretch turns against the way round. With little, a circuit is a mere ring."""
    most_deg, so_far_deg, turned_deg = 0, 0, sum(leg.turn_deg for leg in legs)
    for leg in legs:
        so_far_deg = max(so_far_deg + (-leg.turn_deg if turned_deg > 0 else leg.turn_deg), 0)
        most_deg = max(most_deg, so_far_deg)
    return most_deg


def _has_room(rules: GeneratorRules, legs: list[Leg], lap_m: float) -> bool:
    rows = all_samples(legs, lap_m < math.inf)
    return are_apart(rows, rows, rules.clearance_m, lap_m)


def all_samples(legs: list[Leg], closed: bool) -> np.ndarray:
    if closed:
        return samples(legs, Pose())
    before, beyond = (Leg(FINISH, False, metres, 0, 0.0) for metres in (RUN_UP_M, RUN_OUT_M))
    return samples([before, *legs, beyond], Pose().on(-RUN_UP_M))
