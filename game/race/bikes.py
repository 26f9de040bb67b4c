"""Bikes by name, with their upgrades, and the routes that rivals plan for them."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from components.bike import Bike, Gearbox
from components.body import Body, Collider
from components.rival import Route
from components.rival_rules import RivalRules
from components.rules import Rules
from components.specs import BikeSpec, Handling, Measurements, UpgradeRules
from components.track import Track
from game.base import tuning
from game.base.errors import UserError, did_you_mean
from game.base.limits import MOST_UPGRADES
from systems.ai.route import plan_route
from systems.maths import KMH_PER_MPS, ramp
from systems.road.features import clear_spans, surface_grips
from systems.world import World

UPGRADED_NAME = re.compile(rf"(.+)\+e([0-{MOST_UPGRADES}])g([0-{MOST_UPGRADES}])b([0-{MOST_UPGRADES}])")
SHORTEST_BAR = 0.15
MPH_PER_MPS, FEET_PER_M, ONE_G_MPS2 = 2.23694, 3.28084, 9.81

# A track cannot be hashed or weakly referred to, but its index of solids can, and lasts as long as it does.
_routes: WeakKeyDictionary[object, dict[tuple[BikeSpec, Handling], Route]] = WeakKeyDictionary()


class Upgrades(NamedTuple):
    engine: int = 0
    grip: int = 0
    brakes: int = 0


class Bar(NamedTuple):
    label: str
    share: float  # longer is better; the best of any bike with any upgrades is 1
    metric: str
    imperial: str

    def figure(self, miles: bool) -> str:
        return self.imperial if miles else self.metric


def upgraded(bike: str, upgrades: Upgrades) -> str:
    """The name of a bike with these upgrades in place of any that it had, such as `wasp+e2g0b1`."""
    if not all(0 <= level <= MOST_UPGRADES for level in upgrades):
        raise ValueError(f"levels are from 0 to {MOST_UPGRADES}, not {upgrades}")
    plain = split_name(bike)[0]
    return f"{plain}+e{upgrades.engine}g{upgrades.grip}b{upgrades.brakes}" if any(upgrades) else plain


def split_name(name: str) -> tuple[str, Upgrades]:
    if match := UPGRADED_NAME.fullmatch(name):
        return match[1], Upgrades(*map(int, match.groups()[1:]))
    return name, Upgrades()


def bike_spec(name: str, upgrade_spread: float = 1.0) -> BikeSpec:
    plain, upgrades = split_name(name)
    if plain not in (names := tuning.names("bikes")):
        advice = did_you_mean(plain, names)
        if "+" in plain:
            advice = f"Upgrades are written as in 'stock+e2g0b1', with levels from 0 to {MOST_UPGRADES}."
        raise UserError(f"there is no bike called {plain!r}. {advice}")
    spec = tuning.load(f"bikes/{plain}", BikeSpec)
    return _with_upgrades(spec, upgrades, upgrade_spread) if any(upgrades) else spec


def bike_of(name: str, handling: str) -> Bike:
    """A new bike, whose `handling` is the mode's as this bike has it."""
    mode = tuning.load(f"handling/{handling}", Handling)
    spec = bike_spec(name, mode.upgrade_spread)
    return Bike(spec, _scaled(mode, *_factors(spec)))


