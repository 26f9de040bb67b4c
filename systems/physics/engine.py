"""Drive, reverse and road load."""

from components.bike import Bike, Boost, Demand, Footing, Pedals, Slipstream
from components.fight_rules import FightRules
from components.rules import Rules
from components.specs import BikeSpec, EngineSpec
from systems.maths import clamp
from systems.world import World

MAX_LOAD_SHARE_PER_TICK = 0.1  # of the speed, so that road load stops a bike without turning it round


def drive(world: World, dt: float) -> None:
    rules = world.single(Rules)
    bleed_above_mps, draft_drive = rules.surfaces.bleed_above_mps, rules.draft.extra_drive
    won_drive = world.single(FightRules).rewards.extra_drive
    for _, bike, pedals, footing, boost, slipstream, demand in world.query(
        Bike, Pedals, Footing, Boost, Slipstream, Demand
    ):
        spec, forward_mps = bike.spec, footing.forward_mps
        engine = spec.engine
        speed = abs(forward_mps)
        load = road_load(engine, speed)
        bleed = footing.bleed_per_s * (speed - bleed_above_mps) if speed > bleed_above_mps else 0.0
        resistance = clamp(load + bleed, 0.0, speed * MAX_LOAD_SHARE_PER_TICK / dt)
        demand.road_load_mps2 = -resistance if forward_mps > 0.0 else resistance

        if pedals.reverse:
            demand.drive_mps2 = -engine.reverse_mps2 * _headroom(-forward_mps, engine.reverse_mps) - load
            continue
        if not pedals.throttle:
            demand.drive_mps2 = 0.0
            continue
        limiter_mps = limiter(spec, boost.firing, slipstream.strength)
        extra = spec.boost.extra_drive + won_drive * (boost.free_s > 0.0) if boost.firing else 0.0
        health = 1.0 - spec.damage_power_loss * bike.damage
        power = (1.0 + extra + draft_drive * slipstream.strength) * health
        # The handling mode's figure is net of road load, so the engine makes that up as well.
        full = bike.handling.engine_mps2 * power * footing.drive * _headroom(forward_mps, limiter_mps) + load
        demand.drive_mps2 = pedals.throttle * full if full > 0.0 else 0.0


def limiter(spec: BikeSpec, boosting: bool, slipstream: float) -> float:
    """A slipstream raises the limiter as far as boost does, and no further."""
    normal_mps = spec.engine.limiter_mps
    return normal_mps + (spec.boost.limiter_mps - normal_mps) * (1.0 if boosting else slipstream)


def road_load(engine: EngineSpec, speed_mps: float) -> float:
    return engine.rolling_mps2 + engine.drag_per_m * speed_mps * speed_mps


def _headroom(speed_mps: float, limiter_mps: float) -> float:
    share = speed_mps / limiter_mps
    return 1.0 - share * share if share > 0.0 else 1.0
