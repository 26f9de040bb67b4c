"""What each of the Run's perks does. `data/run.toml` has their words and their amounts."""

from components.bike import Bike, Boost, Footing, Pedals, Slipstream
from components.clock import LONG_AGO, TICK_HZ
from components.combat import FIST, Guard, Stability, Stagger, Weapon
from components.events import (
    BikeContact,
    Hurt,
    KickLanded,
    Overtook,
    Parried,
    Recovered,
    SwingLanded,
    Takedown,
)
from components.fight_rules import FightRules
from components.modes import Perks
from components.race import Race
from components.recovery import RecoveryReason
from components.track import Neighbours
from systems.ai.openings import gap_to
from systems.rules.blows import strike_from_nowhere
from systems.rules.harm import blame, unsettle
from systems.rules.rewards import win_boost
from systems.rules.weapons import steal
from systems.world import World

SHOCK_M = 14.0  # how far along the road a shockwave reaches
HARD_BRAKING, BRAKING_MPS = 0.5, 15.0  # the least brake and speed at which the dynamo charges
IN_THE_TOW = 0.3  # of a full slipstream
SAME_USE_TICKS = 2 * TICK_HZ  # a perk that acts on every tick is counted once in this long


def uses(world: World, bike: int, name: str) -> Perks | None:
    """Its perks, if this is one of them. The use is counted, and shown."""
    perks = world.find(bike, Perks)
    if perks is None or name not in perks.amounts:
        return None
    if world.tick > perks.used_ticks.get(name, LONG_AGO) + SAME_USE_TICKS:
        perks.uses[name], perks.used_ticks[name] = perks.uses.get(name, 0) + 1, world.tick
    return perks


def hang_on(world: World, dt: float) -> None:
    """Before crashes are judged. The amount is the stability that is left."""
    for bike, perks, stability, machine in world.query(Perks, Stability, Bike):
        if (
            stability.value <= 0.0
            and machine.ridden
            and "cat_feet" not in perks.uses
            and uses(world, bike, "cat_feet")
        ):
            stability.value, stability.bruise = perks.amounts["cat_feet"], 0.0


def strike_with_perks(world: World, dt: float) -> None:
    for kick in world.events(KickLanded):
        if world.get(kick.victim, Weapon).name != FIST and uses(world, kick.bike, "pickpocket"):
            steal(world, kick.bike, kick.victim)
            world.get(kick.victim, Weapon).name = FIST
        if perks := uses(world, kick.bike, "spiked_boots"):  # the amount is the added harm
            theirs = world.get(kick.victim, Stability)
            unsettle(theirs, perks.amounts["spiked_boots"], world.tick)
            theirs.bruise = min(1.0 - theirs.value, world.single(FightRules).bruises.most)
    hits: list[KickLanded | SwingLanded] = [*world.events(KickLanded), *world.events(SwingLanded)]
    for hit in hits:
        _follow_through(world, hit.bike, hit.victim)
    for bike in [each.bike for each in hits] + [each.bike for each in world.events(Parried)]:
        if perks := uses(world, bike, "prizefighter"):
            perks.cash += round(perks.amounts["prizefighter"])
    for contact in world.events(BikeContact):
        for bike, other in (contact.striker, contact.struck), (contact.struck, contact.striker):
            is_open = world.tick >= world.get(other, Stability).grace_until_tick
            if is_open and world.get(bike, Boost).firing and (perks := uses(world, bike, "ram")):
                strike_from_nowhere(world, Hurt(other, bike, perks.amounts["ram"], "ram"), 0.0)


def _follow_through(world: World, attacker: int, victim: int) -> None:
    theirs, own = world.get(victim, Stability), world.find(attacker, Perks)
    # The finisher's amount is the stability under which it acts.
    if own and 0.0 < theirs.value < own.amounts.get("finisher", 0.0) and uses(world, attacker, "finisher"):
        theirs.value = 0.0
    if perks := uses(world, victim, "studs"):
        unsettle(world.get(attacker, Stability), perks.amounts["studs"], world.tick)
        blame(world.get(attacker, Stability), victim, "studs", world.tick)
    if world.get(victim, Bike).ridden and (perks := uses(world, victim, "adrenaline")):
        boost = world.get(victim, Boost)
        boost.charge, boost.free_s = perks.tank
        win_boost(world, boost, perks.amounts["adrenaline"])
        world.get(victim, Stagger).winded_until_tick = LONG_AGO


def profit_from_takedowns(world: World, dt: float) -> None:
    for takedown in world.events(Takedown):
        bike, machine = takedown.bike, world.find(takedown.bike, Bike)
        if machine and machine.damage and (perks := uses(world, bike, "scavenger")):
            machine.damage = max(machine.damage - perks.amounts["scavenger"], 0.0)
        near = world.find(bike, Neighbours) or Neighbours()
        for other in near.ahead + near.behind:
            is_near = other != takedown.victim and abs(gap_to(world, bike, other)) < SHOCK_M
            if is_near and not world.find(other, Perks) and (perks := uses(world, bike, "shockwave")):
                strike_from_nowhere(world, Hurt(other, bike, perks.amounts["shockwave"], "shockwave"), 0.0)


def ride_with_perks(world: World, dt: float) -> None:
    """The amounts are seconds of won boost, but for the tow's, which is damage mended in a second."""
    back = [each.bike for each in world.events(Recovered) if each.reason is RecoveryReason.CRASH]
    passing = [each.bike for each in world.events(Overtook)]
    for bike, perks, boost, machine, pedals, guard in world.query(Perks, Boost, Bike, Pedals, Guard):
        is_braking = pedals.brake > HARD_BRAKING and world.get(bike, Footing).forward_mps > BRAKING_MPS
        earned = {
            "flying_start": float(bike in back or world.tick == world.single(Race).green_tick),
            "slingshot": passing.count(bike),
            "dynamo": dt * is_braking,
        }
        for name, share in earned.items():
            if share and uses(world, bike, name):
                win_boost(world, boost, share * perks.amounts[name])
        if (
            machine.damage
            and world.get(bike, Slipstream).strength > IN_THE_TOW
            and uses(world, bike, "tow_rope")
        ):
            machine.damage = max(machine.damage - perks.amounts["tow_rope"] * dt, 0.0)
        guard.stops_kicks = "riposte" in perks.amounts
        if guard.up and guard.stops_kicks:
            guard.parry_until_tick = max(guard.parry_until_tick, world.tick + 1)
        perks.tank = boost.charge, boost.free_s
    for parry in world.events(Parried):
        uses(world, parry.bike, "riposte")
