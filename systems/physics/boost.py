"""The boost tank."""

from components.bike import Bike, Boost, Footing, Pedals
from components.combat import Stagger
from components.track import PAVED
from systems.world import World


def burn_boost(world: World, dt: float) -> None:
    for _, bike, boost, pedals, footing, stagger in world.query(Bike, Boost, Pedals, Footing, Stagger):
        spec = bike.spec.boost
        on_road = footing.supported and footing.surface in PAVED
        boost.spent = boost.spent and pedals.boost
        boost.firing = (
            pedals.boost
            and on_road
            and not boost.spent
            and footing.forward_mps > spec.min_speed_mps
            and pedals.throttle > spec.min_throttle
        )
        if boost.firing and boost.free_s <= 0.0:
            boost.charge -= spec.drain_per_s * dt
            if boost.charge <= 0.0:
                boost.charge, boost.firing, boost.spent = 0.0, False, True
            continue
        if boost.firing:
            boost.free_s = max(boost.free_s - dt, 0.0)
        if boost.charge < 1.0 and on_road and bike.ridden and world.tick >= stagger.winded_until_tick:
            boost.charge = min(1.0, boost.charge + spec.refill_per_s * dt)
