"""Speed and violence draw the police. Officers come and go where nobody can see it."""

from game.api import (
    Attached,
    Footing,
    KickLanded,
    Look,
    Noise,
    Progress,
    Reported,
    Rider,
    Road,
    RoadPosition,
    SwingLanded,
    Takedown,
    World,
    give_weapon,
    length,
    remove_rider,
    spawn_rider,
)

from .looks import LAMP_AT, LAMP_OFF
from .state import Heat, Officer, Station
from .tuning import HeatRules, Tuning

MARGIN_M, STEP_M, KERB_M = 30.0, 80.0, 1.5  # the first is for those who move before it is drawn
MOST_HEAT = 2.0


def open_station(world: World) -> None:
    world.spawn(Station())
    for bike, _ in world.query(Progress):
        world.add(bike, Heat())


def note_offences(rules: HeatRules, world: World, dt: float) -> None:
    hits: list[KickLanded | SwingLanded] = [*world.events(KickLanded), *world.events(SwingLanded)]
    offences = [(each.bike, rules.hit) for each in hits]
    for bike, amount in offences + [(each.bike, rules.takedown) for each in world.events(Takedown)]:
        if heat := world.find(bike, Heat):
            heat.value += amount
    for report in world.events(Reported):
        if heat := world.find(report.bike, Heat):
            heat.is_reported = True


def watch_speeds(rules: HeatRules, world: World, dt: float) -> None:
    for _, heat, footing in world.query(Heat, Footing):
        per_s = rules.speeding_per_s if footing.forward_mps > rules.speeding_mps else -rules.cooling_per_s
        heat.value = MOST_HEAT if heat.is_reported else min(max(heat.value + per_s * dt, 0.0), MOST_HEAT)


def come_and_go(tuning: Tuning, world: World, dt: float) -> None:
    rules, road, station = tuning.dispatch, Road(world), world.single(Station)
    for bike, officer, at in world.query(Officer, RoadPosition):
        if officer.quarry is None and _is_hidden(world, at.distance_m, rules.hidden_m):
            remove_rider(world, bike)
    quarries = [officer.quarry for _, officer in world.query(Officer) if officer.quarry is not None]
    if world.time < station.next_call_s or len(quarries) >= rules.most_officers:
        return
    wanted = [
        (heat.is_reported, heat.value, bike, at.distance_m)
        for bike, heat, progress, at in world.query(Heat, Progress, RoadPosition)
        if progress.racing and heat.value >= 1.0 and (heat.is_reported or bike not in quarries)
    ]
    for *_, bike, from_m in sorted(wanted, reverse=True)[:1]:
        furthest_m = min(
            rules.furthest_m, road.length_m / 2 if road.closed else road.length_m - rules.last_m - from_m
        )
        for ahead_m in range(int(rules.hidden_m + 2 * MARGIN_M), int(furthest_m), int(STEP_M)):
            if _is_hidden(world, from_m + ahead_m, rules.hidden_m):
                _send(tuning, world, bike, from_m + ahead_m)
                station.next_call_s = world.time + rules.every_s
                return


def _send(tuning: Tuning, world: World, quarry: int, at_m: float) -> None:
    rules, kerb_m = tuning.dispatch, Road(world).at(at_m).right_m - KERB_M
    speed_mps = tuning.chase.waiting_mps
    bike = spawn_rider(world, "Police", at_m, kerb_m, speed_mps, False, rules.like, skill=rules.skill)
    world.get(bike, Rider).livery = rules.livery
    give_weapon(world, bike, rules.weapon)
    lamp = world.spawn(Attached(bike, at=LAMP_AT), Look(LAMP_OFF), Noise("siren", 0.0))
    world.add(bike, Officer(quarry, lamp))


def _is_hidden(world: World, at_m: float, hidden_m: float) -> bool:
    """From every racer, and from wherever one could be put back."""
    road = Road(world)
    point = road.at(at_m).position
    return all(
        length(road.at(each_m).position - point) > hidden_m + MARGIN_M
        for bike, _, at in world.query(Heat, RoadPosition)
        for each_m in (at.distance_m, road.respawn_m(bike))
    )
