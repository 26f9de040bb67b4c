"""Bikes by name, and the routes that rivals plan for them."""

from weakref import WeakKeyDictionary

from components.bike import Bike, Gearbox
from components.body import Body, Collider
from components.rival import Route
from components.rival_rules import RivalRules
from components.rules import Rules
from components.specs import BikeSpec, Handling
from components.track import Track
from game import tuning
from game.errors import UserError, did_you_mean
from systems.ai.route import plan_route
from systems.world import World

# A track cannot be hashed or weakly referred to, but its index of solids can, and lasts as long as it does.
_routes: WeakKeyDictionary[object, dict[tuple[BikeSpec, Handling], Route]] = WeakKeyDictionary()


def bike_spec(name: str) -> BikeSpec:
    if name not in (names := tuning.names("bikes")):
        raise UserError(f"there is no bike called {name!r}. {did_you_mean(name, names)}")
    return tuning.load(f"bikes/{name}", BikeSpec)


def route_for(track: Track, bike: Bike) -> Route:
    """Planned once for each track and kind of bike, so that a restart is quick."""
    planned, key = _routes.setdefault(track.solid_index, {}), (bike.spec, bike.handling)
    if key not in planned:
        line, gravity = tuning.load("rivals", RivalRules).line, tuning.load("rules", Rules).gravity_mps2
        planned[key] = plan_route(track.ribbon, bike.spec, bike.handling, line, gravity)
    return planned[key]


def change_bike(world: World, entity: int, spec: BikeSpec) -> None:
    """Put a rider on another bike, where they are and at the speed that they have."""
    bike, shape = world.get(entity, Bike), world.get(entity, Collider)
    bike.spec, world.get(entity, Body).mass_kg = spec, spec.mass_kg
    shape.half_length_m, shape.radius_m = spec.half_length_m, spec.radius_m
    shape.half_height_m, shape.clear_radius_m = spec.suspension.ride_height_m, 0.0
    world.add(entity, Gearbox(), route_for(world.single(Track), bike))
