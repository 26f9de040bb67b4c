"""Rivals kick with the player's kick, when they can see that it will land."""

from components.body import Collider
from components.clock import TICK_HZ, TICK_S
from components.combat import Kick, KickPhase, Side, Stability
from components.command import Command
from components.race import Dice
from components.rival import Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from components.rules import KickRules, Rules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.goals import RACING
from systems.ai.openings import is_open_season, road_is_easy
from systems.maths import roll
from systems.rules.kicks import predicted_side
from systems.world import World


def attack(world: World, dt: float) -> None:
    rules, kick_rules = world.single(RivalRules).attack, world.single(Rules).kick
    field = world.query(Rival, Temper, Kick, Command)
    vacancies = rules.most_attacks
    for _, _, temper, kick, command in field:
        if temper.reserved:
            command.kick_left = command.kick_right = False
            temper.reserved = kick.phase in (KickPhase.WINDUP, KickPhase.ACTIVE)
            vacancies -= temper.reserved
    if not is_open_season(world):
        return
    for entity, rival, temper, kick, command in field:
        if vacancies <= 0 or kick.phase is not KickPhase.READY:
            continue
        for victim in _candidates(world, rules, entity, rival, temper, dt):
            side = opportunity(world, rules, kick_rules, entity, victim)
            if side is not None:
                command.kick_left, command.kick_right = side is Side.LEFT, side is Side.RIGHT
                _commit(world, rules, kick_rules, temper)
                vacancies -= 1
                break


def _candidates(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, dt: float
) -> list[int]:
    if temper.victim is not None:
        return [temper.victim] if temper.kicks_left else []
    if rival.goal not in RACING or world.tick < temper.rest_until_tick:
        return []
    near = world.get(entity, Neighbours)
    chance = rules.opportunities_per_s * rival.personality.aggression * rival.difficulty.appetite * dt
    if roll(world.single(Dice)) < chance:
        return near.ahead + near.behind
    return [other for other in near.ahead + near.behind if other == temper.mark]


def _commit(world: World, rules: AttackRules, kick: KickRules, temper: Temper) -> None:
    over_tick = world.tick + kick.windup_ticks + kick.active_ticks + kick.recovery_ticks
    temper.reserved = True
    temper.kicks_left = max(temper.kicks_left - 1, 0)
    temper.give_up_tick = over_tick + rules.give_up_ticks // 2
    temper.rest_until_tick = over_tick + round(roll(world.single(Dice), *rules.rest_s) * TICK_HZ)


def opportunity(world: World, rules: AttackRules, kick: KickRules, entity: int, victim: int) -> Side | None:
    """The side on which a kick begun now would land, if the road allows one."""
    side = predicted_side(world, kick, entity, victim, rules.reach_margin_m)
    if side is None or world.get(entity, Collider).ghost or world.get(victim, Collider).ghost:
        return None
    road = world.get(entity, RoadPosition)
    edge_m = world.single(Track).ribbon.stations[road.station].road[road.lateral_m > 0.0]
    has_room = abs(road.lateral_m) <= edge_m - rules.room_m
    out_of_grace = world.get(victim, Stability).grace_until_tick <= world.tick + kick.windup_ticks
    if has_room and out_of_grace and road_is_easy(world, entity, kick.windup_ticks * TICK_S):
        return side
    return None