def bars(name: str, handling: str = "arcade") -> list[Bar]:
    """From the runs in `data/measured.toml`. A mod's bike has not been measured, and has none."""
    runs = tuning.load("measured", Measurements).runs[handling]
    if (run := runs.get(upgraded(*split_name(name)))) is None:
        return []

    def bar(label: str, figure: str, power: float, metric: str, imperial: str) -> Bar:
        """`power` makes the figure grow in step with what is good: a time becomes an acceleration."""
        merits = [getattr(each, figure) ** power for each in runs.values()]
        share = ramp(getattr(run, figure) ** power, (min(merits), max(merits)))
        return Bar(label, SHORTEST_BAR + (1.0 - SHORTEST_BAR) * share, metric, imperial)

    def lengths(metres: float) -> tuple[str, str]:
        return f"{metres:.1f} m", f"{metres * FEET_PER_M:.1f} ft"

    sprint, turn = f"in {run.to_100_s:.2f} s", f"{run.turn_mps2 / ONE_G_MPS2:.2f} g"
    kmh, mph = run.top_mps * KMH_PER_MPS, run.top_mps * MPH_PER_MPS
    return [
        bar("Top speed", "top_mps", 1, f"{kmh:.0f} km/h", f"{mph:.0f} mph"),
        bar("Acceleration", "to_100_s", -1, f"0-100 {sprint}", f"0-62 {sprint}"),
        bar("Cornering", "turn_mps2", 1, turn, turn),
        bar("Braking", "from_100_m", -1, *(f"stops in {each}" for each in lengths(run.from_100_m))),
        bar("Toughness", "shoved_m", -0.5, *(f"kicked {each}" for each in lengths(run.shoved_m))),
    ]


def route_for(track: Track, bike: Bike) -> Route:
    """Planned once for each track and kind of bike, so that a restart is quick."""
    planned, key = _routes.setdefault(track.solid_index, {}), (bike.spec, bike.handling)
    if key not in planned:
        line, rules = tuning.load("rivals", RivalRules).line, tuning.load("rules", Rules)
        grips = surface_grips(track, rules.surfaces)
        clear_m = clear_spans(track, *line.round_scenery_m)
        planned[key] = plan_route(
            track.ribbon, bike.spec, bike.handling, line, rules.gravity_mps2, grips, clear_m
        )
    return planned[key]


def change_bike(world: World, entity: int, spec: BikeSpec) -> None:
    """Put a rider on another bike, where they are and at the speed that they have."""
    bike, shape = world.get(entity, Bike), world.get(entity, Collider)
    changes = (new / old for new, old in zip(_factors(spec), _factors(bike.spec), strict=True))
    bike.handling = _scaled(bike.handling, *changes)
    bike.spec, world.get(entity, Body).mass_kg = spec, spec.mass_kg
    shape.half_length_m, shape.radius_m = spec.half_length_m, spec.radius_m
    shape.half_height_m, shape.clear_radius_m = spec.suspension.ride_height_m, 0.0
    world.add(entity, Gearbox(), route_for(world.single(Track), bike))


@cache
def _with_upgrades(spec: BikeSpec, levels: Upgrades, spread: float) -> BikeSpec:
    rules = tuning.load("upgrades", UpgradeRules)
    faster = rules.top_speed[levels.engine]
    gears = tuple(top_mps * faster for top_mps in spec.engine.gear_top_mps)
    heat = spec.brakes.heat_per_j_per_kg * rules.brake_heat[levels.brakes]
    charging = spec.brakes.boost_s_per_j_per_kg + rules.boost_s_per_j_per_kg[levels.brakes]
    tyres, lasting = spec.tyres, rules.tyre_wear[levels.grip]
    return replace(
        spec,
        power=spec.power * rules.power[levels.engine],
        engine=replace(spec.engine, limiter_mps=spec.engine.limiter_mps * faster, gear_top_mps=gears),
        boost=replace(spec.boost, limiter_mps=spec.boost.limiter_mps * faster),
        grip_upgrade=spec.grip_upgrade * rules.grip[levels.grip] ** spread,
        tyres=replace(
            tyres, wear_per_m=tyres.wear_per_m * lasting, wear_per_loaded_m=tyres.wear_per_loaded_m * lasting
        ),
        brake_upgrade=spec.brake_upgrade * rules.braking[levels.brakes],
        brakes=replace(spec.brakes, heat_per_j_per_kg=heat, boost_s_per_j_per_kg=charging),
    )


def _factors(spec: BikeSpec) -> tuple[float, float, float]:
    return spec.power, spec.grip, spec.braking * spec.brake_upgrade


def _scaled(handling: Handling, power: float, grip: float, braking: float) -> Handling:
    return replace(
        handling,
        engine_mps2=handling.engine_mps2 * power,
        grip_mps2=handling.grip_mps2 * grip**handling.grip_spread,
        brake_mps2=handling.brake_mps2 * braking,
    )
