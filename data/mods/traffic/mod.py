"""Cars and trucks in both directions."""

from dataclasses import dataclass

from game.api import (
    App,
    Box,
    Hitbox,
    Hull,
    Look,
    Phase,
    Progress,
    Prop,
    Road,
    RoadPosition,
    Rod,
    World,
    random,
)

TYRE, GLASS, STEEL = (24, 24, 28), (30, 44, 60), (190, 194, 200)
PAINTS = ((200, 40, 36), (40, 96, 190), (236, 236, 230), (240, 180, 40))
HIDDEN_M, VEHICLES = 400.0, 8


def wheel(x, z, radius):
    return [
        Rod((x - 0.24, radius, z), (x, radius, z), radius, colour=TYRE, mirrored=True),
        Rod((x, radius, z), (x + 0.01, radius, z), radius * 0.58, colour=STEEL, gloss=0.7, mirrored=True),
    ]


def lamps(x, y, z):
    return [
        Box((0.36, 0.12, 0.06), (x, y, -z), colour=(255, 244, 214), glows=True, mirrored=True),
        Box((0.36, 0.12, 0.06), (x, y + 0.1, z), colour=(160, 16, 12), glows=True, mirrored=True),
    ]


CAR = [
    Hull(
        [(-2.2, 0.3, 0.72, 0.8), (-1.7, 0.2, 0.85, 0.9), (1.7, 0.2, 0.96, 0.9), (2.2, 0.3, 0.9, 0.84)],
        7,
        gloss=0.8,
    ),
    Hull(
        [(-1.1, 0.8, 0.9, 0.8), (-0.35, 0.8, 1.4, 0.8), (0.95, 0.8, 1.4, 0.8), (1.7, 0.8, 0.98, 0.8)],
        7,
        0.14,
        colour=GLASS,
        gloss=1.0,
    ),
    Hull([(-0.38, 1.34, 1.42, 0.66), (0.3, 1.34, 1.45, 0.68), (0.98, 1.34, 1.42, 0.66)], 6, gloss=0.8),
    Box((1.6, 0.16, 4.46), (0, 0.36, 0), colour=TYRE),
    *wheel(0.92, -1.35, 0.33),
    *wheel(0.92, 1.35, 0.33),
    *lamps(0.56, 0.62, 2.2),
]
TRUCK = [
    Box((2.4, 2.5, 6.4), (0, 2.2, 1.1), colour=(226, 226, 220)),
    Box((2.0, 0.4, 8.6), (0, 0.75, 0), colour=TYRE),
    Hull([(-4.3, 0.5, 1.7, 1.1), (-3.9, 0.5, 2.8, 1.15), (-2.3, 0.5, 2.9, 1.15)], 9, gloss=0.7),
    Hull(
        [(-4.3, 1.75, 1.8, 1.0), (-3.98, 1.75, 2.6, 1.17), (-3.0, 1.75, 2.6, 1.17)],
        9,
        colour=GLASS,
        gloss=1.0,
    ),
    *wheel(1.2, -3.1, 0.5),
    *wheel(1.2, 2.0, 0.5),
    *wheel(1.2, 3.1, 0.5),
    *lamps(0.8, 0.75, 4.3),
]


@dataclass(slots=True)
class Vehicle:
    heading: int  # 1 with the race, -1 against it


def put(world, distance_m, heading, is_truck):
    road = Road(world)
    return world.spawn(
        Vehicle(heading),
        Prop(
            distance_m,
            heading * road.at(distance_m).right_m / 2,
            turn_deg=90 - 90 * heading,
            speed_mps=heading * 17.0,
        ),
        Hitbox(2.4, 3.4, 8.6) if is_truck else Hitbox(1.8, 1.45, 4.4),
        Look("truck" if is_truck else "car", PAINTS[int(random(world, 0, len(PAINTS)))]),
    )


def drive(world: World, dt: float) -> None:
    road, vehicles = Road(world), world.query(Vehicle, Prop)
    riders_m = [at.distance_m for _, at, _ in world.query(RoadPosition, Progress)]
    for entity, vehicle, prop in vehicles:
        prop.drift_mps = vehicle.heading * road.at(prop.distance_m).right_m / 2 - prop.lateral_m
        if (
            max(road.gap(each, prop.distance_m) for each in riders_m) < -100
            or prop.distance_m > road.length_m
        ):
            world.despawn(entity)
    spot_m = max(riders_m) + HIDDEN_M + random(world, 0, 200)
    is_clear = all(abs(road.gap(prop.distance_m, spot_m)) > 110 for _, _, prop in vehicles)
    if len(vehicles) < VEHICLES and is_clear and (road.closed or spot_m < road.length_m - 200):
        put(world, spot_m, 1 if random(world) < 0.55 else -1, random(world) < 0.3)


def register(app: App) -> None:
    app.add_model("car", CAR)
    app.add_model("truck", TRUCK)
    app.add_system(drive, Phase.AI, every=30)
