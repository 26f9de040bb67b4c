"""What a mod can have the game do for it."""

from components.bike import Boost
from components.combat import Stability
from components.events import Announced
from components.race import Dice
from game.mods.kinds import check_value
from game.mods.mod_world import ModWorld, acting_on
from game.mods.pen import short_line
from game.race.bikes import bike_spec, change_bike
from systems.maths import clamp, roll
from systems.rules import elimination
from systems.world import World


def random(world: World, low: float = 0.0, high: float = 1.0) -> float:
    """A number from the race's own dice, so that a seed, a rewind and a replay give it again."""
    if isinstance(world, ModWorld):
        world.guard.changed, world = True, world.real
    return roll(world.single(Dice), low, high)


def announce(world: World, headline: str, note: str = "", bike: int | None = None) -> None:
    """Show a banner for a moment, to one rider or to all."""
    world.send(Announced(bike, short_line(headline), short_line(note)))


def crash(world: World, bike: int) -> None:
    """Throw a rider off in the next COMBAT phase, so that everything which reads `Crashed` hears of it."""
    with acting_on(world, bike) as real:
        real.get(bike, Stability).value = 0.0


def eliminate(world: World, bike: int) -> None:
    """Put a rider out of the race. They pull over, touch nobody, and rank below all who last longer."""
    with acting_on(world, bike) as real:
        elimination.eliminate(real, bike)


def finish(world: World, bike: int) -> None:
    """Let a rider finish here and now. The race is over when nobody is left racing."""
    with acting_on(world, bike) as real:
        elimination.flag_in(real, bike)


def give_boost(world: World, bike: int, charge: float) -> None:
    """Reward a rider as for a close pass: with this share of a full boost, and a note beside its gauge."""
    check_value("charge", charge, float)
    with acting_on(world, bike) as real:
        boost = real.get(bike, Boost)
        boost.charge, boost.close_pass_tick = clamp(boost.charge + float(charge), 0.0, 1.0), real.tick


def give_bike(world: World, bike: int, name: str) -> None:
    """Put a rider on one of the game's bikes, or one that a mod has added."""
    with acting_on(world, bike) as real:
        change_bike(real, bike, bike_spec(name))
