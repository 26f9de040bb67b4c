"""Weapons change hands: by a parry, and by being ridden over where they were dropped or laid."""

import math
from collections.abc import Mapping
from dataclasses import replace

from pyglm.glm import distance

from components.art import ModWeapon
from components.body import Body, Collider
from components.combat import FIST, KICK, Crash, DroppedWeapon, Strike, StrikePhase, Weapon, WeaponSpot
from components.events import WeaponTaken
from components.fight_rules import FightRules
from components.rival import Route
from components.track import RoadPosition, Track
from systems.maths import clamp
from systems.road.ribbon import frame_at, road_position
from systems.world import World

EDGE_M = 1.0  # a weapon comes to rest at least this far inside the road


def armed(rules: FightRules, weapons: Mapping[str, ModWeapon]) -> FightRules:
    """With the mods' weapons as well."""
    return replace(rules, strikes=rules.strikes | {name: each.rule for name, each in weapons.items()})


def steal(world: World, thief: int, owner: int) -> None:
    """Only an empty hand can."""
    hand, theirs = world.get(thief, Weapon), world.get(owner, Weapon)
    if hand.name == FIST and theirs.name != FIST:
        hand.name, theirs.name = theirs.name, FIST
        world.send(WeaponTaken(thief, hand.name, owner))


def mark_spots(world: World, route: Route, flat_out_mps: float) -> None:
    """In pairs along the straights: of the road's left, middle and right, the two that are off the line."""
    ribbon, rules = world.single(Track).ribbon, world.single(FightRules).laid
    stations = list(range(road_position(ribbon, ribbon.length_m - ribbon.step_m).station))
    if ribbon.closed:  # from the slowest bend, so that the start straight is not cut in two
        slowest = min(stations, key=route.line_mps.__getitem__)
        stations = stations[slowest:] + stations[:slowest]
    marked, straight_m = [], 0.0
    for station in stations:
        straight_m = straight_m + ribbon.step_m if route.line_mps[station] >= flat_out_mps else 0.0
        if straight_m >= rules.every_m:
            marked.append(station)
            straight_m = 0.0
    for station in marked[:: math.ceil(len(marked) / rules.most_pairs) or 1]:
        left_m, right_m = ribbon.stations[station].road
        across = [-left_m * rules.outer_share, 0.0, right_m * rules.outer_share]
        across.remove(min(across, key=lambda lateral_m: abs(lateral_m - route.offset_m[station])))
        for lateral_m in across:
            world.spawn(WeaponSpot(ribbon.start_m + station * ribbon.step_m, lateral_m))


def lay_weapons(world: World, dt: float) -> None:
    """Always the same one at each spot, so that they can be learnt."""
    rules = world.single(FightRules)
    names = [name for name in rules.strikes if name not in (KICK, FIST)]
    for number, (_, spot) in enumerate(world.query(WeaponSpot) if names else ()):
        if spot.laid is not None and world.find(spot.laid, DroppedWeapon) is None:
            spot.laid, spot.due_tick = None, world.tick + rules.laid.again_ticks
        elif spot.laid is None and world.tick >= spot.due_tick:
            spot.laid = _put_down(world, names[number % len(names)], spot.distance_m, spot.lateral_m)


def drop_weapons(world: World, dt: float) -> None:
    """It goes by who is down, so that a mod's crash in any phase counts."""
    for _, _, weapon, road in world.query(Crash, Weapon, RoadPosition):
        if weapon.name != FIST:
            _put_down(world, weapon.name, road.distance_m, road.lateral_m)
            weapon.name = FIST


def _put_down(world: World, name: str, distance_m: float, lateral_m: float) -> int:
    ribbon = world.single(Track).ribbon
    left_m, right_m = ribbon.stations[road_position(ribbon, distance_m).station].road
    spot = road_position(ribbon, distance_m, clamp(lateral_m, EDGE_M - left_m, right_m - EDGE_M))
    return world.spawn(DroppedWeapon(name, frame_at(ribbon, spot)[0], spot.distance_m, spot.lateral_m))


def pick_up_weapons(world: World, dt: float) -> None:
    """A rider who is swinging throws their own weapon away for it."""
    reach_m = world.single(FightRules).pick_up_m
    for entity, weapon, strike, body, collider in world.query(Weapon, Strike, Body, Collider):
        is_swinging = strike.move != KICK and strike.is_coming
        if collider.ghost or not (weapon.name == FIST or is_swinging):
            continue
        for item, dropped in world.query(DroppedWeapon):
            if dropped.name != weapon.name and distance(body.position, dropped.position) < reach_m:
                weapon.name = dropped.name
                if is_swinging:
                    strike.phase = StrikePhase.READY
                world.despawn(item)
                world.send(WeaponTaken(entity, weapon.name, None))
                break
