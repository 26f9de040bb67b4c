"""What a rider can tell of the fight around them. The HUD shows just this."""

from typing import NamedTuple

from components.body import Collider
from components.combat import KICK, Side, Strike, Weapon
from components.fight_rules import FightRules
from components.race import Race
from components.rival import Temper
from systems.rules.reach import lead_s, riders_near, side_in_reach
from systems.rules.strikes import seconds_to_blow
from systems.world import World

CLOSE_CALL_M = 0.8  # a blow that would miss by less is still a threat, as either rider may yet move


class Threat(NamedTuple):
    rider: int
    side: Side  # that it comes from
    move: str | None  # None while they are only closing in
    blow_in_s: float = 0.0


class Target(NamedTuple):
    rider: int
    side: Side
    can_kick: bool
    can_swing: bool


def threats_to(world: World, bike: int) -> list[Threat]:
    """Strikes first, the soonest before the rest."""
    if not _can_fight(world, bike):
        return []
    found = {}
    for other in riders_near(world, bike):
        strike = world.get(other, Strike)
        if strike.is_coming and is_aimed_at(world, other, bike):
            found[other] = Threat(other, Side(-strike.side), strike.move, seconds_to_blow(world, strike))
    closing = [
        Threat(other, Side(-temper.kick_side), None)
        for other, temper in world.query(Temper)
        if temper.victim == bike and other not in found
    ]
    return sorted(found.values(), key=lambda threat: threat.blow_in_s) + closing


def is_aimed_at(world: World, attacker: int, bike: int) -> bool:
    strike = world.get(attacker, Strike)
    rule, after_s = world.single(FightRules).strikes[strike.move], seconds_to_blow(world, strike)
    return side_in_reach(world, rule, attacker, bike, after_s, -CLOSE_CALL_M) is strike.side


def targets_of(world: World, bike: int) -> list[Target]:
    """Whoever a kick or a swing would reach, if it were begun now."""
    if not _can_fight(world, bike):
        return []
    strikes, found = world.single(FightRules).strikes, []
    rules = strikes[KICK], strikes[world.get(bike, Weapon).name]
    for other in riders_near(world, bike):
        kick, swing = (side_in_reach(world, rule, bike, other, lead_s(rule)) for rule in rules)
        if side := kick or swing:
            found.append(Target(other, side, kick is not None, swing is not None))
    return found


def _can_fight(world: World, bike: int) -> bool:
    return world.single(Race).combat and not world.get(bike, Collider).ghost
