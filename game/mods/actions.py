"""What a mod can have the game do for it."""

from typing import Any

from pyglm.glm import dvec3

from components.art import Art
from components.bike import Bike, Boost
from components.combat import HIT, KICK, Stability, Weapon
from components.events import Announced, Hurt, Sounded
from components.fight_rules import FightRules
from components.modes import Contest
from components.race import Dice
from game.mods.kinds import check_known, check_value
from game.mods.mod_world import ModWorld, acting_on
from game.mods.pen import short_line
from game.mods.time_limit import excused
from game.race.bikes import bike_spec, change_bike
from systems.maths import clamp, roll
from systems.rules import blows, elimination
from systems.rules.harm import blame
from systems.world import World

MOST_PUSH_MPS = 20.0


def random(world: World, low: float = 0.0, high: float = 1.0) -> float:
    """A number from the race's own dice, so that a seed, a rewind and a replay give it again."""
    if isinstance(world, ModWorld):
        world.guard.changed, world = True, world.real
    return roll(world.single(Dice), low, high)


def announce(world: World, headline: str, note: str = "", bike: int | None = None) -> None:
    """Show a banner for a moment, to one rider or to all."""
    world.send(Announced(bike, short_line(headline), short_line(note)))


def crash(world: World, bike: int, by: int | None = None, blow: str = HIT) -> None:
    """Throw a rider off in the next COMBAT phase, so that everything which reads `Crashed` hears of it."""
    with acting_on(world, bike, by) as real:
        real.get(bike, Stability).value = 0.0
        if by is not None and by != bike and real.get(bike, Bike).ridden:
            blame(real.get(bike, Stability), by, short_line(blow), real.tick)


def hurt(
    world: World, bike: int, amount: float, by: int | None = None, blow: str = HIT, push_mps: float = 0.0
) -> bool:
    """Take stability as a blow does, unless the rider cannot be hit just now. Returns whether it landed."""
    for name, value in ("amount", amount), ("push_mps", push_mps):
        check_value(name, value, float)
    with acting_on(world, bike, by) as real:
        event = Hurt(bike, None if by == bike else by, clamp(float(amount), 0.0, 1.0), short_line(blow))
        return blows.strike_from_nowhere(real, event, clamp(float(push_mps), -MOST_PUSH_MPS, MOST_PUSH_MPS))


def give_weapon(world: World, bike: int, name: str) -> None:
    """Put a weapon in a rider's hand, in place of what was there. "fist" empties it."""
    with acting_on(world, bike) as real:
        check_known("weapon", name, [each for each in real.single(FightRules).strikes if each != KICK])
        real.get(bike, Weapon).name = name


def play_sound(world: World, name: str, at: dvec3 | int | None = None, volume: float = 1.0) -> None:
    """Play a mod's sound once: at a place, where a rider or a prop is, or with None in everyone's ears."""
    check_known("sound", name, world.single(Art).sounds, "Add it with app.add_sound().")
    check_value("at", at, dvec3 | int | None)
    check_value("volume", volume, float)
    entity, position = (None, dvec3(at)) if isinstance(at, dvec3) else (at, None)
    world.send(Sounded(name, entity, position, clamp(float(volume), 0.0, 1.0)))


def option(world: World, name: str) -> Any:
    """What was chosen for one of this mode's options."""
    chosen = {
        key: value for _, contest in _real(world).query(Contest) for key, value in contest.options.items()
    }
    check_known("option", name, chosen, "Only a race in a mod's mode has any.")
    return chosen[name]


def _real(world: World) -> World:
    return world.real if isinstance(world, ModWorld) else world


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
    with acting_on(world, bike) as real, excused():
        change_bike(real, bike, bike_spec(name))
