"""Boost for passing close to a vehicle without touching it."""

from game.api import Alongside, Bike, Pen, Race, Rider, Touched, World, give_boost

from .sounds import sound_horn
from .state import Nerve, Squeezes, Vehicle
from .tuning import NearMiss

SHOWN_S, POP_S, FADE_S = 1.3, 0.12, 0.3
HONK_EVERY_S = 2.0
CYAN = (64, 209, 255)


def hand_out(world: World) -> None:
    world.spawn(Squeezes())
    for bike, _ in world.query(Rider):
        world.add(bike, Nerve())


def reward(rules: NearMiss, world: World, dt: float) -> None:
    """It pays once the bike is past, because until then it may yet be a hit."""
    for touch in world.events(Touched):
        _spend(world, touch.bike, touch.prop)
    squeezes = world.single(Squeezes)
    before, squeezes.pairs = squeezes.pairs, []
    for pass_ in world.events(Alongside):
        pair = pass_.bike, pass_.prop
        if pair in before or (pass_.clearance_m < rules.within_m and pass_.passing_mps > rules.passing_mps):
            squeezes.pairs.append(pair)
    for bike, vehicle in before:
        is_past = (bike, vehicle) not in squeezes.pairs
        if (
            is_past
            and world.find(bike, Bike)
            and _spend(world, bike, vehicle)
            and world.get(bike, Bike).ridden
        ):
            if (nerve := world.find(bike, Nerve)) is None:  # another mod has brought this rider in
                world.add(bike, nerve := Nerve())
            nerve.chain = nerve.chain + 1 if world.time - nerve.last_s < rules.chain_s else 1
            nerve.near_misses, nerve.last_s = nerve.near_misses + 1, world.time
            if world.single(Race).boost:
                give_boost(world, bike, rules.boost)


def _spend(world: World, bike: int, prop: int) -> bool:
    """Use up a bike's one chance at a vehicle. False if it has had it, or this is another mod's prop."""
    vehicle = world.find(prop, Vehicle)
    if vehicle is None or bike in vehicle.spent_on:
        return False
    vehicle.spent_on.append(bike)
    if world.time > vehicle.quiet_until_s:
        vehicle.quiet_until_s = world.time + HONK_EVERY_S
        sound_horn(world, prop, vehicle)
    return True


def draw(world: World, pen: Pen) -> None:
    """High in the view, clear of the road ahead."""
    nerve = world.get(pen.bike, Nerve)
    age_s = world.time - nerve.last_s
    if nerve.chain and age_s < SHOWN_S:
        text = "NEAR MISS" if nerve.chain == 1 else f"NEAR MISS ×{nerve.chain}"
        size, opacity = 46 if age_s < POP_S else 38, round(255 * min((SHOWN_S - age_s) / FADE_S, 1.0))
        pen.text(text, pen.width / 2, 104, size, (*CYAN, opacity), "centre")
