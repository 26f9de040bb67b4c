"""No way into the world lets a mod's bad value reach the game's systems."""

import math

import pytest

from components.body import Body
from game.mods.mod_world import ModWorld
from systems.world import World
from tests.support.modding import ModRide, system

POISON = "[setattr(each, name, float('nan')) for each in {} for name in dir(each) if name[0] != '_' and {}]"
IS_FLOAT = "type(getattr(each, name)) is float"
WAYS_IN = [
    POISON.format("world.components(bike)", IS_FLOAT),
    POISON.format("[part for _, parts in world.entities() for part in parts]", IS_FLOAT),
    POISON.format("[world.get(bike, Footing).front, world.get(bike, Footing).rear]", IS_FLOAT),
    "next(each for each in world.components(bike) if type(each) is Body).velocity.x = float('nan')",
    "world.spawn_as(bike, Body(float('nan')))",
    "world.swap_events({KickLanded: [None]})",
    "world.all_events()",
    "world.tick = float('nan')",
]


@pytest.mark.parametrize("line", WAYS_IN)
def test_the_mod_is_switched_off_and_the_race_goes_on(line, tmp_path):
    ride = ModRide(tmp_path, system(line), rivals=1).command(throttle=1.0).run(0.5)
    assert ride.failure.name == "mod0" and ride.world.tick == 60
    assert all(math.isfinite(axis) for _, body in ride.world.query(Body) for axis in body.position)
    assert ride.speed() > 5


def test_listing_components_still_lets_a_mod_write_what_it_may(tmp_path):
    line = "next(each for each in world.components(bike) if type(each) is Bike).damage = 0.5"
    ride = ModRide(tmp_path, system(line)).run(0.1)
    assert not ride.mods.failures and not ride.race.sets_records


def test_every_method_of_the_world_is_guarded_or_gives_only_numbers():
    public = {name for name in vars(World) if not name.startswith("_")}
    assert public - vars(ModWorld).keys() == {"time", "entities_with_more_than"}
