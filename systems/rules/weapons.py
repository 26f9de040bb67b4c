"""Weapons change hands: by a parry, and by being dropped in a crash and ridden over."""

from pyglm.glm import distance

from components.body import Body, Collider
from components.combat import FIST, Crash, DroppedWeapon, Weapon
from components.events import WeaponTaken
from components.fight_rules import FightRules
from components.track import RoadPosition, Track
from systems.maths import clamp
from systems.road.ribbon import frame_at, road_position
from systems.world import World

EDGE_M = 1.0  # a weapon comes to rest at least this far inside the road


def steal(world: World, thief: int, owner: int) -> None:
    """Only an empty hand can."""
    hand, theirs = world.get(thief, Weapon), world.get(owner, Weapon)
    if hand.name == FIST and theirs.name != FIST:
        hand.name, theirs.name = theirs.name, FIST
        world.send(WeaponTaken(thief, hand.name, owner))


def drop_weapons(world: World, dt: float) -> None:
    """It goes by who is down, so that a mod's crash in any phase counts."""
    for entity, _, weapon in world.query(Crash, Weapon):
        if weapon.name != FIST:
            ribbon, road = world.single(Track).ribbon, world.get(entity, RoadPosition)
            left_m, right_m = ribbon.stations[road.station].road
            spot = road_position(
                ribbon, road.distance_m, clamp(road.lateral_m, EDGE_M - left_m, right_m - EDGE_M)
            )
            world.spawn(
                DroppedWeapon(weapon.name, frame_at(ribbon, spot)[0], spot.distance_m, spot.lateral_m)
            )
            weapon.name = FIST


def pick_up_weapons(world: World, dt: float) -> None:
    reach_m = world.single(FightRules).pick_up_m
    for item, dropped in world.query(DroppedWeapon):
        for entity, weapon, body, collider in world.query(Weapon, Body, Collider):
            if (
                weapon.name == FIST
                and not collider.ghost
                and distance(body.position, dropped.position) < reach_m
            ):
                weapon.name = dropped.name
                world.despawn(item)
                world.send(WeaponTaken(entity, weapon.name, None))
                break
